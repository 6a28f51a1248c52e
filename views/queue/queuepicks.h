#pragma once

#include "models/tables/queuemodel.h"

#include <QItemSelection>
#include <QSet>

namespace belay::views {

/// Rows of the queue that a person has picked. They are kept by what they stand for, a cause or a case, so they stay
/// picked wherever new data moves them.
class QueuePicks {
public:
    explicit QueuePicks(const tables::QueueModel& model) : m_model(model) {}

    bool isEmpty() const { return m_picked.isEmpty(); }
    bool has(int row) const { return m_picked.contains(idOf(row)); }
    /// The row, where no more than one case is picked; else -1.
    int soleCaseRow() const;

    void clear() { m_picked.clear(); }
    void toggle(int row);
    /// Picks the rows from the one that was toggled last to this, in place of the last such stretch.
    void extendTo(int row);
    void pickAll();
    /// Forgets those that have left the list, and tells whether there were any.
    bool prune();

    QItemSelection ranges() const;
    store::Selection selection() const;

private:
    qint64 idOf(int row) const;
    int rowOf(qint64 id) const;

    const tables::QueueModel& m_model;
    QSet<qint64> m_picked;
    qint64 m_anchor = 0;
    QSet<qint64> m_beforeStretch;
};

} // namespace belay::views
