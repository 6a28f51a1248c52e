#include "models/engine/gates/changekinds.h"

#include "models/engine/gates/gatecommands.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/n8n/gates/gateedit.h"

#include <nlohmann/json.hpp>

namespace belay::engine {

using namespace domain;
using store::ChangeKind;

Result<Json> changedWorkflow(const Json& workflow, ChangeKind kind, const QString& node, qint64 amount,
                             const n8n::Adjustments& adjustments, const std::function<Result<QString>()>& credential)
{
    if (kind == ChangeKind::PolicyApply || kind == ChangeKind::PolicyUndo)
        return n8n::adjusted(workflow, adjustments);
    if (kind == ChangeKind::GateRemove)
        return n8n::withoutGate(workflow, node);
    return checkGateMinutes(amount).and_then(credential).and_then([&](const QString& id) {
        return n8n::withGate(workflow, node, {id, amount});
    });
}

QStringList notesOnChange(const Workflow& workflow, ChangeKind kind, int node, qint64 amount)
{
    if (kind == ChangeKind::PolicyApply)
        return {"A write that a timeout cuts off may have gone through, and a run that the workflow's limit ends can "
                "only be replayed from the start. Both go to a person."};
    if (kind == ChangeKind::PolicyUndo)
        return {"Values that someone has changed since the fix stay as they are."};
    if (kind == ChangeKind::GateRemove)
        return {"New runs go on without approval. Runs that wait at the gate keep waiting, and the tier stays."};

    const QString time = amount % 60 == 0 ? QString("%1 h").arg(amount / 60) : QString("%1 min").arg(amount);
    QStringList notes = {"Each run waits up to " + time + " for approval, and the workflow is put in L1."};
    if (workflow.downstreamOf(node)[node]) {
        notes << "The node is in a loop: each turn needs its own approval, and a rejection ends the loop unless you "
                 "lead the gate's false output back into it.";
    }
    for (const Node& each : workflow.nodes) {
        const QString answers = json::text(json::at(*each.parameters, "responseMode"));
        if (each.type.endsWith(".webhook") && (answers == "lastNode" || answers == "responseNode"))
            notes << "The caller of " + each.name + " does not get what the workflow answers behind the gate.";
        if (each.type.endsWith(".executeWorkflowTrigger"))
            notes << "A workflow that calls this one waits too, and goes on after a rejection as well.";
    }
    return notes;
}

void afterChange(store::Db& db, const store::WorkflowChange& change)
{
    if (change.kind == ChangeKind::GateAdd)
        raiseTier(db, change.workflowKey, Tier::L1, "It has an approval gate.");
}

} // namespace belay::engine
