#include "app/cli/approvalcommands.h"

#include "app/cli/approvaltext.h"
#include "app/cli/awaiting.h"
#include "app/cli/process.h"
#include "models/engine/casecommands.h"
#include "models/engine/gates/gatecommands.h"
#include "models/store/executions.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using domain::Event;
using store::CaseRow;
using store::Db;

void listOtherWaits(Call& call, JsonList& list)
{
    Table table;
    for (const store::OtherWait& wait :
         call.read([](Db& db) { return store::otherWaits(db, store::otherWaitCount(db)); })) {
        if (call.wantsJson()) {
            list.add({{"id", json::from(wait.id.toString())},
                      {"kind", "wait"},
                      {"workflow", json::from(wait.workflowName)},
                      {"node", textOrNull(wait.node)},
                      {"since", timeOrNull(wait.since)},
                      {"deadline", timeOrNull(wait.deadline)}});
        } else {
            table.add({wait.id.toString(), "waits in n8n, not at a gate", shortened(wait.workflowName),
                       shortened(wait.node), wait.deadline == 0 ? "" : "until " + localTime(wait.deadline)});
        }
    }
    table.print();
}

Status listApprovals(Call& call)
{
    JsonList list;
    const std::vector<store::Approval> approvals = call.read(store::approvals);
    for (const store::Approval& approval : approvals) {
        if (call.wantsJson()) {
            list.add(toJson(call, approval));
        } else {
            printApproval(call, approval);
            printLine();
        }
    }
    if (approvals.empty() && !call.wantsJson())
        printNotice("Nothing waits for approval.");
    listOtherWaits(call, list);
    if (call.wantsJson())
        list.end();
    return Status::Done;
}

Status awaitGate(Call& call, const CaseRow& row, qint64 key, const std::stop_token& stop)
{
    using enum store::GateStatus;
    const store::Gate gate = must(engine::awaitGate(call.store(), key, stop));
    const auto run = call.read([&](Db& db) { return store::knownRun(db, gate.instanceKey, gate.execution)->run; });
    printNotice(row.id.toString() + ": " + gate.outcome);
    if (gate.status == Rejected)
        return Status::Done;
    if (gate.status != Passed)
        return gate.status == Expired || gate.status == Accepted ? Status::HeldBack : Status::Failed;
    if (run.status == domain::RunStatus::Waiting)
        printNotice(row.id.toString() + ": The run waits again; see `belay-cli approvals`.");
    else if (run.mayHaveFailed())
        printNotice(row.id.toString() + ": The run then did not succeed; see `belay-cli show`.");
    return run.mayHaveFailed() ? Status::Failed : Status::Done;
}

Status decideCase(Call& call, const CaseRow& row, Event event, engine::SeenApproval seen, const std::stop_token& stop)
{
    const auto approval = call.read([&](Db& db) { return store::approvalOf(db, store::caseRow(db, row.key)); });
    // What is decided is what is printed here.
    if (approval && approval->digest().startsWith(seen.digest)) {
        seen.digest = approval->digest();
        if (event == Event::Approve && !call.wantsJson())
            printApproval(call, *approval);
        else
            printNotice(QString("%1: %2 (%3)").arg(row.id.toString(), approval->summary(), seen.digest.left(12)));
    }
    must(engine::decideApproval(call.store(), row.id, event, call.text("--reason"), seen));
    if (approval && approval->gate)
        return awaitGate(call, row, approval->gate->key, stop);
    return approval && event == Event::Approve ? await(call, row, approval->replay->key, stop) : Status::Done;
}

Status decide(Call& call, Event event)
{
    // Commands that were started together are one decision, however late one of them gets to run.
    const engine::SeenApproval seen{call.text("--plan").trimmed().toLower(), processStart()};
    static const QRegularExpression digestShape("\\A[0-9a-f]{4,64}\\z");
    if (call.has("--plan") && !digestShape.match(seen.digest).hasMatch())
        quit(Error::Code::BadInput,
             "--plan takes a digest that `belay-cli approvals` prints, or its first 4 digits or more.");
    return forEachUntilInterrupted(call, [&](const CaseRow& row, const std::stop_token& stop) {
        return decideCase(call, row, event, seen, stop);
    });
}

} // namespace

Commands approvalCommands()
{
    const std::vector<Parameter> decision = {manyCases(),
                                             reasonOption(Parameter::Count::Required),
                                             {"--plan", "DIGEST", "Only if this is the plan or the gate that waits"}};
    return {{"approvals", "List what waits for approval, most urgent first, and other waiting runs", {}, listApprovals},
            {"approve", "Approve a replay or the action behind a gate, and wait for the outcome", decision,
             [](Call& call) { return decide(call, Event::Approve); }},
            {"reject", "Refuse a replay, or send a run at a gate down its other branch", decision,
             [](Call& call) { return decide(call, Event::Reject); }}};
}

} // namespace belay::cli
