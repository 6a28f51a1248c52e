#pragma once

#include "models/store/db.h"

namespace belay::store {

/// The name is also the action in the audit log.
enum class ChangeKind { GateAdd, GateRemove, PolicyApply, PolicyUndo };
domain::Names namesOf(ChangeKind);

enum class ChangeStatus {
    Queued,
    /// The intent is committed: the workflow may have been saved.
    Sent,
    Done,
    /// A guard stopped it before anything was written.
    HeldBack,
    Failed,
};
domain::Names namesOf(ChangeStatus);

/// A lasting change to a workflow, whose diff a person has confirmed. It holds none of the workflow's content: the
/// engine builds the change again from the fields up to `adjustments`, and `workflowVersion` makes sure that it is the
/// same.
struct WorkflowChange {
    qint64 key = 0;
    qint64 instanceKey = 0;
    qint64 workflowKey = 0;
    ChangeKind kind = ChangeKind::GateAdd;
    /// A place among the draft's sorted node names: a name itself could need redacting.
    int node = 0;
    /// For a new gate, its minutes.
    qint64 amount = 0;
    /// For the policy: `n8n::Adjustments` as text.
    QString adjustments;
    /// `CurrentWorkflow::version` as the diff was shown.
    QString workflowVersion;
    qint64 requestedAt = 0;

    ChangeStatus status = ChangeStatus::Queued;
    /// From `Sent` on: a digest of the content that was sent, and whether it was to be published.
    QString written;
    bool publishes = false;
    QString outcome;
};

/// Returns its key.
qint64 insertWorkflowChange(Db& db, const WorkflowChange& change);

/// Saves the fields from `status` on, provided that it still has the status `expected`; else throws `Abort`.
void updateWorkflowChange(Db& db, const WorkflowChange& change, ChangeStatus expected, const domain::Redacted& outcome);

WorkflowChange workflowChange(Db& db, qint64 key);

/// The `adjustments` of each time that the policy was applied to the workflow, or may have been; newest first.
QStringList adjustmentsApplied(Db& db, qint64 workflowKey);

/// The keys of those that are queued or sent, oldest first.
std::vector<qint64> openWorkflowChanges(Db& db, qint64 instance);

} // namespace belay::store
