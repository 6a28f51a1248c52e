#include "models/domain/json.h"
#include "models/engine/alerts/conditions.h"
#include "models/engine/health/healthrules.h"
#include "models/engine/health/metering.h"
#include "models/engine/health/overview.h"
#include "models/engine/health/workoff.h"
#include "models/engine/instancecommands.h"
#include "models/engine/rounds.h"
#include "models/engine/rulecommands.h"
#include "models/n8n/workflowlist.h"
#include "models/store/audit.h"
#include "models/store/sieves.h"

#include <QDeadlineTimer>

namespace belay::engine {
namespace {

using namespace domain;
using namespace std::chrono_literals;
using store::Db;
using store::MetricsState;
using store::N8nState;

constexpr qint64 askEveryMs = 30'000;
constexpr qint64 askRarelyMs = 600'000;
/// n8n is not ready for a while at each start.
constexpr qint64 unreadyBeforeAlertMs = 60'000;
/// Counters cannot tell when their runs were, so a longer stretch would land in the wrong period.
constexpr qint64 longestMeteredMs = 86'400'000;

using Workflows = std::map<qint64, store::WorkflowSaving>;
using Choices = QMap<QString, SavingChoice>;

/// What the database holds at the start of a round.
struct Known {
    Known(Db& db, qint64 key)
        : now(db.now()), instance(store::instanceWithKey(db, key)), health(store::instanceHealth(db, key)),
          workflows(store::workflowSavings(db, key)), runs(store::newestSavedRuns(db, key))
    {
        std::erase_if(workflows, [](const auto& entry) { return entry.second.id.isEmpty(); });
    }

    qint64 now;
    store::Instance instance;
    store::InstanceHealth health;
    Workflows workflows;
    std::vector<SavedRun> runs;
};

N8nState stateOf(n8n::HealthAnswer answer)
{
    constexpr N8nState states[] = {N8nState::Ready, N8nState::NotReady, N8nState::Down, N8nState::Hidden};
    return states[static_cast<int>(answer)];
}

void noteState(Db& db, const store::Instance& instance, N8nState state, store::InstanceHealth& health)
{
    const N8nState before = std::exchange(health.state, state);
    health.checkedAt = db.now();
    if (state != before) {
        health.since = db.now();
        if (state == N8nState::NotReady || before == N8nState::NotReady) {
            const Redactor redactor = currentRules(db).redactor;
            store::appendAudit(db, {.isByEngine = true,
                                    .action = "n8n_health",
                                    .before = redactor.redact(nameOf(before)),
                                    .after = redactor.redact(nameOf(state)),
                                    .reason = redactor.redact(instance.settings.name)});
        }
    }
    Condition condition{.instance = instance.key, .name = "health readiness", .text = "n8n is ready again."};
    if (state == N8nState::Ready)
        reportCondition(db, condition, false);
    if (state == N8nState::NotReady && db.now() - health.since >= unreadyBeforeAlertMs) {
        condition.text = "n8n answers, but says that it is not ready.";
        condition.advice = "Check n8n's log, and its connection to its database.";
        reportCondition(db, condition, true);
    }
}

std::optional<Choices> askChoices(const n8n::Connection& connection, const std::stop_token& stop)
{
    Choices choices;
    QMap<QString, WorkflowFacts> facts;
    n8n::Client client(connection, stop, {.connect = 3s, .stall = 5s});
    const auto listed = n8n::listWorkflows(client, facts, [&](const QString& id, const Json& row) {
        const QString setting = json::text(json::at(row, "settings", "saveDataSuccessExecution"));
        choices[id] = fromName<SavingChoice>(setting).value_or(SavingChoice::Default);
    });
    return listed ? std::optional(choices) : std::nullopt;
}

/// The workflows with what is now known of their saving.
Workflows judgeSaving(const Known& known, const std::optional<Choices>& read)
{
    std::map<qint64, SavingChoice> choices;
    for (const auto& [key, workflow] : known.workflows)
        choices[key] = read ? read->value(workflow.id, workflow.choice) : workflow.choice;
    const std::set<qint64> seen = seenToSave(known.runs, choices);
    Workflows judged = known.workflows;
    for (auto& [key, workflow] : judged) {
        workflow.choice = choices[key];
        workflow.isSeenToSave = seen.contains(key);
    }
    return judged;
}

/// Whether n8n may be running workflows whose successes it does not save.
bool mayHideSuccesses(const Known& known, const Workflows& workflows)
{
    return std::ranges::any_of(workflows, [&](const auto& entry) {
        const store::WorkflowSaving& workflow = entry.second;
        return (workflow.saving == Saving::No || !workflow.isSeenToSave) &&
               (workflow.isPublished || std::ranges::count(known.runs, entry.first, &SavedRun::workflowKey) > 0);
    });
}

/// Asks n8n what is due, and returns the work of saving the answers.
std::function<void(Db&)> askN8n(Known& known, const n8n::Connection& connection, bool isStanding,
                                const std::stop_token& stop)
{
    store::InstanceHealth& health = known.health;
    const auto isDue = [&](qint64 last, qint64 every) { return !isStanding || known.now - last >= every; };
    std::optional<N8nState> state;
    const bool isCalm = health.state == N8nState::Ready || health.state == N8nState::Hidden;
    if (isDue(health.checkedAt, isCalm && known.instance.sync.error.isEmpty() ? askEveryMs : 0))
        state = stateOf(n8n::askHealth(connection, stop));

    const bool isSeen = isInSight(known.instance.sync, known.now);
    Workflows judged = judgeSaving(known, std::nullopt);
    const bool isInDoubt = std::ranges::any_of(
        judged, [](const auto& entry) { return entry.second.saving != Saving::No && !entry.second.isSeenToSave; });
    // While no id is missing, nothing is hidden, and settings that were read long ago will do.
    const bool isWorthAsking = isInDoubt || hasMissingIds(known.runs);
    if (isSeen && isWorthAsking && isDue(health.choicesReadAt, askRarelyMs)) {
        judged = judgeSaving(known, askChoices(connection, stop));
        // Before the first runs there is little to judge, so that reading does not put the next one off for long.
        health.choicesReadAt = known.now - (known.runs.size() < 20 ? askRarelyMs - askEveryMs : 0);
    }

    std::optional<n8n::SuccessCounters> counters;
    const qint64 completeAt = known.instance.sync.completeAt;
    if (isSeen && known.now - completeAt <= askEveryMs && mayHideSuccesses(known, judged) &&
        isDue(health.metricsAskedAt, health.metrics == MetricsState::Off ? askRarelyMs : askEveryMs)) {
        counters = n8n::askSuccessCounters(connection, stop);
        health.metricsAskedAt = known.now;
        // One reading that fails is more likely a restart than a change of settings.
        if (!counters && known.now - health.meteredAt > askRarelyMs)
            health.metrics = MetricsState::Off;
    }

    return [&known, state, judged, counters, completeAt](Db& db) {
        if (state)
            noteState(db, known.instance, *state, known.health);
        for (const auto& [key, workflow] : judged) {
            const store::WorkflowSaving& before = known.workflows.at(key);
            if (workflow.choice != before.choice || workflow.isSeenToSave != before.isSeenToSave)
                store::saveWorkflowSaving(db, key, workflow.choice, workflow.isSeenToSave);
        }
        if (counters)
            takeMeterReading(db, known.instance.key, *counters, known.now, completeAt, known.health);
        store::saveInstanceHealth(db, known.instance.key, known.health);
    };
}

} // namespace

void takeMeterReading(Db& db, qint64 instance, const n8n::SuccessCounters& counters, qint64 now, qint64 completeAt,
                      store::InstanceHealth& health)
{
    store::MeterCounters read = {{0, counters.all}};
    for (const auto& [key, workflow] : store::workflowSavings(db, instance)) {
        if (const qint64 successes = counters.byWorkflow.value(workflow.id); successes > 0)
            read[key] = successes;
    }
    store::MeterCounters before = store::meterCounters(db, instance);
    qint64 start = health.meteredAt;
    qint64 failuresSince = health.failuresUntil;
    // Another start that is no later is another process behind the same address, whose counters do not compare.
    bool compares = counters.processStart == health.processStart && counters.all >= before[0];
    if (!compares && counters.processStart > health.meteredAt) {
        before.clear();
        start = failuresSince = counters.processStart;
        compares = true;
    }

    if (compares && now - start <= longestMeteredMs) {
        Tallies samples;
        for (const auto& [key, successes] : read) {
            if (successes > before[key])
                samples[key].meteredSucceeded = successes - before[key];
        }
        store::forEachEndedRun(db, instance, failuresSince, completeAt, [&](const EndedRun& run) {
            Tally one;
            one.count(run);
            if (one.failed > 0)
                ++samples[0].meteredFailed;
            if (one.failed > 0 && counters.namesWorkflows)
                ++samples[run.workflowKey].meteredFailed;
        });
        store::saveMeterSamples(db, instance, start, samples);
    }
    store::saveMeterCounters(db, instance, read);
    health.metrics = counters.namesWorkflows ? MetricsState::ByWorkflow : MetricsState::ByInstance;
    health.meteredAt = now;
    health.failuresUntil = completeAt;
    health.processStart = counters.processStart;
}

Result<> healthRound(store::Store& store, const Shift& shift, const std::stop_token& stop)
{
    const qint64 instance = shift.lease.instance;
    const QDeadlineTimer turn = shift.isStanding ? QDeadlineTimer(2s) : QDeadlineTimer(QDeadlineTimer::Forever);
    const auto hasTime = [&] { return !stop.stop_requested() && !turn.hasExpired(); };
    Result<Known> known =
        updateTotals(store, instance, hasTime)
            .and_then([&] { return workOff(store, store::areSievesMissing, store::makeSieves, hasTime); })
            .and_then([&] { return store.read([&](Db& db) { return Known(db, instance); }); });
    if (!known)
        return fail(known.error());
    // The sync reports a key that cannot be had.
    const Result<n8n::Connection> connection = connectionTo(known->instance.settings);
    const auto saveAnswers = connection ? askN8n(*known, *connection, shift.isStanding, stop) : [](Db&) {};
    if (stop.stop_requested())
        return {};
    return store.write([&](Db& db) {
        store::requireLease(db, shift.lease);
        saveAnswers(db);
        judgeHealth(db, instance, db.now());
    });
}

} // namespace belay::engine
