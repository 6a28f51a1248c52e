#pragma once

#include "models/domain/verdict/plan.h"
#include "models/store/db.h"

namespace belay::store {

enum class ReplayStatus {
    AwaitingApproval,
    /// Waits for the engine.
    Queued,
    /// The intent is committed: the request may have left.
    Sent,
    /// Its run is in n8n and has not ended.
    Running,
    /// Sent without a clear answer.
    Unknown,
    Succeeded,
    Failed,
    /// A guard or a person stopped it before it was sent.
    HeldBack,
    /// n8n could not be reached, or refused it.
    NotSent,
    /// A person closed the case while the outcome was open.
    Abandoned,
};
domain::Names namesOf(ReplayStatus);

bool hasEnded(ReplayStatus status);

/// One decision to replay. A case has at most one that has not ended.
struct Replay {
    qint64 key = 0;
    qint64 caseKey = 0;
    /// The attempt that it follows.
    qint64 execution = 0;
    /// Its edit is erased when the replay ends.
    domain::ReplayChoice choice;
    /// `CurrentWorkflow::version` when it was asked for, where a change would void it.
    QString workflowVersion;
    /// As it was shown. Only where n8n was asked before the decision, which in L1 it always is.
    std::optional<domain::Plan> plan;
    bool acceptsRisk = false;
    /// The risks that the person was shown; empty if they accepted any.
    QStringList shownRisks;
    QString reason;
    QString requestedBy;
    qint64 requestedAt = 0;

    ReplayStatus status = ReplayStatus::Queued;
    qint64 changedAt = 0;
    QString approvedBy;
    QString approvedDigest;
    /// The lease's epoch when it was sent, and the case's highest execution id then.
    qint64 epoch = 0;
    qint64 highestKnown = 0;
    /// A sentence on how it stands or ended.
    QString outcome;

    /// What an approval approves.
    QString digest() const;
};

/// The texts of a new replay, in place of those in `Replay`.
struct ReplayTexts {
    domain::Redacted reason;
    /// One a line.
    domain::Redacted shownRisks;
    /// JSON.
    domain::Redacted plan;
};

/// Returns its key.
qint64 insertReplay(Db& db, const Replay& replay, const ReplayTexts& texts);

/// Saves the fields from `status` on, provided that it still has the status `expected`; else throws `Abort`.
void updateReplay(Db& db, const Replay& replay, ReplayStatus expected, const domain::Redacted& outcome);

Replay replay(Db& db, qint64 key);
std::optional<Replay> latestReplay(Db& db, qint64 caseKey);
std::optional<Replay> liveReplay(Db& db, qint64 caseKey);

/// Oldest first.
std::vector<Replay> replaysWithStatus(Db& db, qint64 instance, ReplayStatus status);

} // namespace belay::store
