#include "models/engine/care/withdrawal.h"

#include "models/engine/bulk/batchfile.h"
#include "models/engine/gates/gatefile.h"
#include "models/store/restored.h"
#include "models/store/schedules.h"
#include "models/store/workflowchanges.h"

namespace belay::engine {
namespace {

const domain::Redacted& whyWithdrawn()
{
    static const auto why = domain::Redacted::literal("Withdrawn: the database was restored from a backup.");
    return why;
}

int withdrawReplays(store::Db& db, qint64 instance, store::ReplayStatus status, domain::Event event)
{
    const std::vector<store::Replay> replays = store::replaysWithStatus(db, instance, status);
    for (const store::Replay& replay : replays) {
        CaseFile(db, store::caseRow(db, replay.caseKey), Actor::Engine)
            .advance(replay, store::ReplayStatus::HeldBack, event, whyWithdrawn().text());
        store::removeSchedule(db, replay.caseKey);
    }
    return static_cast<int>(replays.size());
}

/// An approval is asked for anew. A rejection stands.
int withdrawGateAnswers(store::Db& db, qint64 instance)
{
    int count = 0;
    for (const qint64 key : store::dueGates(db, instance)) {
        const store::Gate gate = store::gate(db, key);
        if (gate.status != store::GateStatus::Queued)
            continue;
        CaseFile file(db, store::caseRow(db, gate.caseKey), Actor::Engine);
        advanceGate(db, file, gate, gate.approves ? store::GateStatus::Waiting : store::GateStatus::Undelivered,
                    "gate_not_sent", whyWithdrawn().text());
        ++count;
    }
    return count;
}

void withdrawWorkflowChanges(store::Db& db, qint64 instance)
{
    for (const qint64 key : store::openWorkflowChanges(db, instance)) {
        store::WorkflowChange change = store::workflowChange(db, key);
        if (std::exchange(change.status, store::ChangeStatus::HeldBack) == store::ChangeStatus::Queued)
            store::updateWorkflowChange(db, change, store::ChangeStatus::Queued, whyWithdrawn());
    }
}

} // namespace

int withdrawPendingSends(store::Db& db)
{
    using domain::Event;
    int count = 0;
    for (const qint64 key : store::unfinishedBatches(db)) {
        BatchFile(db, key, Actor::Engine)
            .setStatus(store::BatchStatus::Cancelled, "bulk_cancelled", whyWithdrawn().text());
    }
    for (const qint64 instance : store::allInstanceKeys(db)) {
        count += withdrawReplays(db, instance, store::ReplayStatus::AwaitingApproval, Event::ApprovalVoided);
        count += withdrawReplays(db, instance, store::ReplayStatus::Queued, Event::ReplayNotSent);
        count += withdrawGateAnswers(db, instance);
        withdrawWorkflowChanges(db, instance);
    }
    for (const qint64 key : store::scheduledCases(db)) {
        CaseFile(db, store::caseRow(db, key), Actor::Engine).apply(Event::ReplayNotSent, whyWithdrawn().text());
        store::removeSchedule(db, key);
        ++count;
    }
    store::withdrawQueuedErrands(db, whyWithdrawn());
    return count;
}

} // namespace belay::engine
