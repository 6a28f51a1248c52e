#pragma once

#include "models/engine/sync/hiddenruns.h"
#include "models/engine/sync/probeplan.h"
#include "models/engine/sync/readahead.h"
#include "models/store/leases.h"

namespace belay::engine {

/// Keeps the database in step with one instance, so that no failure is missed: docs/reference/sync.md.
class Syncer {
public:
    Syncer(store::Store& store, n8n::Client& client, store::Lease lease, ReadAhead* readAhead = nullptr);

    /// Asks what is new, and plans the work. With nothing new and nothing running it is one small request.
    n8n::ApiResult<void> look();

    bool hasWork() const { return !m_probes.due().empty() || !m_position.walks.empty() || hasUnaskedIds(m_position); }

    /// Does one step of it and commits that: new runs first, then probes and older pages in turn.
    n8n::ApiResult<void> work();

    /// Brings the times and the progress in `status` up to date.
    void report(store::SyncStatus& status) const;

    /// It is reading more than a page of history.
    bool isCatchingUp() const;
    /// Grows with each run that is read, also in a step that fails.
    qint64 runsRead() const { return m_fetcher.runsRead(); }

private:
    /// The work that one look found. A busy instance is never without work, but each goal is reached.
    struct Goal {
        qint64 lookedAt = 0;
        qint64 top = 0;
        std::set<qint64> probes;
        qint64 highestSeen = 0;
    };

    void planSweep(SyncPosition& position, qint64 now) const;
    void checkGoal();
    n8n::ApiResult<void> addHiddenRuns(SyncPosition& position, std::vector<qint64> watched,
                                       std::vector<domain::RunSummary>& rows);
    n8n::ApiResult<void> askForUnlisted();
    n8n::ApiResult<void> probe();
    n8n::ApiResult<ReadAhead::Page> nextPage(Walk& walk);
    n8n::ApiResult<void> walkPage();
    std::vector<qint64> gapsToProbe(store::Db& db, const Lister::Step& step, const Walk& walk) const;
    n8n::ApiResult<void> walkSingly();
    n8n::ApiResult<void> commit(SyncPosition position, std::vector<Arrival> arrivals,
                                const std::function<std::vector<qint64>(store::Db&)>& doubtful = {});

    store::Store& m_store;
    store::Lease m_lease;
    n8n::Client& m_client;
    Lister m_lister;
    Fetcher m_fetcher;
    ReadAhead* m_readAhead;
    ProbePlan m_probes;
    SyncPosition m_position;
    bool m_isProbesTurn = true;
    bool m_isUnlistedsTurn = true;
    qint64 m_looksAhead = 0;

    qint64 m_lookedAt = 0;
    qint64 m_completeAt = 0;
    std::optional<Goal> m_goal;
};

} // namespace belay::engine
