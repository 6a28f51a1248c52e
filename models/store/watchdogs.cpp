#include "models/store/watchdogs.h"

namespace belay::store {
namespace {

constexpr char selectWatched[] = "SELECT d.workflow_id, d.publication, d.since, d.turned_off, d.longest_silence, "
                                 "d.schedule_from, d.silence_from FROM watchdogs d ";
constexpr char selectLongRuns[] = "SELECT l.id, l.paused_at, l.counts_from, l.check_at, l.is_stuck, l.has_ended, "
                                  "l.stop, l.stopped_by, l.outcome FROM long_runs l ";

WatchedWorkflow readWatched(Row& row)
{
    return {row.integer(), row.text(),    row.integer(), row.text().split('\n', Qt::SkipEmptyParts),
            row.integer(), row.integer(), row.integer()};
}

LongRun readLongRun(Row& row)
{
    return {row.integer(), row.integer(),           row.integer(), row.integer(), row.flag(),
            row.flag(),    row.named<StopStatus>(), row.text(),    row.text()};
}

RunStart readStart(Row& row)
{
    return {row.integer(), row.integer()};
}

/// Agrees with `isAmong`.
QString selectStarts(Starts starts)
{
    return QString("SELECT id, started_at FROM executions WHERE workflow_id = ? AND id > 0 AND ") +
           (starts == Starts::ByTrigger ? "mode = 'trigger' " : "mode NOT IN ('manual', 'retry', 'evaluation') ");
}

} // namespace

bool isAmong(Starts starts, const QString& mode)
{
    return starts == Starts::ByTrigger ? mode == "trigger"
                                       : mode != "manual" && mode != "retry" && mode != "evaluation";
}

WatchedWorkflow watchedWorkflow(Db& db, qint64 key)
{
    return db.first(QString(selectWatched) + "WHERE d.workflow_id = ?", {key}, readWatched)
        .value_or(WatchedWorkflow{.key = key});
}

std::vector<WatchedWorkflow> watchedWorkflows(Db& db, qint64 instance)
{
    return db.list(QString(selectWatched) + "JOIN workflows w ON w.id = d.workflow_id WHERE w.instance_id = ? "
                                            "AND w.is_drill = 0 AND w.copy_of_execution = 0 ORDER BY w.id",
                   {instance}, readWatched);
}

void saveWatchedWorkflow(Db& db, const WatchedWorkflow& watched)
{
    db.run("INSERT INTO watchdogs (workflow_id, publication, since, turned_off, longest_silence, schedule_from, "
           "silence_from) VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT (workflow_id) DO UPDATE SET "
           "publication = excluded.publication, since = excluded.since, turned_off = excluded.turned_off, "
           "longest_silence = excluded.longest_silence, schedule_from = excluded.schedule_from, "
           "silence_from = excluded.silence_from",
           {watched.key, watched.publication, watched.since, watched.turnedOff.join('\n'), watched.longestSilenceMs,
            watched.scheduleFrom, watched.silenceFrom});
}

bool isTemporaryWorkflow(Db& db, qint64 key)
{
    return db.integer("SELECT is_drill + copy_of_execution FROM workflows WHERE id = ?", {key}) != 0;
}

qint64 connectedSince(Db& db, qint64 instance)
{
    return db.integer("SELECT policy_since FROM instances WHERE id = ?", {instance});
}

QString instanceZone(Db& db, qint64 instance)
{
    return db.first("SELECT time_zone FROM instances WHERE id = ?", {instance}, &Row::text).value_or(QString());
}

void saveInstanceZone(Db& db, qint64 instance, const QString& zone)
{
    db.run("UPDATE instances SET time_zone = ? WHERE id = ?", {zone, instance});
}

std::vector<RunStart> startsBetween(Db& db, qint64 workflowKey, Starts starts, qint64 from, qint64 until, int limit)
{
    return db.list(selectStarts(starts) + "AND started_at BETWEEN ? AND ? ORDER BY started_at LIMIT ?",
                   {workflowKey, from, until, limit}, readStart);
}

RunStart latestStart(Db& db, qint64 workflowKey, Starts starts)
{
    return db.first(selectStarts(starts) + "ORDER BY started_at DESC LIMIT 1", {workflowKey}, readStart)
        .value_or(RunStart());
}

std::vector<qint64> runsEndedBy(Db& db, qint64 instance, qint64 time)
{
    return db.list("SELECT id FROM executions WHERE instance_id = ? AND id > 0 AND stopped_at BETWEEN 1 AND ? "
                   "AND status IN ('success', 'error') AND is_pruned = 0 ORDER BY id DESC LIMIT 3",
                   {instance, time}, &Row::integer);
}

bool hasSavedSuccess(Db& db, qint64 instance)
{
    return db.integer(R"(SELECT 1 FROM (SELECT workflow_id, status, mode FROM executions WHERE instance_id = ? )"
                      R"(AND id > 0 ORDER BY id DESC LIMIT 5000) e WHERE e.status = 'success' AND e.mode <> 'manual' )"
                      R"(AND NOT EXISTS (SELECT 1 FROM watchdogs d WHERE d.workflow_id = e.workflow_id )"
                      R"(AND d.publication LIKE '%"saves":"all"%') LIMIT 1)",
                      {instance}) != 0;
}

domain::Names namesOf(StopStatus)
{
    static constexpr const char* names[] = {"none", "queued", "sent", "stopped", "not_sent", "unknown"};
    return names;
}

std::optional<LongRun> longRun(Db& db, qint64 instance, qint64 id)
{
    return db.first(QString(selectLongRuns) + "WHERE l.instance_id = ? AND l.id = ?", {instance, id}, readLongRun);
}

std::vector<LongRun> longRuns(Db& db, qint64 instance)
{
    return db.list(QString(selectLongRuns) + "WHERE l.instance_id = ? AND l.has_ended = 0", {instance}, readLongRun);
}

std::vector<qint64> runsBeingStopped(Db& db, qint64 instance)
{
    return db.list("SELECT id FROM long_runs WHERE instance_id = ? AND has_ended = 0 AND stop IN ('queued', 'sent')",
                   {instance}, &Row::integer);
}

std::optional<LongRun> stuckRunOfCase(Db& db, qint64 caseKey)
{
    return db.first(QString(selectLongRuns) +
                        "JOIN executions e ON e.instance_id = l.instance_id AND e.id = l.id "
                        "WHERE e.case_id = ? AND e.case_id > 0 AND l.is_stuck = 1 ORDER BY l.id DESC LIMIT 1",
                    {caseKey}, readLongRun);
}

void saveLongRun(Db& db, qint64 instance, const LongRun& run)
{
    forgetLongRun(db, instance, run.id);
    db.run("INSERT INTO long_runs (instance_id, id, paused_at, counts_from, check_at, is_stuck, has_ended, stop, "
           "stopped_by, outcome) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
           {instance, run.id, run.pausedAt, run.countsFrom, run.checkAt, run.isStuck, run.hasEnded, run.stop,
            run.stoppedBy, run.outcome});
}

void saveStop(Db& db, qint64 instance, const LongRun& run)
{
    db.run("UPDATE long_runs SET stop = ?, stopped_by = ?, outcome = ? WHERE instance_id = ? AND id = ?",
           {run.stop, run.stoppedBy, run.outcome, instance, run.id});
}

void forgetLongRun(Db& db, qint64 instance, qint64 id)
{
    db.run("DELETE FROM long_runs WHERE instance_id = ? AND id = ?", {instance, id});
}

bool isUnreadSuccess(Db& db, qint64 instance, qint64 id)
{
    return db.integer("SELECT 1 FROM executions e JOIN workflows w ON w.id = e.workflow_id WHERE e.instance_id = ? "
                      "AND e.id = ? AND e.status = 'success' AND e.reading = 0 AND e.is_pruned = 0 "
                      "AND w.reads_successes = 1",
                      {instance, id}) != 0;
}

std::vector<GoingRun> goingRuns(Db& db, qint64 instance, domain::RunStatus status)
{
    return db.list("SELECT e.id, w.id, w.n8n_id, e.started_at FROM executions e "
                   "JOIN workflows w ON w.id = e.workflow_id WHERE e.instance_id = ? "
                   "AND e.id IN (SELECT id FROM watched WHERE instance_id = ?) AND e.status = ? "
                   "AND e.mode <> 'manual' AND e.started_at > 0 AND w.is_drill = 0 ORDER BY e.id",
                   {instance, instance, status}, [](Row& row) {
                       return GoingRun{row.integer(), row.integer(), row.text(), row.integer()};
                   });
}

} // namespace belay::store
