#pragma once

#include "models/domain/runs/runsummary.h"
#include "models/store/db.h"

namespace belay::store {

/// What the watchdogs keep of a workflow.
struct WatchedWorkflow {
    qint64 key = 0;
    /// `domain::Publication` as text, redacted; empty until Belay has found the workflow listed.
    QString publication;
    /// When Belay first knew that publication.
    qint64 since = 0;
    /// Names of `engine::Watchdog`.
    QStringList turnedOff;
    qint64 longestSilenceMs = 0;
    /// Up to when its runs have been judged.
    qint64 scheduleFrom = 0;
    qint64 silenceFrom = 0;

    bool operator==(const WatchedWorkflow&) const = default;
};

/// The defaults where nothing is stored.
WatchedWorkflow watchedWorkflow(Db& db, qint64 key);
/// Without drills and the copies that replays make.
std::vector<WatchedWorkflow> watchedWorkflows(Db& db, qint64 instance);
void saveWatchedWorkflow(Db& db, const WatchedWorkflow& watched);
bool isTemporaryWorkflow(Db& db, qint64 key);

/// When the instance was added. The watchdogs leave alone what happened before.
qint64 connectedSince(Db& db, qint64 instance);
QString instanceZone(Db& db, qint64 instance);
void saveInstanceZone(Db& db, qint64 instance, const QString& zone);

struct RunStart {
    qint64 id = 0;
    qint64 at = 0;
};

enum class Starts { ByTrigger, InProduction };
bool isAmong(Starts starts, const QString& mode);

/// The workflow's runs that started from `from` to `until`, oldest first.
std::vector<RunStart> startsBetween(Db& db, qint64 workflowKey, Starts starts, qint64 from, qint64 until, int limit);
RunStart latestStart(Db& db, qint64 workflowKey, Starts starts);
/// A few of the instance's newest runs that had ended by `time`.
std::vector<qint64> runsEndedBy(Db& db, qint64 instance, qint64 time);
/// Whether one of the instance's newest runs is a success that was saved by the instance's own setting.
bool hasSavedSuccess(Db& db, qint64 instance);

enum class StopStatus { None, Queued, Sent, Stopped, NotSent, Unknown };
domain::Names namesOf(StopStatus);

/// A run that has been going for longer than its timeout, on purpose or not.
struct LongRun {
    qint64 id = 0;
    /// Changes each time that it waits; 0 where it never has.
    qint64 pausedAt = 0;
    qint64 countsFrom = 0;
    /// When to ask n8n about it again.
    qint64 checkAt = 0;
    /// It has a case.
    bool isStuck = false;
    bool hasEnded = false;
    StopStatus stop = StopStatus::None;
    QString stoppedBy;
    /// The latest news of it, in Belay's own words.
    QString outcome;

    bool isBeingStopped() const { return stop == StopStatus::Queued || stop == StopStatus::Sent; }
};

std::optional<LongRun> longRun(Db& db, qint64 instance, qint64 id);
/// Those that have not ended.
std::vector<LongRun> longRuns(Db& db, qint64 instance);
std::vector<qint64> runsBeingStopped(Db& db, qint64 instance);
/// The case's newest run that was found stuck.
std::optional<LongRun> stuckRunOfCase(Db& db, qint64 caseKey);
void saveLongRun(Db& db, qint64 instance, const LongRun& run);
/// Only what a person's Stop changes.
void saveStop(Db& db, qint64 instance, const LongRun& run);
void forgetLongRun(Db& db, qint64 instance, qint64 id);

/// Whether it succeeded, and has yet to be read for what that may hide.
bool isUnreadSuccess(Db& db, qint64 instance, qint64 id);

struct GoingRun {
    qint64 id = 0;
    qint64 workflowKey = 0;
    QString workflowId;
    qint64 startedAt = 0;
};

/// Of those that the sync watches; without manual test runs and drills.
std::vector<GoingRun> goingRuns(Db& db, qint64 instance, domain::RunStatus status);

} // namespace belay::store
