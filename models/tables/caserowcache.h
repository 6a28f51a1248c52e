#pragma once

#include "models/store/cases.h"
#include "models/tables/session.h"

#include <QCache>

namespace belay::tables {

/// The rows that the queue has shown lately. After a change it goes on giving the old row until the new one is in.
class CaseRowCache : public QObject {
    Q_OBJECT

public:
    static constexpr int capacity = 2048;

    CaseRowCache(Session& session, QObject* parent);

    /// Null until it has been loaded. Valid until the event loop turns.
    const store::CaseRow* find(qint64 key) const;
    bool isFresh(qint64 key) const;

    /// Does nothing while another load is under way: ask again after `changed`.
    void load(std::vector<qint64> keys);
    void add(std::vector<store::CaseRow> rows);

signals:
    /// Rows have come in, or have gone stale.
    void changed();

private:
    struct Cached {
        /// Empty for a case that is gone.
        std::optional<store::CaseRow> row;
        qint64 generation = 0;
    };

    void keep(store::CaseRow row, qint64 generation);

    Session& m_session;
    QCache<qint64, Cached> m_rows{capacity};
    qint64 m_generation = 1;
    bool m_isLoading = false;
};

} // namespace belay::tables
