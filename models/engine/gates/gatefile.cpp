#include "models/engine/gates/gatefile.h"

#include "models/engine/sync/intake.h"
#include "models/store/audit.h"

namespace belay::engine {
namespace {

using namespace domain;
using store::Gate;
using store::GateStatus;

void save(store::Db& db, CaseFile& file, Gate gate, GateStatus status, const QString& outcome)
{
    const GateStatus expected = std::exchange(gate.status, status);
    store::updateGate(db, gate, expected, file.redact(outcome));
}

bool isAt(const Gate& gate, const WaitReading& wait)
{
    return wait.gate && wait.node.text() == gate.node && wait.gate->turn == gate.turn;
}

bool hasLeft(const Gate& gate, const Arrival& arrival)
{
    if (arrival.isGone || !arrival.run.isUnfinished())
        return true;
    // Another thread can bring older news, of an earlier wait.
    const bool isOlder = arrival.run.stoppedAt != 0 && arrival.run.stoppedAt < gate.since;
    return arrival.wait && !arrival.wait->node.text().isEmpty() && !isAt(gate, *arrival.wait) && !isOlder;
}

QString whyUnapproved(const Gate& gate, const Arrival& arrival, qint64 now)
{
    if (arrival.isGone)
        return "n8n no longer has the run.";
    if (arrival.run.status == RunStatus::Canceled)
        return "The run was stopped in n8n.";
    if (gate.isOverdue(now))
        return "Nobody approved it in time.";
    return "The run left the gate without a valid approval, and took the other branch.";
}

void leave(store::Db& db, CaseFile& file, const Gate& gate, const Arrival& arrival)
{
    const auto result = std::ranges::find_if(
        arrival.gateResults, [&](const GateResult& each) { return each.node == gate.node && each.turn == gate.turn; });
    const bool isKnown = result != arrival.gateResults.end();
    const bool isDecided = gate.status != GateStatus::Waiting;

    if (isKnown ? result->wasApproved : gate.status == GateStatus::Accepted && gate.approves) {
        if (!isDecided && file.allows(Event::Approve))
            file.apply(Event::Approve, "The run shows a signed approval that this case did not wait for.");
        if (file.allows(Event::ReplayFound))
            file.apply(Event::ReplayFound, "The run shows that the approval arrived.");
        advanceGate(db, file, gate, GateStatus::Passed, "gate_left", "Approved, and the run went on: " + gate.summary);
    } else if (isDecided && !gate.approves) {
        advanceGate(db, file, gate, GateStatus::Rejected, "gate_left", "Rejected, and the action did not run.");
    } else if (isKnown || gate.status < GateStatus::Sent) {
        advanceGate(db, file, gate, GateStatus::Expired, Event::GateExpired, whyUnapproved(gate, arrival, db.now()));
    } else if (gate.status == GateStatus::Unknown) {
        // One that is still `Sent` is left to its sender, who may yet get n8n's reply.
        advanceGate(db, file, gate, GateStatus::Abandoned, "gate_left",
                    "The run has ended, and n8n does not show whether the approval arrived. Check the other side.");
    }
}

} // namespace

void advanceGate(store::Db& db, CaseFile& file, Gate gate, GateStatus status, Event event, const QString& outcome)
{
    const std::optional<Gate> current = store::currentGate(db, gate.caseKey);
    const bool moves = current && current->key == gate.key && file.allows(event);
    save(db, file, std::move(gate), status, outcome);
    moves ? file.apply(event, outcome) : file.log(nameOf(event), outcome);
    askIfGateWaits(db, file);
}

void advanceGate(store::Db& db, CaseFile& file, Gate gate, GateStatus status, const QString& action,
                 const QString& outcome)
{
    save(db, file, std::move(gate), status, outcome);
    file.log(action, outcome);
    askIfGateWaits(db, file);
}

void askIfGateWaits(store::Db& db, CaseFile& file)
{
    using enum CaseState;
    const CaseState state = file.row().state;
    const std::optional<Gate> gate = store::currentGate(db, file.row().key);
    if (gate && gate->status == GateStatus::Waiting && state != AwaitingApproval && state != Resolved &&
        state != Discarded)
        file.apply(Event::GateReached, gate->summary);
}

void enterGate(store::Db& db, qint64 caseKey, const Arrival& arrival)
{
    const WaitReading& wait = *arrival.wait;
    const store::CaseRow row = store::caseRow(db, caseKey);
    const std::vector<Gate> gates = store::gatesOfRun(db, row.instanceKey, arrival.run.id);
    const auto known = std::ranges::find_if(gates, [&](const Gate& gate) { return isAt(gate, wait); });
    if (known != gates.end() && known->status != GateStatus::Waiting)
        return;
    store::saveGate(db, row.instanceKey, arrival.run, wait);
    if (known != gates.end() && known->digest == wait.gate->digest)
        return;

    if (row.attempts == 0 || store::isGateCase(row))
        store::saveGateHeadline(db, row, wait);
    store::addSearchText(db, caseKey, wait.gate->searchText);
    CaseFile file(db, store::caseRow(db, caseKey), Actor::Engine);
    file.refresh();
    if (row.attempts == 0)
        file.log("open", file.row().message);
    file.followTier();
    if (const auto replay = store::liveReplay(db, caseKey);
        replay && replay->status == store::ReplayStatus::AwaitingApproval)
        file.advance(*replay, store::ReplayStatus::HeldBack, Event::ApprovalVoided, "A newer attempt waits at a gate.");
    if (store::currentGate(db, caseKey)->status == GateStatus::Waiting)
        file.apply(Event::GateReached, wait.gate->summary.text());
    else
        file.log(nameOf(Event::GateReached), wait.gate->summary.text());
}

bool leaveGates(store::Db& db, CaseFile& file, const Arrival& arrival)
{
    const qint64 before = store::revision(db);
    for (const Gate& gate : store::gatesOfRun(db, file.row().instanceKey, arrival.run.id)) {
        if (!hasEnded(gate.status) && hasLeft(gate, arrival))
            leave(db, file, gate, arrival);
    }
    return store::revision(db) != before;
}

Event decideGate(store::Db& db, CaseFile& file, Gate gate, Event event)
{
    const bool closes = event == Event::Resolve || event == Event::Discard;
    if (event == Event::Approve || event == Event::Reject) {
        gate.approves = event == Event::Approve;
        gate.decidedBy = db.user();
        save(db, file, gate, GateStatus::Queued, (gate.approves ? "Approved by " : "Rejected by ") + db.user() + '.');
    } else if (event == Event::ConfirmNotSent && gate.status == GateStatus::Unknown) {
        save(db, file, gate, GateStatus::Waiting, db.user() + " confirmed that the approval was not sent.");
    } else if (closes && gate.status == GateStatus::Queued && gate.approves) {
        save(db, file, gate, GateStatus::Waiting, "The case was closed before the approval was sent.");
    }
    return event == Event::Reject ? Event::GateRejected : event;
}

} // namespace belay::engine
