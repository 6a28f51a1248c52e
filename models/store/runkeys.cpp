#include "models/store/runkeys.h"

#include <QUuid>

namespace belay::store {
namespace {

using namespace domain;

/// Whether the run `e` is one whose key an open case of the workflow `w` needs, and that has yet to be read.
constexpr char isUnread[] =
    "e.workflow_id = w.id AND e.key_read_as <> e.status AND e.started_at >= "
    "(SELECT o.started_at - 3 * 86400000 FROM executions o WHERE o.instance_id = w.instance_id AND o.id = "
    "(SELECT MIN(execution_id) FROM cases WHERE workflow_id = w.id "
    "AND state NOT IN ('resolved', 'discarded', 'rejected')))";

} // namespace

void saveBusinessKey(Db& db, qint64 workflowKey, const Redacted& node, const Redacted& pointer)
{
    if (workflow(db, workflowKey).businessKey.isSet()) {
        db.run("DELETE FROM run_keys WHERE workflow_id = ?", {workflowKey});
        db.run("UPDATE executions SET key_read_as = '' WHERE workflow_id = ? AND key_read_as <> ''", {workflowKey});
    }
    db.run("UPDATE workflows SET key_node = ?, key_pointer = ?, key_salt = ? WHERE id = ?",
           {node, pointer, QUuid::createUuid().toString(QUuid::Id128), workflowKey});
}

std::vector<qint64> workflowsWithUnreadKeys(Db& db, qint64 instance)
{
    static const QString sql = QString("SELECT w.id FROM workflows w WHERE w.instance_id = ? AND w.key_node <> '' "
                                       "AND (SELECT 1 FROM executions e WHERE %1 LIMIT 1) = 1")
                                   .arg(isUnread);
    return db.list(sql, {instance}, &Row::integer);
}

std::vector<RunSummary> runsWithUnreadKey(Db& db, qint64 workflowKey, int limit)
{
    static const QString sql = QString("SELECT e.id, e.status FROM workflows w JOIN executions e ON %1 "
                                       "WHERE w.id = ? AND w.key_node <> '' ORDER BY e.started_at DESC LIMIT ?")
                                   .arg(isUnread);
    return db.list(sql, {workflowKey, limit}, [](Row& row) {
        return RunSummary{row.integer(), row.named<RunStatus>()};
    });
}

std::vector<qint64> unfinishedRuns(Db& db, const WorkflowRow& workflow)
{
    return db.list("SELECT x.id FROM watched x CROSS JOIN executions e WHERE x.instance_id = ? "
                   "AND e.instance_id = x.instance_id AND e.id = x.id AND e.workflow_id = ? AND e.status IN (?, ?, ?)",
                   {workflow.instanceKey, workflow.key, RunStatus::New, RunStatus::Running, RunStatus::Waiting},
                   &Row::integer);
}

void saveRunKeys(Db& db, const WorkflowRow& workflow, const std::vector<RunKeys>& runs)
{
    if (store::workflow(db, workflow.key).keySalt != workflow.keySalt)
        return;
    for (const RunKeys& read : runs) {
        db.run("UPDATE executions SET key_read_as = ? WHERE instance_id = ? AND id = ?",
               {read.run.status, workflow.instanceKey, read.run.id});
        db.run("DELETE FROM run_keys WHERE workflow_id = ? AND hash = '' AND execution_id = ?",
               {workflow.key, read.run.id});
        // What was read while it ran stays: a run that is stopped or crashes loses its items.
        for (const QString& hash : read.hashes.value_or(QStringList{""})) {
            db.run("INSERT INTO run_keys (workflow_id, hash, execution_id) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
                   {workflow.key, hash, read.run.id});
        }
    }
}

} // namespace belay::store
