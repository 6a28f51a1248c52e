#include "models/store/gates.h"

#include "models/domain/gates/waitreading.h"
#include "models/store/compression.h"

#include <nlohmann/json.hpp>

namespace belay::store {
namespace {

using namespace domain;

constexpr char headline[] = "Approval gate before ";

std::vector<Gate> gatesWhere(Db& db, const char* condition, const Values& values)
{
    return db.list(
        QString("SELECT g.id, e.case_id, g.instance_id, g.execution_id, g.node, g.turn, g.summary, g.digest, "
                "g.since, g.deadline, g.status, g.changed_at, g.approves, g.decided_by, g.outcome "
                "FROM executions e JOIN gates g ON g.instance_id = e.instance_id AND g.execution_id = e.id "
                "WHERE %1 ORDER BY g.id")
            .arg(condition),
        values, [](Row& row) {
            return Gate{row.integer(),
                        row.integer(),
                        row.integer(),
                        row.integer(),
                        row.text(),
                        row.count(),
                        row.text(),
                        row.text(),
                        row.integer(),
                        row.integer(),
                        row.named<GateStatus>(),
                        row.integer(),
                        row.flag(),
                        row.text(),
                        row.text()};
        });
}

} // namespace

Names namesOf(GateStatus)
{
    static constexpr const char* names[] = {"waiting", "queued",   "sent",        "unknown", "accepted",
                                            "passed",  "rejected", "undelivered", "expired", "abandoned"};
    return names;
}

bool hasEnded(GateStatus status)
{
    return status >= GateStatus::Passed;
}

bool isGateCase(const CaseRow& row)
{
    return row.errorClass == ErrorClass::Unknown && row.message.startsWith(headline);
}

void saveGateHeadline(Db& db, const CaseRow& row, const WaitReading& reading)
{
    const Values cause = {row.workflowKey, reading.gate->action.text().left(200), ErrorClass::Unknown,
                          QString(headline)};
    const qint64 causeKey =
        db.integer("INSERT INTO causes (workflow_id, failed_node, class, pattern) VALUES (?, ?, ?, ?) "
                   "ON CONFLICT (workflow_id, failed_node, class, pattern) DO UPDATE SET pattern = excluded.pattern "
                   "RETURNING id",
                   cause);
    db.run("UPDATE cases SET failed_node = ?, message = ?, cause_id = ? WHERE id = ?",
           {reading.gate->action, headline + reading.gate->summary.text(), causeKey, row.key});
}

void saveGate(Db& db, qint64 instance, const RunSummary& run, const WaitReading& reading)
{
    const GateReading& gate = *reading.gate;
    db.run("INSERT INTO gates (instance_id, execution_id, node, turn, summary, digest, since, deadline, status, "
           "changed_at, request) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
           "ON CONFLICT (instance_id, execution_id, node, turn) DO UPDATE SET summary = excluded.summary, "
           "digest = excluded.digest, since = excluded.since, deadline = excluded.deadline, request = excluded.request",
           {instance, run.id, reading.node, gate.turn, gate.summary, gate.digest, run.stoppedAt, reading.deadline,
            GateStatus::Waiting, db.now(), Packed(gate.request).bytes()});
}

void updateGate(Db& db, const Gate& gate, GateStatus expected, const Redacted& outcome)
{
    const int changed = db.run(
        "UPDATE gates SET status = ?, has_ended = ?, changed_at = ?, approves = ?, decided_by = ?, outcome = ? "
        "WHERE id = ? AND status = ?",
        {gate.status, hasEnded(gate.status), db.now(), gate.approves, gate.decidedBy, outcome, gate.key, expected});
    if (changed != 1)
        throw Abort{{Error::Code::HeldBack, "The gate has changed in the meantime."}};
}

Gate gate(Db& db, qint64 key)
{
    return gatesWhere(db, "g.id = ?", {key}).at(0);
}

std::vector<Gate> gatesOfRun(Db& db, qint64 instance, qint64 execution)
{
    return gatesWhere(db, "e.instance_id = ? AND e.id = ?", {instance, execution});
}

std::vector<Gate> gatesOfCase(Db& db, qint64 caseKey)
{
    return gatesWhere(db, "e.case_id = ? AND e.case_id > 0", {caseKey});
}

std::optional<Gate> currentGate(Db& db, qint64 caseKey)
{
    const std::vector<Gate> open = gatesWhere(db, "e.case_id = ? AND e.case_id > 0 AND g.has_ended = 0", {caseKey});
    if (open.empty())
        return std::nullopt;
    return std::ranges::min(open, {}, [](const Gate& each) { return each.status == GateStatus::Waiting; });
}

std::shared_ptr<const Json> gateRequest(Db& db, qint64 key)
{
    const auto bytes = db.first("SELECT request FROM gates WHERE id = ? AND LENGTH(request) > 0", {key}, &Row::bytes);
    return std::make_shared<const Json>(bytes ? unpack(*bytes) : Json());
}

std::vector<qint64> dueGates(Db& db, qint64 instance)
{
    return db.list("SELECT id FROM gates WHERE has_ended = 0 AND instance_id = ? AND status IN (?, ?) UNION ALL "
                   "SELECT id FROM gates WHERE has_ended = 0 AND instance_id = ? AND status = ? "
                   "AND deadline BETWEEN 1 AND ?",
                   {instance, GateStatus::Queued, GateStatus::Sent, instance, GateStatus::Waiting, db.now()},
                   &Row::integer);
}

std::vector<qint64> runsAtGates(Db& db, qint64 instance)
{
    // Sorted here, because ORDER BY would make the database walk the gates that have ended too.
    auto ids =
        db.list("SELECT execution_id FROM gates WHERE has_ended = 0 AND instance_id = ?", {instance}, &Row::integer);
    std::ranges::sort(ids);
    return ids;
}

GateKey gateKey(Db& db, qint64 instance)
{
    const auto read = [](Row& row) { return GateKey{row.text(), row.text(), row.flag(), row.text()}; };
    return db
        .first("SELECT secret_reference, credential_id, is_wanted, error FROM gate_keys WHERE instance_id = ?",
               {instance}, read)
        .value_or(GateKey());
}

void saveGateKey(Db& db, qint64 instance, const GateKey& key)
{
    db.run("DELETE FROM gate_keys WHERE instance_id = ?", {instance});
    db.run("INSERT INTO gate_keys (instance_id, secret_reference, credential_id, is_wanted, error) "
           "VALUES (?, ?, ?, ?, ?)",
           {instance, key.secretReference, key.credentialId, key.isWanted, key.error});
}

} // namespace belay::store
