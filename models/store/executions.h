#pragma once

#include "models/domain/cases/attempt.h"
#include "models/domain/runs/reading.h"
#include "models/store/compression.h"
#include "models/store/db.h"

namespace belay::store {

/// What the database knows of an execution.
struct KnownRun {
    domain::RunSummary run;
    qint64 caseKey = 0;
    bool isSubRun = false;
    bool isPruned = false;
};

std::optional<KnownRun> knownRun(Db& db, qint64 instance, qint64 id);

/// What the runs of a temporary copy of a workflow are.
struct CopyOrigin {
    /// The attempt that they follow; 0 for a workflow that is no copy.
    qint64 execution = 0;
    QString mode;
};
CopyOrigin copyOrigin(Db& db, qint64 workflowKey);
void saveCopyOrigin(Db& db, qint64 workflowKey, const CopyOrigin& origin);

/// Adds the run or updates it, and leaves its case as it is.
void saveRun(Db& db, qint64 instance, qint64 workflowKey, const domain::RunSummary& run);
void joinCase(Db& db, qint64 instance, qint64 id, qint64 caseKey, bool isSubRun);
/// The retries of `id` that have no case, because they came before it failed.
std::vector<qint64> looseRetriesOf(Db& db, qint64 instance, qint64 id);
void savePruned(Db& db, qint64 instance, qint64 id, bool isPruned);

/// A reading of a failed run, ready to be saved.
struct FailureRecord {
    FailureRecord(domain::RunReading reading, const domain::Execution& execution);

    Packed outline;
    Packed data;
    /// Without its outline and data.
    domain::RunReading rest;
    qint64 parentId;
    qint64 childId;
    /// When the failed node started. A sub-workflow that started earlier was called by another.
    qint64 calledAt = 0;
};

/// Replaces an earlier reading.
void saveFailure(Db& db, qint64 instance, qint64 id, const FailureRecord& record);

/// The pairs of a failed run and a failed sub-workflow run that made it fail, of which `id` is one.
struct FailedCall {
    qint64 parentCase = 0;
    qint64 childCase = 0;
    qint64 child = 0;
};
std::vector<FailedCall> failedCalls(Db& db, qint64 instance, qint64 id);

domain::Attempts attemptsOf(Db& db, qint64 caseKey);

/// The ids from `lowest` to `highest` with that status that belong to an open case and that n8n is thought to hold.
std::vector<qint64> heldRunsOfOpenCases(Db& db, qint64 instance, domain::RunStatus status, qint64 lowest,
                                        qint64 highest);

/// Ids to ask n8n for again, highest first.
std::vector<qint64> watchedRuns(Db& db, qint64 instance);
void watchRun(Db& db, qint64 instance, qint64 id);
void unwatchRun(Db& db, qint64 instance, qint64 id);

} // namespace belay::store
