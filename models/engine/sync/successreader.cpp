#include "models/engine/sync/successreader.h"

#include "models/engine/rulecommands.h"
#include "models/engine/sync/fetcher.h"
#include "models/engine/sync/runpager.h"
#include "models/store/readings.h"
#include "models/store/workflows.h"

#include <QDeadlineTimer>

#include <future>

namespace belay::engine {

using namespace domain;
using n8n::ApiResult;

class SuccessReader::Hand {
public:
    Hand(store::Store& store, const SuccessReader& reader)
        : m_store(store), m_lease(reader.m_lease), m_client(reader.m_connection, reader.m_stop),
          m_fetcher(store, m_client, m_lease.instance), m_pager(m_client)
    {
    }

    ApiResult<bool> readSome(const std::vector<qint64>& workflowKeys)
    {
        return m_turns.take(workflowKeys, [&](qint64 key) { return step(key); });
    }

private:
    ApiResult<bool> step(qint64 workflowKey);

    store::Store& m_store;
    store::Lease m_lease;
    n8n::Client m_client;
    Fetcher m_fetcher;
    RunPager m_pager;
    Turns m_turns;
};

SuccessReader::SuccessReader(store::Store& store, n8n::Connection connection, store::Lease lease, std::stop_token stop)
    : m_store(store), m_connection(std::move(connection)), m_lease(lease), m_stop(std::move(stop)),
      m_first(std::make_unique<Hand>(store, *this))
{
}

SuccessReader::~SuccessReader() = default;

ApiResult<bool> SuccessReader::readSome()
{
    const QDeadlineTimer slow(2000);
    ApiResult<bool> hasMore = asApiResult(m_store.read([&](store::Db& db) {
                                  return store::workflowsWithUnreadRuns(db, m_lease.instance);
                              })).and_then([&](const std::vector<qint64>& due) {
        return m_isBehind && due.size() > 1 ? readWithBothHands(due) : m_first->readSome(due);
    });
    m_isBehind = hasMore.value_or(false) && !slow.hasExpired();
    if (!m_isBehind) {
        m_second.reset();
        m_secondStore.reset();
    }
    return hasMore;
}

ApiResult<bool> SuccessReader::readWithBothHands(const std::vector<qint64>& workflowKeys)
{
    if (!m_second) {
        auto opened = store::Store::open(m_store.location());
        if (!opened)
            return m_first->readSome(workflowKeys);
        m_secondStore = std::move(*opened);
        m_second = std::make_unique<Hand>(*m_secondStore, *this);
    }
    const auto middle = workflowKeys.begin() + std::ssize(workflowKeys) / 2;
    auto second = std::async(std::launch::async, [&] { return m_second->readSome({middle, workflowKeys.end()}); });
    const ApiResult<bool> first = m_first->readSome({workflowKeys.begin(), middle});
    return second.get().and_then([&](bool hasMore) { return first.map([&](bool also) { return hasMore || also; }); });
}

ApiResult<bool> SuccessReader::Hand::step(qint64 workflowKey)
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
