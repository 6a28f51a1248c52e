#pragma once

#include "models/engine/sync/fetcher.h"
#include "models/engine/sync/lister.h"
#include "models/store/leases.h"

#include <chrono>

namespace belay::engine {

/// Keeps the database in step with one instance, so that no failure is missed: see docs/sync.md.
class Syncer {
public:
    Syncer(store::Store& store, n8n::Client& client, store::Lease lease);

    /// Asks what is new, and plans the work. With nothing new and nothing running it is one small request.
    n8n::ApiResult<void> look();

    bool hasWork() const { return !m_toProbe.empty() || !m_position.walks.empty(); }

    /// Does one page of it, the newest first, and commits that.
    n8n::ApiResult<void> work();

    /// Ids gone through and in all, while history fills in; else both 0.
    std::pair<qint64, qint64> progress() const;

private:
    using Clock = std::chrono::steady_clock;

    n8n::ApiResult<void> checkSameInstance(const domain::RunSummary& newest);
    void planProbes(const std::vector<qint64>& watched, const std::vector<domain::RunSummary>& listed,
                    bool withWaiting);
    void planSweep(SyncPosition& position, qint64 now) const;
    n8n::ApiResult<void> probe();
    n8n::ApiResult<void> walkPage();
    n8n::ApiResult<void> walkSingly();
    n8n::ApiResult<void> commit(SyncPosition position, std::vector<Arrival> arrivals,
                                const std::function<std::vector<qint64>(store::Db&)>& doubtful = {});

    store::Store& m_store;
    store::Lease m_lease;
    n8n::Client& m_client;
    Lister m_lister;
    Fetcher m_fetcher;
    SyncPosition m_position;
    bool m_hasLooked = false;

    /// Lowest first, so that the newest is taken first.
    std::vector<qint64> m_toProbe;
    std::map<qint64, Clock::time_point> m_nextProbe;
    std::map<qint64, Clock::time_point> m_listedSince;
    std::set<qint64> m_waiting;
    Clock::time_point m_nextWaitingList;
};

} // namespace belay::engine
