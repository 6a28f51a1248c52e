#include "models/store/workflowchanges.h"

namespace belay::store {

domain::Names namesOf(ChangeKind)
{
    static constexpr const char* names[] = {"gate_add", "gate_remove", "policy_apply", "policy_undo"};
    return names;
}

domain::Names namesOf(ChangeStatus)
{
    static constexpr const char* names[] = {"queued", "sent", "done", "held_back", "failed"};
    return names;
}

qint64 insertWorkflowChange(Db& db, const WorkflowChange& change)
{
    return db.integer(
        "INSERT INTO workflow_changes (instance_id, workflow_id, kind, node, amount, adjustments, workflow_version, "
        "requested_at, status) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        {change.instanceKey, change.workflowKey, change.kind, change.node, change.amount, change.adjustments,
         change.workflowVersion, db.now(), ChangeStatus::Queued});
}

void updateWorkflowChange(Db& db, const WorkflowChange& change, ChangeStatus expected, const domain::Redacted& outcome)
{
    const int changed = db.run(
        "UPDATE workflow_changes SET status = ?, written = ?, publishes = ?, outcome = ? WHERE id = ? AND status = ?",
        {change.status, change.written, change.publishes, outcome, change.key, expected});
    if (changed != 1)
        throw Abort{{Error::Code::HeldBack, "Another engine has dealt with this change."}};
}

WorkflowChange workflowChange(Db& db, qint64 key)
{
    const auto read = [](Row& row) {
        return WorkflowChange{
            row.integer(), row.integer(), row.integer(), row.named<ChangeKind>(), row.count(),
            row.integer(), row.text(),    row.text(),    row.integer(),           row.named<ChangeStatus>(),
            row.text(),    row.flag(),    row.text()};
    };
    return db
        .first("SELECT id, instance_id, workflow_id, kind, node, amount, adjustments, workflow_version, requested_at, "
               "status, "
               "written, publishes, outcome FROM workflow_changes WHERE id = ?",
               {key}, read)
        .value();
}

QStringList adjustmentsApplied(Db& db, qint64 workflowKey)
{
    QStringList texts;
    db.each("SELECT adjustments FROM workflow_changes WHERE workflow_id = ? AND kind = ? AND status <> ? ORDER BY id "
            "DESC",
            {workflowKey, ChangeKind::PolicyApply, ChangeStatus::HeldBack}, [&](Row& row) { texts << row.text(); });
    return texts;
}

std::vector<qint64> openWorkflowChanges(Db& db, qint64 instance)
{
    return db.list("SELECT id FROM workflow_changes WHERE instance_id = ? AND status IN (?, ?) ORDER BY id",
                   {instance, ChangeStatus::Queued, ChangeStatus::Sent}, &Row::integer);
}

} // namespace belay::store
