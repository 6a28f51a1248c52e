#include "models/tables/caserowcache.h"

namespace belay::tables {

CaseRowCache::CaseRowCache(Session& session, QObject* parent) : QObject(parent), m_session(session)
{
    connect(&session, &Session::changed, this, [this] {
        ++m_generation;
        emit changed();
    });
}

const store::CaseRow* CaseRowCache::find(qint64 key) const
{
    const Cached* cached = m_rows.object(key);
    return cached && cached->row ? &*cached->row : nullptr;
}

bool CaseRowCache::isFresh(qint64 key) const
{
    const Cached* cached = m_rows.object(key);
    return cached && cached->generation == m_generation;
}

void CaseRowCache::load(std::vector<qint64> keys)
{
    if (std::exchange(m_isLoading, true))
        return;
    const auto read = [keys](store::Store& store, const std::stop_token&) {
        return store.read([&](store::Db& db) { return store::caseRows(db, keys); });
    };
    m_session.run(Lane::Quick, this, read,
                  [this, keys = std::move(keys), generation = m_generation](Result<std::vector<store::CaseRow>> rows) {
                      m_isLoading = false;
                      // Also what is gone or failed to load counts as fresh, so that it is not asked for without end.
                      for (const qint64 key : keys) {
                          if (Cached* cached = m_rows.object(key))
                              cached->generation = generation;
                          else
                              m_rows.insert(key, new Cached{.generation = generation});
                      }
                      for (store::CaseRow& row : std::move(rows).value_or(std::vector<store::CaseRow>()))
                          keep(std::move(row), generation);
                      emit changed();
                  });
}

void CaseRowCache::add(std::vector<store::CaseRow> rows)
{
    // Their age is not known, so they are shown and then read again.
    for (store::CaseRow& row : rows) {
        if (!isFresh(row.key))
            keep(std::move(row), 0);
    }
}

void CaseRowCache::keep(store::CaseRow row, qint64 generation)
{
    const qint64 key = row.key;
    if (const store::CaseRow* known = find(key); !known || known->version <= row.version)
        m_rows.insert(key, new Cached{std::move(row), generation});
}

} // namespace belay::tables
