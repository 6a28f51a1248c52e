#include "models/engine/sync/successreader.h"

#include "models/engine/rulecommands.h"
#include "models/store/readings.h"
#include "models/store/workflows.h"

namespace belay::engine {

using namespace domain;
using n8n::ApiResult;

SuccessReader::SuccessReader(store::Store& store, n8n::Client& client, store::Lease lease)
    : m_store(store), m_lease(lease), m_fetcher(store, client, lease.instance), m_pager(client)
{
}

ApiResult<bool> SuccessReader::readSome()
{
    return asApiResult(
               m_store.read([&](store::Db& db) { return store::workflowsWithUnreadRuns(db, m_lease.instance); }))
        .and_then(
            [&](const std::vector<qint64>& due) { return m_turns.take(due, [&](qint64 key) { return step(key); }); });
}

ApiResult<bool> SuccessReader::step(qint64 workflowKey)
{
    QString workflowId;
    std::optional<Rules> rules;
    std::vector<Examiner> examiners;
    const auto wanted = asApiResult(m_store.read([&](store::Db& db) {
        workflowId = store::workflow(db, workflowKey).id;
        rules = currentRules(db);
        examiners = examinersOf(db, workflowKey);
        return store::unreadRuns(db, workflowKey, RunPager::maxPageRows + 1);
    }));
    if (!wanted || wanted->empty())
        return wanted.map([](const RunPager::Runs&) { return false; });

    std::vector<Arrival> arrivals;
    std::vector<qint64> lost;
    ApiResult<void> related;
    const auto examine = [&](const RunSummary& run, std::optional<Execution> execution) {
        if (!execution || execution->summary.id != run.id || execution->summary.isUnfinished() ||
            (!execution->isReadable && run.status == RunStatus::Success))
            return lost.push_back(run.id);
        Arrival arrival = arrivalOf(*execution, *rules, examiners);
        if (run.status != RunStatus::Success) {
            // Its evidence was read with its relatives, and stays.
            arrival.failure.reset();
        } else if (arrival.failure && execution->parentId != 0) {
            // Only its callers may know which of its values are secret.
            if (const ApiResult<void> attached = m_fetcher.attachRelatives(*execution); !attached) {
                related = attached;
                return;
            }
            arrival = arrivalOf(*execution, *rules, examiners);
        }
        arrivals.push_back(std::move(arrival));
    };
    const ApiResult<void> read = m_pager.readSome(workflowId, *wanted, examine).and_then([&] { return related; });

    const size_t done = arrivals.size() + lost.size();
    return asApiResult(m_store.writeLightly([&](store::Db& db) {
               store::requireLease(db, m_lease);
               for (const qint64 id : lost)
                   store::saveReading(db, m_lease.instance, id, store::Reading::Lost);
               if (!arrivals.empty())
                   store::spareSuccesses(db, workflowKey);
               admit(db, m_lease.instance, std::move(arrivals));
           }))
        .and_then([&] { return read; })
        .map([&] { return done < wanted->size() || wanted->size() > RunPager::maxPageRows; });
}

} // namespace belay::engine
