#include "models/store/workflows.h"

namespace belay::store {
namespace {

constexpr char selectWorkflows[] =
    "SELECT w.id, i.name, w.n8n_id, w.name, w.tier FROM workflows w JOIN instances i ON i.id = w.instance_id ";

WorkflowRow readWorkflow(Row& row)
{
    return {row.integer(), row.text(), row.text(), row.text(), row.named<domain::Tier>()};
}

} // namespace

std::vector<WorkflowRow> workflows(Db& db)
{
    return db.list(QString(selectWorkflows) + "ORDER BY LOWER(w.name), i.name, w.n8n_id", {}, readWorkflow);
}

WorkflowRow workflow(Db& db, qint64 key)
{
    return db.first(QString(selectWorkflows) + "WHERE w.id = ?", {key}, readWorkflow).value_or(WorkflowRow());
}

bool hasRuns(Db& db, qint64 instance, const QString& id)
{
    return db.integer("SELECT 1 FROM executions WHERE workflow_id = "
                      "(SELECT id FROM workflows WHERE instance_id = ? AND n8n_id = ?) LIMIT 1",
                      {instance, id}) != 0;
}

qint64 workflowKey(Db& db, qint64 instance, const QString& id)
{
    const qint64 known = db.integer("SELECT id FROM workflows WHERE instance_id = ? AND n8n_id = ?", {instance, id});
    return known != 0
               ? known
               : db.integer("INSERT INTO workflows (instance_id, n8n_id) VALUES (?, ?) RETURNING id", {instance, id});
}

void nameWorkflow(Db& db, qint64 key, const domain::Redacted& name, qint64 execution)
{
    if (!name.text().isEmpty()) {
        db.run("UPDATE workflows SET name = ?, named_by_execution = ? WHERE id = ? AND named_by_execution <= ?",
               {name, execution, key, execution});
    }
}

void saveTier(Db& db, qint64 key, domain::Tier tier)
{
    db.run("UPDATE workflows SET tier = ?, tier_since = ? WHERE id = ?", {tier, db.now(), key});
}

} // namespace belay::store
