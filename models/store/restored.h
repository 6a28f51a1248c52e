#pragma once

#include "models/domain/verdict/verdict.h"
#include "models/store/cases.h"

#include <map>

// What a restored database knows of the time between its backup and its restore.
namespace belay::store {

struct LostTime {
    /// A temporary copy of a workflow, whose runs n8n does not link to the run that they replay.
    struct Copy {
        QString instance;
        QString workflowId;
        qint64 execution = 0;
        QString mode;
    };

    /// By case name: whether the replay succeeded.
    std::map<QString, bool> replays;
    std::vector<Copy> copies;
    /// No log tells what was replayed before this time; 0 where one does.
    qint64 unloggedUntil = 0;
};

/// What the database that is about to be replaced has done since `backup` was made.
LostTime timeLostSince(Db& replaced, Db& backup);

/// In the restored database.
void saveRestore(Db& db, const LostTime& lost);

/// 0 where it has never been restored.
qint64 restoredAt(Db& db);

/// Makes the verdict stricter where a replay was made in the lost time, or may have been.
domain::Verdict withLostTime(Db& db, const CaseRow& row, domain::Verdict verdict);

/// Removed ones too.
std::vector<qint64> allInstanceKeys(Db& db);
std::vector<qint64> scheduledCases(Db& db);
std::vector<qint64> unfinishedBatches(Db& db);

/// Gives up the Stops, drills and messages that wait.
void withdrawQueuedErrands(Db& db, const domain::Redacted& why);

} // namespace belay::store
