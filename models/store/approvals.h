#pragma once

#include "models/store/gates.h"
#include "models/store/replays.h"

// What waits: for a person's approval, or for something else in n8n.
namespace belay::store {

/// A case that awaits approval, of a gate or else of a replay.
struct Approval {
    CaseRow row;
    std::optional<Gate> gate;
    std::optional<Replay> replay;

    QString digest() const { return gate ? gate->digest : replay->digest(); }
    /// In one line.
    QString summary() const;
    qint64 since() const { return gate ? gate->since : replay->requestedAt; }
    /// 0 where there is none.
    qint64 deadline() const { return gate ? gate->deadline : row.dueAt; }
};

/// Nothing where the case awaits none.
std::optional<Approval> approvalOf(Db& db, const CaseRow& row);

/// The nearest deadline first, and then the oldest.
std::vector<Approval> approvals(Db& db);
int approvalCount(Db& db);

/// A run that waits for something other than an approval gate. Belay never resumes or retries it.
struct OtherWait {
    domain::RunId id;
    QString workflowName;
    QString node;
    qint64 since = 0;
    /// When it goes on by itself; else 0.
    qint64 deadline = 0;

    bool operator==(const OtherWait&) const = default;
};

/// The newest `limit`.
std::vector<OtherWait> otherWaits(Db& db, int limit);
int otherWaitCount(Db& db);

void saveWait(Db& db, qint64 instance, const domain::RunSummary& run, const domain::WaitReading& reading);
void forgetWait(Db& db, qint64 instance, qint64 execution);

/// Whether it is known where `run` waits. One that has gone on and waits again has a later `stoppedAt`.
bool isWaitKnown(Db& db, qint64 instance, const domain::RunSummary& run);

} // namespace belay::store
