#include "models/store/schedules.h"

#include "models/domain/cases/lostruns.h"
#include "models/domain/runs/runsummary.h"
#include "models/store/cases.h"
#include "models/store/resets.h"

namespace belay::store {
namespace {

using namespace domain;

constexpr int fewCases = 100;

constexpr char scheduleColumns[] =
    "case_id, instance_id, workflow_id, node, service, phase, step, due_at, sentence, class, tier, policy_number, "
    "attempts, fallback, is_early, replay_id, sent_at, is_probe, retries_used, fallbacks_used, was_rerun, "
    "replays_run, unsent, has_edited, skips_instruction, held_since, held_ms";
constexpr char breakerColumns[] = "workflow_id, node, mode, is_tripped, since, failures, fallback_failures, "
                                  "last_failure, next_probe_at, has_probed_early";

/// "timeout=1 upstream=2"
QString countsText(const std::map<ErrorClass, int>& counts)
{
    QStringList parts;
    for (const auto& [errorClass, count] : counts)
        parts << nameOf(errorClass) + '=' + QString::number(count);
    return parts.join(' ');
}

std::map<ErrorClass, int> countsIn(const QString& text)
{
    std::map<ErrorClass, int> counts;
    for (const QString& part : text.split(' ', Qt::SkipEmptyParts))
        counts[fromName<ErrorClass>(part.section('=', 0, 0)).value_or(ErrorClass::Unknown)] =
            part.section('=', 1).toInt();
    return counts;
}

Schedule readSchedule(Row& row)
{
    return {.caseKey = row.integer(),
            .instanceKey = row.integer(),
            .workflowKey = row.integer(),
            .node = row.text(),
            .service = row.text(),
            .phase = row.named<Phase>(),
            .step = row.named<Step>(),
            .dueAt = row.integer(),
            .sentence = row.text(),
            .errorClass = row.named<ErrorClass>(),
            .tier = row.named<Tier>(),
            .policyNumber = row.integer(),
            .attempts = row.count(),
            .fallback = row.count(),
            .isEarly = row.flag(),
            .replayKey = row.integer(),
            .sentAt = row.integer(),
            .isProbe = row.flag(),
            .retriesUsed = countsIn(row.text()),
            .fallbacksUsed = row.count(),
            .wasRerun = row.flag(),
            .replaysRun = row.count(),
            .unsent = row.count(),
            .hasEdited = row.flag(),
            .skipsInstruction = row.flag(),
            .heldSince = row.integer(),
            .heldMs = row.integer()};
}

Breaker readBreaker(Row& row)
{
    return {.workflowKey = row.integer(),
            .node = row.text(),
            .mode = row.named<BreakerMode>(),
            .isTripped = row.flag(),
            .since = row.integer(),
            .failures = row.count(),
            .fallbackFailures = row.count(),
            .lastFailure = row.integer(),
            .nextProbeAt = row.integer(),
            .hasProbedEarly = row.flag()};
}

QString selectSchedules(const char* condition)
{
    return QString("SELECT %1 FROM schedules s WHERE %2").arg(scheduleColumns, condition);
}

QString selectBreakers(const char* condition)
{
    return QString("SELECT %1 FROM breakers WHERE %2").arg(breakerColumns, condition);
}

void insertInto(Db& db, const char* table, const char* columns, const Values& values)
{
    db.run(QString("INSERT INTO %1 (%2) VALUES (%3)").arg(table, columns, placeholders(values.size())), values);
}

} // namespace

Names namesOf(Phase)
{
    static constexpr const char* names[] = {"undecided", "waiting", "held", "released", "over"};
    return names;
}

Names namesOf(Step)
{
    static constexpr const char* names[] = {"retry", "fallback", "rerun"};
    return names;
}

Names namesOf(BreakerMode)
{
    static constexpr const char* names[] = {"auto", "forced_open", "forced_closed"};
    return names;
}

std::optional<Schedule> schedule(Db& db, qint64 caseKey)
{
    return db.first(selectSchedules("case_id = ?"), {caseKey}, readSchedule);
}

void saveSchedule(Db& db, const Schedule& schedule)
{
    const Schedule& s = schedule;
    removeSchedule(db, s.caseKey);
    insertInto(db, "schedules", scheduleColumns,
               {s.caseKey,
                s.instanceKey,
                s.workflowKey,
                s.node,
                s.service,
                s.phase,
                s.step,
                s.dueAt,
                s.sentence,
                s.errorClass,
                s.tier,
                s.policyNumber,
                s.attempts,
                s.fallback,
                s.isEarly,
                s.replayKey,
                s.sentAt,
                s.isProbe,
                countsText(s.retriesUsed),
                s.fallbacksUsed,
                s.wasRerun,
                s.replaysRun,
                s.unsent,
                s.hasEdited,
                s.skipsInstruction,
                s.heldSince,
                s.heldMs});
}

void removeSchedule(Db& db, qint64 caseKey)
{
    db.run("DELETE FROM schedules WHERE case_id = ?", {caseKey});
}

qint64 policySince(Db& db, qint64 instance)
{
    return db.integer("SELECT policy_since FROM instances WHERE id = ?", {instance});
}

void saveStanding(Db& db, qint64 instance)
{
    db.run("UPDATE instances SET standing_epoch = lease_epoch WHERE id = ?", {instance});
}

bool isStandingHolder(Db& db, qint64 instance, const QString& holder)
{
    return db.integer("SELECT 1 FROM instances WHERE id = ? AND lease_holder = ? AND standing_epoch = lease_epoch",
                      {instance, holder}) != 0;
}

std::vector<qint64> unseenCases(Db& db, qint64 instance)
{
    return db.list("SELECT id FROM cases WHERE instance_id = ? AND failed_at >= ? AND seen_cause_id <> cause_id "
                   "ORDER BY failed_at LIMIT ?",
                   {instance, policySince(db, instance), fewCases}, &Row::integer);
}

void saveSeen(Db& db, qint64 caseKey)
{
    db.run("UPDATE cases SET seen_cause_id = cause_id WHERE id = ?", {caseKey});
}

std::vector<qint64> undecidedCases(Db& db, qint64 instance)
{
    return db.list("SELECT case_id FROM schedules WHERE instance_id = ? AND phase = ? LIMIT ?",
                   {instance, Phase::Undecided, fewCases}, &Row::integer);
}

std::vector<qint64> landedCases(Db& db, qint64 instance)
{
    return db.list("SELECT case_id FROM schedules s WHERE instance_id = ? AND phase = ? AND NOT EXISTS "
                   "(SELECT 1 FROM replays r WHERE r.id = s.replay_id AND r.has_ended = 0) LIMIT ?",
                   {instance, Phase::Released, fewCases}, &Row::integer);
}

std::vector<qint64> outdatedCases(Db& db, qint64 instance, qint64 policyNumber)
{
    return db.list(
        "SELECT s.case_id FROM schedules s LEFT JOIN cases c ON c.id = s.case_id WHERE s.instance_id = ? "
        "AND s.phase IN (?, ?) AND (c.id IS NULL OR c.state NOT IN (?, ?) OR c.tier <> s.tier "
        "OR c.attempts <> s.attempts OR c.assignee <> '' OR s.policy_number <> ? "
        "OR EXISTS (SELECT 1 FROM batch_items b WHERE b.case_id = s.case_id)) LIMIT ?",
        {instance, Phase::Waiting, Phase::Held, CaseState::RetryScheduled, CaseState::Deferred, policyNumber, fewCases},
        &Row::integer);
}

std::vector<qint64> dueCases(Db& db, qint64 instance)
{
    struct Head {
        qint64 dueAt;
        qint64 caseKey;
        QString service;
    };
    std::multimap<qint64, qint64> due;
    // One index seek for each service, however many cases wait there.
    for (QString service;;) {
        const auto head = db.first("SELECT due_at, case_id, service FROM schedules WHERE instance_id = ? AND phase = ? "
                                   "AND service > ? ORDER BY service, due_at LIMIT 1",
                                   {instance, Phase::Waiting, service}, [](Row& row) {
                                       return Head{row.integer(), row.integer(), row.text()};
                                   });
        if (!head)
            break;
        service = head->service;
        if (head->dueAt <= db.now() && serviceTurn(db, service).isFreeAt(db.now()))
            due.emplace(head->dueAt, head->caseKey);
    }
    std::vector<qint64> keys;
    keys.reserve(due.size());
    for (const auto& entry : due)
        keys.push_back(entry.second);
    return keys;
}

std::vector<Schedule> schedulesInFlight(Db& db, qint64 instance, qint64 since)
{
    return db.list(
        selectSchedules("instance_id = ? AND phase = ? AND sent_at >= ? AND EXISTS "
                        "(SELECT 1 FROM cases c WHERE c.id = s.case_id AND c.state = ?) AND NOT EXISTS "
                        "(SELECT 1 FROM executions e WHERE e.case_id = s.case_id AND e.case_id > 0 AND e.status = ?)"),
        {instance, Phase::Released, since, CaseState::Replaying, RunStatus::Waiting}, readSchedule);
}

std::vector<qint64> casesWaitingPast(Db& db, qint64 workflowKey, const QString& node, qint64 since)
{
    return db.list("SELECT case_id FROM schedules s WHERE workflow_id = ? AND node = ? AND phase = ? AND step <> ? AND "
                   "sent_at >= ? AND EXISTS "
                   "(SELECT 1 FROM executions e WHERE e.case_id = s.case_id AND e.case_id > 0 AND e.status = ?)",
                   {workflowKey, node, Phase::Released, Step::Fallback, since, RunStatus::Waiting}, &Row::integer);
}

bool hasPersonTouched(Db& db, const CaseRow& row, qint64 execution)
{
    // The actions are filtered here, or a planner might start from all the entries that have one of them.
    static const QStringList acts = {"assign", nameOf(Event::TakeOver), nameOf(Event::Snooze), nameOf(Event::Reopen),
                                     nameOf(Event::ConfirmNotSent)};
    const RunId id{row.id.instance, execution};
    const RunInLog run(db, row.instanceKey, id);
    const QString name = id.toString();
    bool isTouched = false;
    db.each("SELECT seq, action FROM audit WHERE case_name = ?", {name}, [&](Row& entry) {
        isTouched = isTouched || (run.isMeantBy(name, entry.integer()) && acts.contains(entry.text()));
    });
    return isTouched || db.integer("SELECT 1 FROM batch_items WHERE case_id = ? LIMIT 1", {row.key}) != 0;
}

void carryVersionToBatches(Db& db, qint64 caseKey, qint64 before, qint64 after)
{
    db.run("UPDATE batch_items SET case_version = ? WHERE case_id = ? AND case_version = ?", {after, caseKey, before});
}

bool awaitsSubWorkflow(Db& db, qint64 caseKey, qint64 execution)
{
    return db.integer("SELECT 1 FROM cases c JOIN failures f ON f.instance_id = c.instance_id AND f.id = ? "
                      "WHERE c.id = ? AND f.child_id > 0 AND NOT EXISTS (SELECT 1 FROM executions e "
                      "WHERE e.instance_id = f.instance_id AND e.id = f.child_id AND e.case_id = c.id)",
                      {execution, caseKey}) != 0;
}

ServiceTurn serviceTurn(Db& db, const QString& service)
{
    const auto read = [](Row& row) { return ServiceTurn{row.integer(), row.integer()}; };
    return db.first("SELECT next_at, quiet_until FROM services WHERE name = ?", {service}, read)
        .value_or(ServiceTurn());
}

void saveServiceTurn(Db& db, const QString& service, const ServiceTurn& turn)
{
    db.run("INSERT INTO services (name, next_at, quiet_until) VALUES (?, ?, ?) "
           "ON CONFLICT (name) DO UPDATE SET next_at = excluded.next_at, quiet_until = excluded.quiet_until",
           {service, turn.nextAt, turn.quietUntil});
}

Breaker breaker(Db& db, qint64 workflowKey, const QString& node)
{
    return db.first(selectBreakers("workflow_id = ? AND node = ?"), {workflowKey, node}, readBreaker)
        .value_or(Breaker{workflowKey, node});
}

void saveBreaker(Db& db, const Breaker& breaker)
{
    db.run("DELETE FROM breakers WHERE workflow_id = ? AND node = ?", {breaker.workflowKey, breaker.node});
    insertInto(db, "breakers", breakerColumns,
               {breaker.workflowKey, breaker.node, breaker.mode, breaker.isTripped, breaker.since, breaker.failures,
                breaker.fallbackFailures, breaker.lastFailure, breaker.nextProbeAt, breaker.hasProbedEarly});
}

std::vector<Breaker> breakersInPlay(Db& db, qint64 instance)
{
    return db.list(selectBreakers("(is_tripped = 1 OR mode <> 'auto') AND EXISTS (SELECT 1 FROM workflows w "
                                  "WHERE w.id = workflow_id AND (w.instance_id = ? OR ? = 1))"),
                   {instance, instance == 0}, readBreaker);
}

std::vector<Breaker> breakersClosedSince(Db& db, qint64 since)
{
    return db.list(selectBreakers("is_tripped = 0 AND mode = 'auto' AND since >= ?"), {since}, readBreaker);
}

std::vector<qint64> casesDueAt(Db& db, const Breaker& breaker, bool withFallbacks)
{
    return db.list(
        "SELECT case_id FROM schedules WHERE workflow_id = ? AND node = ? AND phase = ? AND due_at <= ? "
        "AND (step <> ? OR ? = 1) LIMIT ?",
        {breaker.workflowKey, breaker.node, Phase::Waiting, db.now(), Step::Fallback, withFallbacks, fewCases},
        &Row::integer);
}

qint64 casesWaitingAt(Db& db, const Breaker& breaker, qint64 limit)
{
    return db.integer("SELECT COUNT(*) FROM (SELECT 1 FROM schedules s WHERE workflow_id = ? AND node = ? "
                      "AND phase IN (?, ?) AND (step <> ? OR due_at <= ?) AND EXISTS "
                      "(SELECT 1 FROM cases c WHERE c.id = s.case_id AND c.state IN (?, ?)) LIMIT ?) AS waiting",
                      {breaker.workflowKey, breaker.node, Phase::Waiting, Phase::Held, Step::Rerun, db.now(),
                       CaseState::RetryScheduled, CaseState::Deferred, limit});
}

qint64 nextProbeOf(Db& db, const Breaker& breaker)
{
    return db.integer("SELECT case_id FROM schedules WHERE workflow_id = ? AND node = ? AND phase = ? "
                      "ORDER BY replays_run, unsent, case_id LIMIT 1",
                      {breaker.workflowKey, breaker.node, Phase::Held});
}

void freeHeldCases(Db& db, const Breaker& breaker)
{
    db.run("UPDATE schedules SET phase = ? WHERE workflow_id = ? AND node = ? AND phase = ?",
           {Phase::Waiting, breaker.workflowKey, breaker.node, Phase::Held});
}

bool hasSuccessBetween(Db& db, qint64 instance, qint64 workflowKey, qint64 after, qint64 before)
{
    // No index leads from a workflow to its runs, so only the latest are looked through.
    constexpr qint64 depth = 2000;
    return db.integer("SELECT 1 FROM executions WHERE instance_id = ? AND id > ? AND id < ? AND workflow_id = ? "
                      "AND status = ? AND retry_of = 0 LIMIT 1",
                      {instance, std::max(after, before - depth), before, workflowKey, RunStatus::Success}) != 0;
}

qint64 newestExecution(Db& db, qint64 instance)
{
    return db.integer("SELECT id FROM executions WHERE instance_id = ? AND id < ? ORDER BY id DESC LIMIT 1",
                      {instance, lostRunsStep});
}

} // namespace belay::store
