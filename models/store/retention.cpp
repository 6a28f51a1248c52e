#include "models/store/retention.h"

#include "models/store/settings.h"

namespace belay::store {

int retentionDays(Db& db)
{
    const QString chosen = setting(db, "retention_days");
    return chosen.isEmpty() ? usualRetentionDays : chosen.toInt();
}

void saveRetentionDays(Db& db, int days)
{
    saveSetting(db, "retention_days", QString::number(days));
}

std::vector<qint64> casesPastRetention(Db& db, qint64 closedBefore)
{
    // CROSS JOIN makes SQLite start from the evidence that is left, not from every case that was ever closed.
    return db.list("SELECT DISTINCT c.id FROM (SELECT instance_id, id FROM evidence UNION ALL "
                   "SELECT instance_id, execution_id FROM gates WHERE LENGTH(request) > 0) held "
                   "CROSS JOIN executions e CROSS JOIN cases c WHERE e.instance_id = held.instance_id "
                   "AND e.id = held.id AND c.id = e.case_id AND c.closed_at > 0 AND c.closed_at < ?",
                   {closedBefore}, &Row::integer);
}

bool removeEvidence(Db& db, qint64 caseKey, qint64 closedBefore)
{
    const qint64 instance = db.integer("SELECT instance_id FROM cases WHERE id = ? AND closed_at > 0 AND closed_at < ? "
                                       "AND state IN ('resolved', 'discarded', 'rejected')",
                                       {caseKey, closedBefore});
    if (instance == 0)
        return false;
    const QString ofItsRuns = " IN (SELECT id FROM executions WHERE case_id = ? AND case_id > 0)";
    db.run("DELETE FROM evidence WHERE instance_id = ? AND id" + ofItsRuns, {instance, caseKey});
    db.run("UPDATE gates SET request = ? WHERE instance_id = ? AND execution_id" + ofItsRuns,
           {QByteArray(), instance, caseKey});
    db.run("DELETE FROM case_text WHERE case_id = ?", {caseKey});
    return true;
}

bool hasLostEvidence(Db& db, qint64 instance, qint64 execution)
{
    return db.integer("SELECT 1 FROM failures f WHERE instance_id = ? AND id = ? AND NOT EXISTS "
                      "(SELECT 1 FROM evidence e WHERE e.instance_id = f.instance_id AND e.id = f.id) UNION ALL "
                      "SELECT 1 FROM gates WHERE instance_id = ? AND execution_id = ? AND LENGTH(request) = 0",
                      {instance, execution, instance, execution}) != 0;
}

} // namespace belay::store
