#include "models/store/redelivery.h"

#include "models/domain/workflows/deliveries.h"
#include "models/store/executions.h"
#include "models/store/replays.h"
#include "models/store/runkeys.h"

#include <map>

namespace belay::store {
namespace {

using namespace domain;

/// Keeps the check quick where a field was picked that is the same in every run.
constexpr int maxRunsWithOneKey = 100;
constexpr qsizetype maxRunsNamed = 3;

// A cross join keeps SQLite to the order in which the tables are written.
constexpr char ownKeys[] = "FROM executions o CROSS JOIN run_keys own %1 WHERE o.case_id = ? AND o.case_id > 0 "
                           "AND own.execution_id = o.id AND own.workflow_id = o.workflow_id AND o.workflow_id = ? "
                           "AND own.hash <> '' ";

Check safe(Check::Note note, const QString& detail)
{
    return {redeliveryTitle, Safety::Safe, detail, note};
}

bool hasOwnKey(Db& db, const CaseRow& row)
{
    static const QString sql = "SELECT 1 " + QString(ownKeys).arg("") + "LIMIT 1";
    return db.integer(sql, {row.key, row.workflowKey}) != 0;
}

std::vector<qint64> runsWithSameKey(Db& db, const CaseRow& row)
{
    static const QString sql =
        "SELECT DISTINCT e.id " + QString(ownKeys).arg("CROSS JOIN run_keys k CROSS JOIN executions e") +
        "AND k.workflow_id = own.workflow_id AND k.hash = own.hash AND e.instance_id = o.instance_id "
        "AND e.id = k.execution_id AND e.case_id <> o.case_id LIMIT ?";
    return db.list(sql, {row.key, row.workflowKey, maxRunsWithOneKey + 1}, &Row::integer);
}

Delivery deliveryOf(Db& db, const KnownRun& known)
{
    if (known.caseKey == 0)
        return {.execution = known.run.id, .attempts = {{.run = known.run, .isPruned = known.isPruned}}};
    const CaseRow other = caseRow(db, known.caseKey);
    Delivery delivery{other.id.execution, other.state, attemptsOf(db, other.key)};
    using enum ReplayStatus;
    for (const ReplayStatus status :
         db.list("SELECT status FROM replays WHERE case_id = ?", {other.key}, &Row::named<ReplayStatus>)) {
        delivery.hasSucceededReplay |= status == Succeeded;
        delivery.hasSentReplay |= status == Sent || status == Running || status == Unknown || status == Abandoned;
    }
    return delivery;
}

/// For runs that have the case's key; nothing where none of them matters.
std::optional<Check> checkDeliveries(Db& db, const CaseRow& row, const std::vector<qint64>& runs)
{
    if (runs.empty())
        return std::nullopt;
    if (runs.size() > maxRunsWithOneKey) {
        return Check{redeliveryTitle, Safety::Risky,
                     QString("More than %1 other runs have the same business key. Check that the key names one piece "
                             "of work.")
                         .arg(maxRunsWithOneKey)};
    }
    std::map<qint64, Delivery> deliveries;
    for (const qint64 id : runs) {
        Delivery delivery = deliveryOf(db, knownRun(db, row.instanceKey, id).value_or(KnownRun()));
        deliveries.try_emplace(delivery.execution, std::move(delivery));
    }
    const Attempts attempts = attemptsOf(db, row.key);
    const Attempt* latest = latestFailure(attempts);
    const Outline own = latest ? latest->failure->outline : Outline();
    QStringList reasons;
    for (const auto& entry : deliveries)
        reasons << whyRepeats(entry.second, own);
    reasons.removeAll(QString());
    if (!reasons.isEmpty())
        return Check{redeliveryTitle, Safety::Risky, reasons.mid(0, maxRunsNamed).join(' ')};

    for (const auto& [execution, delivery] : deliveries) {
        if (delivery.state && isOpen(*delivery.state)) {
            return safe(Check::Note::Caution,
                        QString("Execution %1 has the same business key, and failed too. Once one of them is "
                                "replayed, a replay of the other is risky.")
                            .arg(execution));
        }
    }
    return std::nullopt;
}

Check checkWithoutOwnKey(Db& db, const CaseRow& row, const BusinessKey& key)
{
    const bool isRead = db.integer("SELECT 1 FROM executions WHERE instance_id = ? AND id = ? AND key_read_as = status",
                                   {row.instanceKey, row.id.execution}) != 0;
    if (!isRead)
        return safe(Check::Note::Idle, "Belay has not read this run's business key. It does so before a replay.");
    return safe(Check::Note::Caution, "This run has no value for the business key, " + key.toString() +
                                          ", so Belay cannot tell whether the caller has sent it again.");
}

/// Why finding no other run with the key proves less than it seems; empty if nothing is in doubt.
QString doubtAbout(Db& db, const CaseRow& row, const WorkflowRow& workflow)
{
    if (!workflow.savesSuccesses)
        return "n8n does not save this workflow's successes, so a second delivery that succeeded would not show here.";
    const qint64 unreadable =
        db.integer("SELECT execution_id FROM run_keys WHERE workflow_id = ? AND hash = '' AND execution_id > ? "
                   "ORDER BY execution_id LIMIT 1",
                   {workflow.key, row.id.execution});
    if (unreadable != 0)
        return QString("Execution %1 could not be read, so its business key is not known.").arg(unreadable);
    const qint64 keyless = db.integer(
        "SELECT 1 FROM watched x CROSS JOIN executions e WHERE x.instance_id = ? AND e.instance_id = x.instance_id "
        "AND e.id = x.id AND e.workflow_id = ? AND e.case_id <> ? AND NOT EXISTS "
        "(SELECT 1 FROM run_keys k WHERE k.execution_id = e.id AND k.workflow_id = e.workflow_id) LIMIT 1",
        {row.instanceKey, workflow.key, row.key});
    if (keyless != 0)
        return "A run of this workflow has not ended, and its business key is not known yet.";
    if (!runsWithUnreadKey(db, workflow.key, 1).empty())
        return "Belay has yet to read the business keys of some runs. It does so before a replay.";
    return {};
}

} // namespace

Check redeliveryCheck(Db& db, const CaseRow& row)
{
    const WorkflowRow workflow = store::workflow(db, row.workflowKey);
    if (!workflow.businessKey.isSet()) {
        return safe(Check::Note::Idle,
                    "The workflow has no business key, so Belay cannot tell whether the caller has sent this again.");
    }
    if (!hasOwnKey(db, row))
        return checkWithoutOwnKey(db, row, workflow.businessKey);
    if (const std::optional<Check> check = checkDeliveries(db, row, runsWithSameKey(db, row)))
        return *check;
    if (const QString doubt = doubtAbout(db, row, workflow); !doubt.isEmpty())
        return safe(Check::Note::Caution, doubt);
    return safe(Check::Note::Passed, "No other run with the same " + workflow.businessKey.toString() +
                                         " has done this work or is doing it.");
}

} // namespace belay::store
