#include "models/engine/green/guardcommands.h"

#include "app/cli/instances.h"
#include "app/cli/output.h"
#include "models/store/workflows.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using domain::Guard;
using domain::GuardKind;

/// All, or the one that the call names.
std::vector<store::WorkflowRow> chosenWorkflows(Call& call)
{
    std::vector<store::WorkflowRow> rows = call.read(store::workflows);
    if (!call.has("WORKFLOW"))
        return rows;
    const engine::WorkflowId named = workflowIn(call.text("WORKFLOW"));
    const qint64 instance = instanceNamed(call, named.instance).key;
    std::erase_if(rows,
                  [&](const store::WorkflowRow& row) { return row.instanceKey != instance || row.id != named.id; });
    if (rows.empty())
        quit(Error::Code::NotFound, "Belay knows no such workflow. Sync, and see `belay-cli workflows`.");
    return rows;
}

engine::WorkflowGuards guardsFor(Call& call, const store::WorkflowRow& workflow)
{
    return call.read([&](store::Db& db) { return engine::workflowGuards(db, workflow.key); });
}

Status listGuards(Call& call)
{
    JsonList list;
    Table table({"WORKFLOW", "NODE", "GUARD", "SINCE"});
    for (const store::WorkflowRow& workflow : chosenWorkflows(call)) {
        for (const store::GuardRow& row : guardsFor(call, workflow).guards) {
            Json entry = {{"workflow", json::from(workflow.fullId())}};
            entry.update(toJson(row.guard));
            entry["since"] = timeOrNull(row.since);
            if (call.wantsJson())
                list.add(entry);
            else
                table.add({workflow.fullId(), row.guard.node.isEmpty() ? "(any)" : row.guard.node, row.guard.inWords(),
                           localTime(row.since)});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

Status suggestGuards(Call& call)
{
    if (call.has("WORKFLOW"))
        must(engine::sampleItemFlows(call.store(), workflowIn(call.text("WORKFLOW"))));
    JsonList list;
    Table table({"WORKFLOW", "NODE", "RUNS WITH ITEMS", "SINCE THEN WITHOUT"});
    qint64 runs = 0;
    for (const store::WorkflowRow& workflow : chosenWorkflows(call)) {
        const engine::WorkflowGuards found = guardsFor(call, workflow);
        runs += found.runsSeen;
        for (const domain::StoppedNode& stopped : found.suggestions) {
            if (call.wantsJson()) {
                list.add({{"workflow", json::from(workflow.fullId())},
                          {"node", json::from(stopped.node)},
                          {"runs_with_items", stopped.runsWithItems},
                          {"runs_without", stopped.runsWithout}});
            } else {
                table.add({workflow.fullId(), stopped.node, QString::number(stopped.runsWithItems),
                           QString::number(stopped.runsWithout)});
            }
        }
    }
    call.wantsJson() ? list.end() : table.print();
    printNotice(QString("Runs looked at: %1. Guard a node with `belay-cli guard not-zero`.").arg(runs));
    return Status::Done;
}

Status changeGuard(Call& call, const Guard& guard, bool removes)
{
    const engine::WorkflowId workflow = workflowIn(call.text("WORKFLOW"));
    must(removes ? engine::dropGuard(call.store(), workflow, guard) : engine::setGuard(call.store(), workflow, guard));
    return listGuards(call);
}

Status guardHiddenErrors(Call& call)
{
    const QString state = call.text("STATE");
    if (state != u"on" && state != u"off")
        quit(Error::Code::BadInput, "STATE is on or off.");
    return changeGuard(call, {GuardKind::IgnoreErrors, call.text("--node")}, state == u"on");
}

Status guardAgainstZero(Call& call)
{
    return changeGuard(call, {GuardKind::NotZero, call.text("NODE"), call.count("--runs"), call.count("--days")},
                       call.has("--remove"));
}

std::optional<double> boundIn(const Call& call, const QString& option)
{
    bool isNumber = false;
    const double number = call.text(option).toDouble(&isNumber);
    if (call.has(option) && !isNumber)
        quit(Error::Code::BadInput, option + " takes a number.");
    return isNumber ? std::optional(number) : std::nullopt;
}

Status guardOutput(Call& call)
{
    const domain::OutputRule rule{call.text("POINTER"),    call.has("--required"),
                                  call.has("--not-empty"), call.choice<domain::ValueType>("--type"),
                                  boundIn(call, "--min"),  boundIn(call, "--max"),
                                  call.texts("--one-of")};
    return changeGuard(call, {.kind = GuardKind::Output, .node = call.text("NODE"), .rule = rule},
                       call.has("--remove"));
}

} // namespace

Commands guardCommands()
{
    using enum Parameter::Count;
    const Parameter workflow{"WORKFLOW", "", "INSTANCE/WORKFLOW_ID", Required};
    const Parameter node{"NODE", "", "The node's name", Required};
    const Parameter remove{"--remove", "", "Take the guard away"};
    return {{.name = "guard",
             .help = "Open cases for runs that n8n calls a success",
             .subcommands = {
                 {"list", "List the guards", {{"WORKFLOW", "", "INSTANCE/WORKFLOW_ID; else of all"}}, listGuards},
                 {"hidden-errors",
                  "Say whether errors that a workflow passes over open a case; by default they do",
                  {workflow, {"STATE", "", "on or off", Required}, {"--node", "NODE", "Only for this node"}},
                  guardHiddenErrors},
                 {"not-zero",
                  "Open a case when a node has given no items for a while",
                  {workflow,
                   node,
                   {"--runs", "N", "In so many runs in a row"},
                   {"--days", "N", "For so many days"},
                   remove},
                  guardAgainstZero},
                 {"output",
                  "Set the rule for one field of a node's items",
                  {workflow,
                   node,
                   {"POINTER", "", "A JSON Pointer into each item; * stands for each entry of a list", Required},
                   {"--required", "", "It is there, and not null"},
                   {"--not-empty", "", "It is there, and no empty text, list or object"},
                   {"--type", "TYPE", domain::allNames<domain::ValueType>()},
                   {"--min", "NUMBER", "At least this"},
                   {"--max", "NUMBER", "At most this"},
                   {"--one-of", "VALUE", "An allowed value; give it again for each", Optional, 1},
                   remove},
                  guardOutput},
                 {"suggest",
                  "List the nodes that always gave items, and have stopped",
                  {{"WORKFLOW", "", "Read its latest runs from n8n first; else go by the runs that Belay has read"}},
                  suggestGuards}}}};
}

} // namespace belay::cli
