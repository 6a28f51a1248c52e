#include "models/store/resets.h"

#include "models/domain/cases/lostruns.h"
#include "models/store/flags.h"

namespace belay::store {
namespace {

using domain::lostRunsStep;

constexpr char rowsOfInstance[] = "instance_id = %1";
constexpr char rowsOfItsWorkflows[] = "workflow_id IN (SELECT id FROM workflows WHERE instance_id = %1)";
constexpr char rowsOfItsCases[] = "case_id IN (SELECT id FROM cases WHERE instance_id = %1)";

/// A column that holds ids of runs.
struct RunColumn {
    const char* table;
    const char* name;
    const char* scope = rowsOfInstance;
};

constexpr RunColumn columnsThatFollow[] = {
    {"executions", "retry_of"},
    {"failures", "id"},
    {"failures", "parent_id"},
    {"failures", "child_id"},
    {"evidence", "id"},
    {"cases", "execution_id"},
    {"gates", "execution_id"},
    {"flags", "execution_id"},
    {"long_runs", "id"},
    {"log_rows", "execution_id"},
    {"run_usage", "execution_id"},
    {"usage_carried", "execution_id"},
    {"workflows", "copy_of_execution"},
    {"run_keys", "execution_id", rowsOfItsWorkflows},
    {"replays", "execution_id", rowsOfItsCases},
    {"replays", "highest_known", rowsOfItsCases},
};

/// These mark how far Belay has come, and would stand above every new run.
constexpr RunColumn columnsThatGoBack[] = {
    {"workflows", "named_by_execution"},
    {"guards", "judged_up_to", rowsOfItsWorkflows},
    {"breakers", "last_failure", rowsOfItsWorkflows},
};

constexpr RunColumn columnsOfNoMoreUse[] = {
    {"watched", "id"},
    {"waits", "id"},
    {"item_flows", "execution_id", rowsOfItsWorkflows},
    {"guarded_runs", "execution_id",
     "guard_id IN (SELECT g.id FROM guards g JOIN workflows w ON w.id = g.workflow_id WHERE w.instance_id = %1)"},
};

QString scopeOf(const RunColumn& column, qint64 instance)
{
    return QString(column.scope).arg(instance);
}

void moveReferences(Db& db, qint64 instance, qint64 first, qint64 reset)
{
    const QString offset = QString::number(reset * lostRunsStep);
    const QString moved = QString("FROM executions WHERE instance_id = %1 AND id > %2").arg(instance).arg(offset);
    const auto whereMoved = [&](const RunColumn& column) {
        return QString(" WHERE %1 AND %2 + %3 IN (SELECT id %4)")
            .arg(scopeOf(column, instance), column.name, offset, moved);
    };
    for (const RunColumn& column : columnsThatFollow)
        db.run(QString("UPDATE %1 SET %2 = %2 + %3").arg(column.table, column.name, offset) + whereMoved(column));
    for (const RunColumn& column : columnsOfNoMoreUse)
        db.run(QString("DELETE FROM ") + column.table + whereMoved(column));
    for (const RunColumn& column : columnsThatGoBack) {
        db.run(QString("UPDATE %1 SET %2 = ? WHERE %3 AND %2 >= ?")
                   .arg(column.table, column.name, scopeOf(column, instance)),
               {first - 1, first});
    }

    const QString suffix = '~' + QString::number(reset);
    const QString prefix =
        db.first("SELECT name || '/' FROM instances WHERE id = ?", {instance}, &Row::text).value_or("");
    for (const char* table : {"alerts", "traces", "drill_checks"}) {
        db.run(QString(
                   "UPDATE %1 SET case_name = case_name || ? WHERE case_name IN (SELECT ? || CAST(id - %2 AS TEXT) %3)")
                   .arg(table, offset, moved),
               {suffix, prefix});
    }
    // A flag that is about one run ends in its id.
    db.run(QString("UPDATE flags SET subject = subject || ? WHERE instance_id = ? AND execution_id > %1 ").arg(offset) +
               "AND subject LIKE '% ' || CAST(execution_id - " + offset + " AS TEXT)",
           {suffix, instance});
}

} // namespace

qint64 lastEndedRun(Db& db, qint64 instance)
{
    return db.integer("SELECT id FROM executions WHERE instance_id = ? AND id > 0 AND id < ? AND started_at > 0 "
                      "AND stopped_at > 0 AND status IN ('success', 'error', 'crashed', 'canceled') "
                      "AND mode NOT IN ('', ?) ORDER BY id DESC LIMIT 1",
                      {instance, lostRunsStep, QString(flagMode)});
}

std::vector<qint64> awaitedRunsFrom(Db& db, qint64 instance, qint64 first)
{
    return db.list("SELECT e.id FROM executions e JOIN cases c ON c.id = e.case_id WHERE e.instance_id = ? "
                   "AND e.id >= ? AND e.id < ? AND e.is_pruned = 0 AND (e.status IN ('new', 'running', 'waiting') "
                   "OR c.state IN ('replaying', 'awaiting_approval'))",
                   {instance, first, lostRunsStep}, &Row::integer);
}

LostRuns setRunsAside(Db& db, qint64 instance, qint64 first, const std::set<qint64>& kept)
{
    LostRuns lost{1 + db.integer("SELECT COUNT(*) FROM resets WHERE instance_id = ?", {instance})};
    const auto moveBetween = [&](qint64 from, qint64 below) {
        lost.count += db.run("UPDATE executions SET id = id + ?, is_pruned = 1, key_read_as = status "
                             "WHERE instance_id = ? AND id >= ? AND id < ?",
                             {lost.reset * lostRunsStep, instance, from, below});
    };
    qint64 from = first;
    for (auto id = kept.lower_bound(first); id != kept.end(); from = *id++ + 1)
        moveBetween(from, *id);
    moveBetween(from, lostRunsStep);

    moveReferences(db, instance, first, lost.reset);
    db.run("UPDATE long_runs SET has_ended = 1 WHERE instance_id = ? AND id > ?", {instance, lostRunsStep});
    db.run("DELETE FROM run_keys WHERE hash = '' AND execution_id > ?", {lostRunsStep});
    db.run("INSERT INTO resets (instance_id, number, audit_seq) VALUES (?, ?, ?)",
           {instance, lost.reset, revision(db) + 1});
    return lost;
}

RunInLog::RunInLog(Db& db, qint64 instance, const domain::RunId& id)
    : m_name(id.toString()), m_firstName(domain::RunId{id.instance, id.execution % lostRunsStep}.toString())
{
    const qint64 lostIn = id.execution / lostRunsStep;
    db.each("SELECT r.number, r.audit_seq FROM resets r WHERE r.instance_id = ? AND EXISTS (SELECT 1 FROM executions e "
            "WHERE e.instance_id = r.instance_id AND e.id = ? + r.number * CAST(? AS BIGINT)) ORDER BY r.number",
            {instance, id.execution % lostRunsStep, lostRunsStep}, [&](Row& row) {
                const qint64 reset = row.integer();
                if (reset == lostIn)
                    m_before = row.integer();
                else if (lostIn == 0 || reset < lostIn)
                    m_after = row.integer();
            });
}

QStringList RunInLog::names() const
{
    return m_name == m_firstName ? QStringList{m_name} : QStringList{m_name, m_firstName};
}

bool RunInLog::isMeantBy(const QString& caseName, qint64 seq) const
{
    return caseName == m_firstName ? seq > m_after && seq < m_before : caseName == m_name;
}

} // namespace belay::store
