#include "models/engine/access.h"
#include "models/engine/errand.h"
#include "models/engine/guards.h"
#include "models/engine/oneshot.h"
#include "models/engine/replaycommands.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/fetcher.h"
#include "models/store/audit.h"
#include "models/store/grants.h"
#include "models/store/wantedcases.h"

namespace belay::engine {
namespace {

using namespace domain;

Result<Arrival> readStoppedRun(store::Store& store, qint64 instance, const RunId& id, const std::stop_token& stop)
{
    const auto connection = readerConnection(store, instance);
    if (!connection)
        return fail(connection.error());
    n8n::Client client(*connection, stop);
    bool isIncomplete = false;
    auto execution = Fetcher(store, client, instance).read({.id = id.execution}, isIncomplete);
    if (!execution)
        return fail(Error::Code::Failed, execution.error().message);
    if (isIncomplete || execution->ending != Ending::StoppedByHand)
        return fail(Error::Code::NotFound,
                    "There is no case " + id.toString() +
                        ": that run was neither stopped nor did it fail, or it is not synced yet.");
    execution->isTakenForFailure = true;
    return store.read(currentRules).map([&](const Rules& rules) { return arrivalOf(*execution, rules); });
}

Result<> askWatcherForCase(store::Store& store, qint64 instance, const RunId& id, const std::stop_token& stop)
{
    const Result<> asked = store.write([&](store::Db& db) -> Result<> {
        if (store::leaseHolder(db, instance).isEmpty()) {
            return fail(Error::Code::HeldBack,
                        QString("Only a watcher opens cases, and none watches %1. Start `belay-cli watch` first.")
                            .arg(id.instance));
        }
        store::saveWantedCase(db, instance, id.execution);
        store::appendAudit(db, {.action = "note",
                                .caseName = id.toString(),
                                .reason = Redacted::literal("Asked for a case for this stopped run.")});
        return {};
    });
    const auto isAnswered = [&](store::Db& db) {
        return std::ranges::count(store::wantedCases(db, instance), id.execution) == 0;
    };
    return asked.and_then([&]() -> Result<> {
        workUntil(store, instance, isAnswered, stop);
        if (store.read([&](store::Db& db) { return store::caseOf(db, id); }))
            return {};
        return fail(
            Error::Code::Failed,
            QString("The watcher has opened no case for %1. If it could not, the log says why.").arg(id.toString()));
    });
}

Result<> openWantedCase(store::Store& store, const store::Lease& lease, const RunId& id, const std::stop_token& stop)
{
    Result<Arrival> arrival = readStoppedRun(store, lease.instance, id, stop);
    if (stop.stop_requested())
        return {};
    return store.write([&](store::Db& db) {
        store::requireLease(db, lease);
        store::removeWantedCase(db, lease.instance, id.execution);
        if (arrival)
            return admit(db, lease.instance, {std::move(*arrival)});
        store::appendAudit(db, {.isByEngine = true,
                                .action = "refused",
                                .caseName = id.toString(),
                                .reason = currentRules(db).redactor.redact("open a case: " + arrival.error().message)});
    });
}

} // namespace

Result<> openStoppedRun(store::Store& store, const RunId& id, const std::stop_token& stop)
{
    if (store.read([&](store::Db& db) { return store::caseOf(db, id); }))
        return {};
    qint64 instance = 0;
    bool mayStore = false;
    const Result<> allowed = store.write([&](store::Db& db) {
        instance = store::instanceNamed(db, id.instance).key;
        mayStore = store::mayRunEngine(db);
        return requireRole(db, Role::Operator, "open a case");
    });
    Result<Arrival> arrival = allowed.and_then([&] { return readStoppedRun(store, instance, id, stop); });
    if (!arrival)
        return fail(arrival.error());
    if (!mayStore)
        return askWatcherForCase(store, instance, id, stop);
    return store.write([&](store::Db& db) {
        admit(db, instance, {std::move(*arrival)});
        CaseFile(db, store::caseOf(db, id), Actor::Person).log("note", "Opened a case for this stopped run.");
    });
}

Errands stoppedRunErrands(store::Db& db, const Shift& shift)
{
    const std::vector<qint64> wanted = store::wantedCases(db, shift.lease.instance);
    Errands errands;
    errands.reserve(wanted.size());
    for (const qint64 execution : wanted) {
        const RunId id{store::instanceWithKey(db, shift.lease.instance).settings.name, execution};
        errands.push_back(
            {"case " + id.toString(), [lease = shift.lease, id](store::Store& store, const std::stop_token& stop) {
                 return openWantedCase(store, lease, id, stop);
             }});
    }
    return errands;
}

} // namespace belay::engine
