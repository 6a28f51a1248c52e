#include "views/queue/queuepicks.h"

namespace belay::views {

int QueuePicks::soleCaseRow() const
{
    const int row = m_picked.size() == 1 ? rowOf(*m_picked.begin()) : -1;
    return row >= 0 && m_model.entryAt(row).count <= 1 ? row : -1;
}

void QueuePicks::toggle(int row)
{
    m_anchor = idOf(row);
    if (!m_picked.remove(m_anchor))
        m_picked.insert(m_anchor);
    m_beforeStretch = m_picked;
}

void QueuePicks::extendTo(int row)
{
    const int anchor = rowOf(m_anchor);
    if (anchor < 0)
        return toggle(row);
    m_picked = m_beforeStretch;
    for (int each = std::min(anchor, row); each <= std::max(anchor, row); ++each)
        m_picked.insert(idOf(each));
}

void QueuePicks::pickAll()
{
    m_picked.reserve(m_model.rowCount());
    for (int row = 0; row < m_model.rowCount(); ++row)
        m_picked.insert(idOf(row));
    m_anchor = m_model.rowCount() > 0 ? idOf(0) : 0;
    m_beforeStretch.clear();
}

bool QueuePicks::prune()
{
    QSet<qint64> listed;
    for (int row = 0; row < m_model.rowCount(); ++row) {
        if (has(row))
            listed.insert(idOf(row));
    }
    return std::exchange(m_picked, listed).size() != listed.size();
}

QItemSelection QueuePicks::ranges() const
{
    QItemSelection ranges;
    for (int row = 0; row < m_model.rowCount(); ++row) {
        const int first = row;
        while (row < m_model.rowCount() && has(row))
            ++row;
        if (row > first)
            ranges.append({m_model.index(first), m_model.index(row - 1)});
    }
    return ranges;
}

store::Selection QueuePicks::selection() const
{
    store::Selection selection{m_model.query().filter};
    for (int row = 0; !isEmpty() && row < m_model.rowCount(); ++row) {
        if (const qint64 id = idOf(row); m_picked.contains(id))
            (id < 0 ? selection.causeKeys : selection.caseKeys).push_back(std::abs(id));
    }
    return selection;
}

qint64 QueuePicks::idOf(int row) const
{
    const tables::QueueEntry& entry = m_model.entryAt(row);
    return entry.causeKey == 0 ? entry.caseKey : -entry.causeKey;
}

int QueuePicks::rowOf(qint64 id) const
{
    for (int row = 0; row < m_model.rowCount(); ++row) {
        if (idOf(row) == id)
            return row;
    }
    return -1;
}

} // namespace belay::views
