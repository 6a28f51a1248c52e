#pragma once

#include "models/store/replays.h"

#include <set>

// A batch is one bulk replay: a fixed list of cases, which the engine works off cause by cause.
namespace belay::store {

enum class BatchStatus {
    Running,
    /// Nothing more can go by itself, and cases are left.
    Stopped,
    Cancelled,
    Done,
};
domain::Names namesOf(BatchStatus);

struct Batch {
    qint64 key = 0;
    QString requestedBy;
    qint64 requestedAt = 0;
    /// Who started or last resumed it. The replays are theirs.
    QString runBy;
    QString reason;
    /// Its edit is erased when the batch ends; `hasEdit` stays.
    domain::ReplayChoice choice;
    bool hasEdit = false;
    /// Replays a minute; 0 for as fast as n8n answers.
    int pace = 0;
    BatchStatus status = BatchStatus::Running;
    qint64 changedAt = 0;
    /// The pace allows no replay before then.
    qint64 nextAt = 0;

    bool hasLostEdit() const { return hasEdit && choice.edit.empty(); }
};

enum class CausePhase {
    /// Its next case goes as a trial.
    Untried,
    OnTrial,
    Going,
    Stopped,
    /// None of its cases waits.
    Spent,
};
domain::Names namesOf(CausePhase);

struct BatchCause {
    qint64 batchKey = 0;
    qint64 causeKey = 0;
    qint64 instanceKey = 0;
    CausePhase phase = CausePhase::Untried;
    /// A bit for each of its latest replays, set where that did not succeed.
    int recent = 0;
    /// How many did not reach n8n since the last replay of its instance that did.
    int unsent = 0;
    /// Of the current workflow, as its trial ran it.
    QString workflowVersion;
    QString whyStopped;
    /// When an engine last looked after it.
    qint64 seenAt = 0;
};

enum class ItemStatus {
    Waiting,
    UnderWay,
    Succeeded,
    Failed,
    Unknown,
    /// Provably so. It waits again when the batch is resumed.
    NotSent,
    /// It became a request for approval.
    ApprovalRequested,
    /// It had changed, or a guard held it back.
    LeftOut,
};
domain::Names namesOf(ItemStatus);

struct BatchItem {
    qint64 caseKey = 0;
    /// It is replayed only while the case has this version.
    qint64 caseVersion = 0;
    qint64 causeKey = 0;
    qint64 instanceKey = 0;
    qint64 batchKey = 0;
    ItemStatus status = ItemStatus::Waiting;
    qint64 replayKey = 0;
    QString outcome;
};

/// An item that is under way, and how its replay stands.
struct Flight {
    BatchItem item;
    /// The case has joined another, and its replay is gone.
    bool isGone = false;
    ReplayStatus status = ReplayStatus::Abandoned;
    qint64 changedAt = 0;
    /// Its run waits in n8n, as at a Wait node. That can take days.
    bool isParked = false;
};

/// They go in the order of `items`, cause by cause. Returns the batch's key.
qint64 insertBatch(Db& db, const Batch& batch, const domain::Redacted& reason, std::span<const BatchItem> items);
/// Throws `Abort` where there is none.
Batch batch(Db& db, qint64 key);
/// Saves `runBy`, the edit, the pace and the status.
void saveBatch(Db& db, const Batch& batch);
void saveNextTurn(Db& db, qint64 batchKey, qint64 at);

/// Those that run, have a replay under way, or have been stopped with an edit since before `stoppedBefore`.
std::vector<qint64> batchesToTend(Db& db, qint64 stoppedBefore);
/// Those that run or are stopped first, then the newest. Of the others, only those that ended after `endedAfter`.
std::vector<qint64> batchKeys(Db& db, qint64 endedAfter);
/// The cases that wait for their turn in a running batch.
std::set<qint64> casesInRunningBatches(Db& db);

BatchCause batchCause(Db& db, qint64 batchKey, qint64 causeKey);
/// In their order. An `instance` of 0 means any that has not been removed, and a `limit` of 0 gives all.
std::vector<BatchCause> batchCauses(Db& db, qint64 batchKey, CausePhase phase, qint64 instance, int limit);
/// Leaves `whyStopped` and `seenAt` as they are.
void saveCause(Db& db, const BatchCause& cause);
/// Stops the causes that are not stopped or spent: all of the instance, or one. Returns how many.
int stopCauses(Db& db, qint64 batchKey, qint64 instance, qint64 causeKey, const domain::Redacted& why);
void saveCausesSeen(Db& db, qint64 batchKey, qint64 instance);
int unsentCount(Db& db, qint64 batchKey, qint64 instance);
void clearUnsent(Db& db, qint64 batchKey, qint64 instance);

/// The first that waits.
std::optional<BatchItem> nextItem(Db& db, qint64 batchKey, qint64 causeKey);
std::vector<BatchItem> batchItems(Db& db, qint64 batchKey, ItemStatus status);
std::vector<Flight> batchFlights(Db& db, qint64 batchKey);
/// Whether a resumption would have anything to send.
bool hasItemsLeft(Db& db, qint64 batchKey);
/// Saves version, status and replay. False where it no longer has the status `expected`.
bool updateItem(Db& db, const BatchItem& item, ItemStatus expected, const domain::Redacted& outcome);

/// What was not sent waits again, behind the rest, and each cause that has cases left starts over with a trial.
void rewindBatch(Db& db, qint64 batchKey);

/// All its items, for showing: one whose outcome was unknown has that of its run, once the sync has found it.
std::vector<BatchItem> shownItems(Db& db, qint64 batchKey);
/// How many of those have each status.
std::map<ItemStatus, int> itemCounts(Db& db, qint64 batchKey);
/// "Orders › Send"
QString causeTitle(Db& db, qint64 causeKey);

} // namespace belay::store
