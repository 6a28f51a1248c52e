#include "models/domain/watch/pauses.h"
#include "models/domain/workflows/versions.h"
#include "models/engine/access.h"
#include "models/engine/flags.h"
#include "models/engine/guards.h"
#include "models/engine/rounds.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/fetcher.h"
#include "models/engine/watch/asking.h"
#include "models/engine/watch/watchdogs.h"
#include "models/n8n/reader.h"
#include "models/store/policies.h"

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;
using n8n::ApiResult;
using store::Db;
using store::GoingRun;
using store::LongRun;
using store::StopStatus;

/// Lets n8n's own time limit, where the policy has been applied, act first.
constexpr qint64 stuckGraceMs = 3000;
constexpr char stuckMessage[] = "Still running after ";
constexpr char stoppedText[] = "The run was stopped. n8n keeps no record of what it had done: check the other side "
                               "before you run it again.";

QString stuckSubject(qint64 id)
{
    return "stuck " + QString::number(id);
}

store::CaseRow caseOfStuckRun(Db& db, qint64 instance, qint64 id)
{
    return store::caseRow(db, store::knownRun(db, instance, id).value_or(store::KnownRun()).caseKey);
}

/// Makes the case follow a stuck run that the sync has seen end, or begin to wait.
void noteEnd(Db& db, qint64 instance, LongRun run, const store::KnownRun& known)
{
    CaseFile file(db, store::caseRow(db, known.caseKey), Actor::Engine);
    // A replay, a gate or a failure has its own way to settle the case.
    const bool isOnlyStuck = file.row().id.execution == run.id && file.row().message.startsWith(stuckMessage) &&
                             file.row().state != CaseState::AwaitingApproval;
    const RunStatus status = known.run.status;
    bool isWell = true;
    if (known.run.isUnfinished() && known.isPruned) {
        isWell = !store::workflow(db, file.row().workflowKey).savesSuccesses;
        run.outcome = "The run has ended, and n8n kept no record of it.";
    } else if (status == RunStatus::Success || status == RunStatus::Waiting) {
        run.outcome = status == RunStatus::Success ? "The run has ended with success." : "The run went on to a wait.";
    } else if (status == RunStatus::Canceled && (isOnlyStuck || run.stop != StopStatus::None)) {
        isWell = false;
        run.outcome = stoppedText;
    } else {
        isWell = false;
        run.outcome = "The run has ended with a failure.";
        if (file.allows(Event::Reopen))
            file.apply(Event::Reopen, run.outcome);
    }
    lowerFlag(db, instance, stuckSubject(run.id), run.outcome, isWell && isOnlyStuck);
    run.hasEnded = true;
    store::saveLongRun(db, instance, run);
}

/// Those that are no longer running.
std::vector<std::pair<LongRun, store::KnownRun>> endedRuns(Db& db, qint64 instance)
{
    std::vector<std::pair<LongRun, store::KnownRun>> ended;
    for (const LongRun& run : store::longRuns(db, instance)) {
        const store::KnownRun known = store::knownRun(db, instance, run.id).value_or(store::KnownRun());
        if (!run.isBeingStopped() && (known.isPruned || known.run.status != RunStatus::Running) &&
            !store::isUnreadSuccess(db, instance, run.id))
            ended.emplace_back(run, known);
    }
    return ended;
}

struct Suspect {
    GoingRun run;
    LongRun seen;
    qint64 timeoutMs = 0;
};

std::vector<Suspect> suspectsIn(Db& db, const store::Instance& instance)
{
    const std::vector<GoingRun> running = store::goingRuns(db, instance.key, RunStatus::Running);
    if (running.empty())
        return {};
    const Policy policy = store::currentPolicy(db).policy;
    // An old instance can hold many runs that never ended.
    const qint64 earliest = store::connectedSince(db, instance.key) - maxWaitMs;
    std::vector<Suspect> suspects;
    for (const GoingRun& run : running) {
        const qint64 timeoutMs = stuckAfterMs(policy, store::workflow(db, run.workflowKey));
        const LongRun seen =
            store::longRun(db, instance.key, run.id).value_or(LongRun{.id = run.id, .countsFrom = run.startedAt});
        const qint64 dueAt = std::max(seen.checkAt, run.startedAt + timeoutMs + stuckGraceMs);
        const bool isLegacy = dueAt < earliest && store::knownRun(db, instance.key, run.id)->run.stoppedAt == 0;
        if (!seen.isStuck && dueAt <= instance.sync.syncedAt && !isLegacy &&
            isOn(store::watchedWorkflow(db, run.workflowKey), Watchdog::Stuck))
            suspects.push_back({run, seen, timeoutMs});
    }
    std::ranges::stable_sort(suspects, {}, [](const Suspect& suspect) { return suspect.seen.checkAt; });
    return suspects;
}

ApiResult<Pauses> pausesOfRun(n8n::Client& client, const Json& execution)
{
    std::vector<std::shared_ptr<const Json>> held;
    std::optional<n8n::ApiError> trouble;
    const Pauses pauses = pausesOf(json::at(execution, "workflowData"), [&](const QString& id) -> const Json& {
        const auto workflow = client.workflow(id);
        if (!workflow && workflow.error().kind == n8n::ApiError::Kind::Unavailable)
            trouble = workflow.error();
        return workflow ? versionInForce(*held.emplace_back(*workflow)) : json::null();
    });
    return trouble ? ApiResult<Pauses>(tl::unexpected(*trouble)) : pauses;
}

Lapse stuckLapse(const Suspect& suspect, const Pauses& pauses, bool wasResumed)
{
    Lapse lapse{
        .message = stuckMessage + durationText(suspect.timeoutMs),
        .advice = "Look at the services that this workflow calls. A run that will not end can be stopped.",
        .details = {"n8n does not say which node it is in."},
        .whyNoReplay =
            "n8n keeps nothing of such a run to go on from. Once it is stopped, it can be replayed from the start."};
    if (wasResumed)
        lapse.details << "The time before its last wait ended is not counted.";
    if (pauses.ms > 0)
        lapse.details << "Belay allowed " + durationText(pauses.ms) + " more for its Wait nodes.";
    return lapse;
}

void judgeRun(Db& db, qint64 instance, const Suspect& suspect, const Json& execution, const Pauses& pauses)
{
    constexpr qint64 recheckMs = 60'000;
    LongRun seen = suspect.seen;
    // n8n does not record when a wait ended, only when it began.
    const qint64 pausedAt = n8n::readSummary(execution).stoppedAt;
    const bool hasResumed = std::exchange(seen.pausedAt, pausedAt) != pausedAt;
    const auto isAwaited = [&](const GoingRun& child) {
        return child.id > seen.id && pauses.called.contains(child.workflowId);
    };
    if (hasResumed || std::ranges::any_of(store::goingRuns(db, instance, RunStatus::Waiting), isAwaited))
        seen.countsFrom = db.now();
    const qint64 stuckAt = seen.countsFrom + suspect.timeoutMs + pauses.ms + stuckGraceMs;
    // A sub-workflow is covered by the case of the run that waits for it.
    const qint64 parent = json::integer(json::at(execution, "data", "parentExecution", "executionId"));
    const std::optional<LongRun> caller = store::longRun(db, instance, parent);
    const bool isCovered = caller && caller->isStuck && !caller->hasEnded;

    seen.isStuck = stuckAt <= db.now() && !isCovered && !hasRunToItsEnd(execution);
    if (hasRunToItsEnd(execution))
        seen.checkAt = db.now() + maxWaitMs;
    else
        seen.checkAt = isCovered ? db.now() + recheckMs : std::min(stuckAt, db.now() + 10 * recheckMs);
    store::saveLongRun(db, instance, seen);
    if (seen.isStuck) {
        raiseFlag(db,
                  {instance, suspect.run.workflowKey, stuckSubject(seen.id), stuckLapse(suspect, pauses, pausedAt != 0),
                   stuckAt, seen.id},
                  currentRules(db));
    }
}

ApiResult<void> examineRun(store::Store& store, const store::Lease& lease, n8n::Client& client, const Suspect& suspect)
{
    const auto execution = client.execution(suspect.run.id, true);
    if (!execution || n8n::readSummary(**execution).status != RunStatus::Running)
        return execution.map([](const auto&) {});
    return pausesOfRun(client, **execution).and_then([&](const Pauses& pauses) {
        return asApiResult(store.write([&](Db& db) {
            store::requireLease(db, lease);
            const std::optional<store::KnownRun> known = store::knownRun(db, lease.instance, suspect.run.id);
            if (known && !known->isPruned && known->run.status == RunStatus::Running)
                judgeRun(db, lease.instance, suspect, **execution, pauses);
        }));
    });
}

struct StopNews {
    StopStatus status;
    QString text;
};

StopNews stoppedNews()
{
    return {StopStatus::Stopped, stoppedText};
}

StopNews newsOfStop(const n8n::WriteAnswer& answer)
{
    if (answer.kind == n8n::WriteAnswer::Kind::Done)
        return stoppedNews();
    if (answer.kind == n8n::WriteAnswer::Kind::Unknown)
        return {StopStatus::Unknown, "It is not known whether n8n stopped the run. " + answer.message};
    // The run was there a moment ago, so it is the path that is missing.
    if (answer.status == 404 || answer.status == 405)
        return {StopStatus::NotSent, "This n8n cannot stop a run through its API, as n8n 1.x cannot. Stop it in n8n."};
    if (answer.status == 409)
        return {StopStatus::NotSent, "The run had ended before the Stop reached it."};
    return {StopStatus::NotSent, "The run was not stopped. " + answer.message};
}

Result<> carryOutStop(store::Store& store, const store::Lease& lease, qint64 id, const std::stop_token& stop)
{
    LongRun run;
    const auto settings = store.read([&](Db& db) {
        run = store::longRun(db, lease.instance, id).value_or(LongRun());
        return store::instanceWithKey(db, lease.instance).settings;
    });
    if (!settings || !run.isBeingStopped())
        return settings.map([](const auto&) {});
    const auto note = [&](const StopNews& news) {
        return store.write([&](Db& db) {
            store::requireLease(db, lease);
            run.stop = news.status;
            run.outcome = news.text;
            store::saveLongRun(db, lease.instance, run);
            CaseFile(db, caseOfStuckRun(db, lease.instance, id), run.stoppedBy)
                .log(news.status == StopStatus::Stopped ? "stopped" : "stop_" + domain::nameOf(news.status), news.text);
        });
    };
    const StopStatus givenUp = run.stop == StopStatus::Sent ? StopStatus::Unknown : StopStatus::NotSent;
    const Result<n8n::Connection> connection = holderConnection(store, lease);
    if (!connection)
        return note({givenUp, connection.error().message});
    n8n::Client client(*connection, stop);
    const auto status =
        client.execution(id, false).map([](const auto& body) { return n8n::readSummary(*body).status; });
    if (stop.stop_requested())
        return {};
    if (run.stop == StopStatus::Sent) {
        return note(status == RunStatus::Canceled
                        ? stoppedNews()
                        : StopNews{givenUp, "Belay ended while it sent the Stop, and does not send it again."});
    }
    if (!status)
        return note({givenUp, "The run was not stopped. " + status.error().message});
    if (*status != RunStatus::Running)
        return note({givenUp, "Nothing was sent: the run's status is " + nameOf(*status) + " by now."});
    return note({StopStatus::Sent, "The Stop is on its way to n8n."}).and_then([&] {
        return note(newsOfStop(client.send("POST", "/executions/" + QByteArray::number(id) + "/stop", Json::object(),
                                           {"execution:stop", QString("execution %1").arg(id)})));
    });
}

} // namespace

Result<> stuckRunRound(store::Store& store, const Shift& shift, const std::stop_token& stop)
{
    const qint64 key = shift.lease.instance;
    store::Instance instance;
    bool haveSomeEnded = false;
    const auto suspects = store.read([&](Db& db) {
        instance = store::instanceWithKey(db, key);
        haveSomeEnded = !endedRuns(db, key).empty();
        return suspectsIn(db, instance);
    });
    if (!suspects)
        return fail(suspects.error());
    const auto noteEnds = [&](Db& db) {
        store::requireLease(db, shift.lease);
        for (const auto& [run, known] : endedRuns(db, key)) {
            if (run.isStuck)
                noteEnd(db, key, run, known);
            else
                store::forgetLongRun(db, key, run.id);
        }
    };
    if (Result<> noted = haveSomeEnded ? store.write(noteEnds) : Result<>(); !noted || suspects->empty())
        return noted;
    return askInTurn(instance.settings, stop, *suspects, [&](n8n::Client& client, const Suspect& suspect) {
        return examineRun(store, shift.lease, client, suspect);
    });
}

Errands stopErrands(Db& db, const Shift& shift)
{
    Errands errands;
    std::ranges::transform(
        store::runsBeingStopped(db, shift.lease.instance), std::back_inserter(errands), [&](qint64 id) {
            return Errand{"stop " + QString::number(id),
                          [lease = shift.lease, id](store::Store& store, const std::stop_token& stop) {
                              return carryOutStop(store, lease, id, stop);
                          }};
        });
    return errands;
}

Result<> requestStop(store::Store& store, qint64 caseKey, const QString& reason)
{
    const auto request = [&](Db& db) -> Result<> {
        CaseFile file(db, store::caseRow(db, caseKey), Actor::Person);
        const qint64 instance = store::instanceWithKey(db, file.row().instanceKey).key;
        std::optional<LongRun> run = store::stuckRunOfCase(db, caseKey);
        if (const QString why = whyNotAllowed(db, file.person(), Role::Operator); !why.isEmpty())
            return file.refuse("stop", why);
        if (!run)
            return file.refuse("stop", "This case has no stuck run.");
        if (run->hasEnded || run->stop == StopStatus::Stopped)
            return file.refuse("stop", "Its run is no longer running.");
        if (run->isBeingStopped())
            return file.refuse("stop", "Its run is being stopped already.");
        if (const QString owner = file.row().owner; !owner.isEmpty() && owner != file.person())
            return file.refuse("stop", owner + " has taken this case over.");
        run->stop = StopStatus::Queued;
        run->stoppedBy = file.person();
        run->outcome = "A Stop has been asked for.";
        store::saveStop(db, instance, *run);
        file.log("stop", reason.trimmed());
        return {};
    };
    return checkReason(reason, true).and_then([&] { return store.write(request); });
}

} // namespace belay::engine
