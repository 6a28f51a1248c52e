#include "models/engine/sync/upheavals.h"

#include "models/domain/cases/lostruns.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/fetcher.h"
#include "models/engine/sync/lister.h"
#include "models/n8n/reader.h"
#include "models/store/clockchange.h"
#include "models/store/flags.h"
#include "models/store/resets.h"

namespace belay::engine {
namespace {

using namespace domain;
using n8n::ApiResult;

tl::unexpected<n8n::ApiError> startAfresh()
{
    return tl::unexpected(n8n::ApiError{n8n::ApiError::Kind::Unavailable, "The sync starts afresh."});
}

void logUpheaval(store::Db& db, const char* action, const QString& sentence)
{
    store::appendAudit(db,
                       {.isByEngine = true, .action = action, .reason = currentRules(db).redactor.redact(sentence)});
}

/// Others stand in for a run that Belay has only heard of.
bool wasListed(const store::KnownRun& known)
{
    return !known.run.mode.isEmpty() && known.run.mode != store::flagMode && !known.run.workflowId.isEmpty();
}

/// Every run of a later database has started after this time.
qint64 lastSeenAt(const RunSummary& known)
{
    return std::max(known.startedAt, known.stoppedAt);
}

class ResetCheck {
public:
    ResetCheck(store::Store& store, n8n::Client& client, const store::Lease& lease)
        : m_store(store), m_client(client), m_lease(lease)
    {
    }

    ApiResult<void> checkRows(const std::vector<RunSummary>& rows)
    {
        return read([&](store::Db& db) -> std::optional<RunSummary> {
                   for (const RunSummary& row : rows) {
                       if (const auto known = knownAs(db, row.id); known && reusesId(row, *known))
                           return known->run;
                   }
                   return std::nullopt;
               })
            .and_then([&](const std::optional<RunSummary>& lost) { return lost ? follow(*lost) : ApiResult<void>(); });
    }

    ApiResult<void> checkNewest(const RunSummary& newest)
    {
        const auto last = read([&](store::Db& db) {
            const qint64 id = isStillThere(db, newest) ? 0 : store::lastEndedRun(db, m_lease.instance);
            return knownAs(db, id).value_or(store::KnownRun()).run;
        });
        if (!last)
            return tl::unexpected(last.error());
        return checkRows({newest}).and_then([&] { return last->id == 0 ? ApiResult<void>() : askFor(*last); });
    }

private:
    template <typename Work>
    ApiResult<std::invoke_result_t<Work, store::Db&>> read(Work work)
    {
        return asApiResult(m_store.read(work));
    }

    std::optional<store::KnownRun> knownAs(store::Db& db, qint64 id) const
    {
        return store::knownRun(db, m_lease.instance, id);
    }

    bool isStillThere(store::Db& db, const RunSummary& row) const
    {
        const auto known = knownAs(db, row.id);
        return known && wasListed(*known) && known->run.workflowId == row.workflowId &&
               row.startedAt <= lastSeenAt(known->run);
    }

    ApiResult<void> askFor(const RunSummary& last)
    {
        const auto body = m_client.execution(last.id, false);
        if (body)
            return checkRows({n8n::readSummary(**body)});
        if (concernsInstance(body.error()))
            return tl::unexpected(body.error());

        // It may just have been deleted. What lies below it tells.
        constexpr int fewRows = 20;
        const auto rows = m_client.listExecutions({.cursor = n8n::cursorBelow(last.id + 1, fewRows), .limit = fewRows})
                              .map(summariesOf);
        const bool isGone = body.error().kind == n8n::ApiError::Kind::NotFound;
        if (!rows)
            return rows.error().kind == n8n::ApiError::Kind::Rejected ? ApiResult<void>()
                                                                      : tl::unexpected(rows.error());
        const auto isOfLaterDatabase = [&](store::Db& db) {
            return isGone && std::ranges::any_of(*rows, [&](const RunSummary& row) {
                       return row.id < last.id && row.startedAt > last.stoppedAt && !knownAs(db, row.id);
                   });
        };
        return checkRows(*rows).and_then([&] { return read(isOfLaterDatabase); }).and_then([&](bool isReset) {
            return isReset ? follow(last) : ApiResult<void>();
        });
    }

    /// A database that was restored from a backup still has the older runs. This goes down n8n's list to the first.
    ApiResult<void> follow(const RunSummary& lost)
    {
        Lister lister(m_client);
        ApiResult<std::vector<RunSummary>> rows = lister.unfinished(true, true);
        std::set<qint64> kept;
        qint64 survivor = 0;
        bool isAtEnd = false;
        bool isOfWalk = false;
        for (Walk walk{.top = lostRunsStep, .below = lostRunsStep + 1}; rows; isOfWalk = true) {
            const auto sorted = read([&](store::Db& db) {
                for (const RunSummary& row : *rows) {
                    if (!isStillThere(db, row))
                        continue;
                    kept.insert(row.id);
                    if (isOfWalk && row.id < lost.id && row.startedAt <= lastSeenAt(lost))
                        survivor = std::max(survivor, row.id);
                }
            });
            if (!sorted)
                return sorted;
            if (survivor != 0 || isAtEnd)
                return setAside(survivor + 1, kept);
            rows = lister.step(walk).map([&](const Lister::Step& step) {
                isAtEnd = step.isLast || step.isStuck;
                return step.rows;
            });
        }
        return tl::unexpected(rows.error());
    }

    ApiResult<void> setAside(qint64 first, const std::set<qint64>& kept)
    {
        const qint64 instance = m_lease.instance;
        const auto written = m_store.write([&](store::Db& db) {
            store::requireLease(db, m_lease);
            for (const qint64 id : store::awaitedRunsFrom(db, instance, first)) {
                if (!kept.contains(id))
                    admit(db, instance, {{.run = {.id = id}, .isGone = true}});
            }
            const store::LostRuns lost = store::setRunsAside(db, instance, first, kept);
            const QString name = store::instanceWithKey(db, instance).settings.name;
            logUpheaval(
                db, "instance_reset",
                QString("The database of %1 was reset or restored, and gives out the ids from %2 again. The "
                        "runs that it lost (%3) now have ~%4 after their ids, and cannot be replayed.")
                    .arg(name, QString::number(first), QString::number(lost.count), QString::number(lost.reset)));
            store::saveSyncPosition(db, instance, {});
            store::releaseLease(db, store::takeLease(db, instance, {}, 0));
        });
        return asApiResult(written).and_then([]() -> ApiResult<void> { return startAfresh(); });
    }

    store::Store& m_store;
    n8n::Client& m_client;
    const store::Lease& m_lease;
};

} // namespace

ApiResult<void> checkClock(store::Store& store, const store::Lease& lease)
{
    if (store.read(store::clockSetBackBy).value_or(0) == 0)
        return {};
    const auto written = store.write([&](store::Db& db) {
        store::requireLease(db, lease);
        if (const qint64 ms = store::clockSetBackBy(db); ms > 0) {
            store::moveTimesBack(db, ms);
            logUpheaval(db, "clock_set_back", QString("The clock was put back by %1 seconds.").arg(ms / 1000));
        }
    });
    return asApiResult(written).and_then([]() -> ApiResult<void> { return startAfresh(); });
}

ApiResult<void> checkForReset(store::Store& store, n8n::Client& client, const store::Lease& lease,
                              const std::vector<RunSummary>& rows)
{
    return ResetCheck(store, client, lease).checkRows(rows);
}

ApiResult<void> checkNewestForReset(store::Store& store, n8n::Client& client, const store::Lease& lease,
                                    const RunSummary& newest)
{
    return ResetCheck(store, client, lease).checkNewest(newest);
}

bool reusesId(const RunSummary& run, const store::KnownRun& known)
{
    return wasListed(known) && !run.workflowId.isEmpty() && !run.isSameRunAs(known.run);
}

} // namespace belay::engine
