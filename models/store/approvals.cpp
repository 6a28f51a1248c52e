#include "models/store/approvals.h"

#include "models/domain/gates/waitreading.h"

namespace belay::store {
namespace {

// The condition on the state is that of the index `cases_in_hand`.
constexpr char awaitingCases[] = "FROM cases c JOIN instances i ON i.id = c.instance_id WHERE i.is_removed = 0 "
                                 "AND c.state = 'awaiting_approval' "
                                 "AND c.state NOT IN ('pending_manual', 'resolved', 'discarded')";

} // namespace

QString Approval::summary() const
{
    if (gate)
        return gate->summary;
    return replay->plan ? replay->plan->headline() : QString("Replay execution %1.").arg(replay->execution);
}

std::optional<Approval> approvalOf(Db& db, const CaseRow& row)
{
    if (row.state != domain::CaseState::AwaitingApproval)
        return std::nullopt;
    if (auto gate = currentGate(db, row.key); gate && gate->status == GateStatus::Waiting)
        return Approval{.row = row, .gate = std::move(gate)};
    if (auto replay = liveReplay(db, row.key); replay && replay->status == ReplayStatus::AwaitingApproval)
        return Approval{.row = row, .replay = std::move(replay)};
    return std::nullopt;
}

std::vector<Approval> approvals(Db& db)
{
    std::vector<Approval> found;
    for (const CaseRow& row : caseRows(db, db.list(QString("SELECT c.id ") + awaitingCases, {}, &Row::integer))) {
        if (auto approval = approvalOf(db, row))
            found.push_back(std::move(*approval));
    }
    std::ranges::sort(found, {}, [](const Approval& each) {
        return std::tuple(each.deadline() == 0, each.deadline(), each.since(), each.row.key);
    });
    return found;
}

int approvalCount(Db& db)
{
    return static_cast<int>(db.integer(QString("SELECT COUNT(*) ") + awaitingCases));
}

std::vector<OtherWait> otherWaits(Db& db, int limit)
{
    return db.list(
        "SELECT i.name, t.id, CASE WHEN w.name = '' THEN w.n8n_id ELSE w.name END, t.node, t.since, "
        "t.deadline FROM waits t CROSS JOIN executions e JOIN workflows w ON w.id = e.workflow_id "
        "JOIN instances i ON i.id = e.instance_id WHERE e.instance_id = t.instance_id AND e.id = t.id "
        "AND t.is_gate = 0 AND i.is_removed = 0 ORDER BY t.since DESC, t.id DESC LIMIT ?",
        {limit}, [](Row& row) {
            return OtherWait{{row.text(), row.integer()}, row.text(), row.text(), row.integer(), row.integer()};
        });
}

int otherWaitCount(Db& db)
{
    return static_cast<int>(db.integer("SELECT COUNT(*) FROM waits t JOIN instances i ON i.id = t.instance_id "
                                       "WHERE t.is_gate = 0 AND i.is_removed = 0"));
}

void saveWait(Db& db, qint64 instance, const domain::RunSummary& run, const domain::WaitReading& reading)
{
    forgetWait(db, instance, run.id);
    db.run("INSERT INTO waits (instance_id, id, node, is_gate, since, deadline) VALUES (?, ?, ?, ?, ?, ?)",
           {instance, run.id, reading.node, reading.gate.has_value(), run.stoppedAt, reading.deadline});
}

void forgetWait(Db& db, qint64 instance, qint64 execution)
{
    db.run("DELETE FROM waits WHERE instance_id = ? AND id = ?", {instance, execution});
}

bool isWaitKnown(Db& db, qint64 instance, const domain::RunSummary& run)
{
    return db.integer("SELECT COUNT(*) FROM waits WHERE instance_id = ? AND id = ? AND since = ?",
                      {instance, run.id, run.stoppedAt}) > 0;
}

} // namespace belay::store
