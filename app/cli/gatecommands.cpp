#include "models/engine/gates/gatecommands.h"

#include "app/cli/approvalcommands.h"
#include "app/cli/changes.h"
#include "app/cli/instances.h"
#include "app/cli/output.h"
#include "app/cli/process.h"
#include "models/engine/gates/gatekey.h"
#include "models/secrets/secrets.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using store::ChangeKind;

qint64 minutesIn(const Call& call)
{
    return call.has("--minutes") ? call.count("--minutes") : engine::defaultGateMinutes;
}

Status changeGate(Call& call, ChangeKind kind)
{
    const engine::WorkflowId id = workflowIn(call.text("WORKFLOW"));
    return offerChange(call, {id.instance, id.id, kind, call.text("NODE"), minutesIn(call)});
}

QStringList instanceNames(Call& call, const QString& given)
{
    if (!given.isEmpty())
        return {instanceNamed(call, given).settings.name};
    QStringList names;
    for (const store::Instance& instance : call.read(store::instances))
        names << instance.settings.name;
    return names;
}

Status listGates(Call& call)
{
    const QString where = call.text("WHERE");
    JsonList list;
    Table table({"WORKFLOW", "NAME", "GATE", "BEFORE", "STATE"});
    for (const QString& instance : instanceNames(call, where.section('/', 0, 0))) {
        for (const auto& gate : must(engine::listGates(call.store(), instance, where.section('/', 1).trimmed(), {}))) {
            if (call.wantsJson()) {
                list.add({{"instance", json::from(instance)},
                          {"workflow_id", json::from(gate.workflowId)},
                          {"workflow", json::from(gate.workflowName)},
                          {"gate", json::from(gate.name)},
                          {"before", json::from(gate.actions)},
                          {"live", gate.isLive},
                          {"own_credential", gate.hasOwnCredential}});
            } else {
                table.add({instance + '/' + gate.workflowId, shortened(gate.workflowName), shortened(gate.name),
                           shortened(gate.actions.join(", ")),
                           QString(gate.isLive ? "published" : "not published") +
                               (gate.hasOwnCredential ? "" : ", without Belay's credential")});
            }
        }
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

Status printGateTemplate(Call& call)
{
    const QStringList names = instanceNames(call, call.text("INSTANCE"));
    if (names.size() > 1)
        quit(Error::Code::BadInput, "Name the instance that the gate is for: " + names.join(", ") + '.');
    const Interruption interruption;
    const QString text =
        must(engine::gateTemplate(call.store(), names.value(0), minutesIn(call), interruption.token()));
    printBytes(text.toUtf8() + '\n');
    printNotice(names.isEmpty()
                    ? "No instance is connected, so the Wait node has no credential and cannot be answered."
                    : "Paste it into n8n. Lead the items into its first node, and its true output to the action.");
    return Status::Done;
}

Status setSecret(Call& call)
{
    if (call.has("--env") == call.has("--file"))
        quit(Error::Code::BadInput, "Give either --env or --file.");
    const QString reference =
        call.has("--env") ? secrets::fromEnvironment(call.text("--env")) : secrets::fromFile(call.text("--file"));
    must(engine::setGateSecret(call.store(), call.text("INSTANCE"), reference, call.text("--credential")));
    printNotice("Answers to gates are signed with the secret in " + secrets::describe(reference) + '.');
    return Status::Done;
}

} // namespace

Commands gateCommands()
{
    using enum Parameter::Count;
    const Parameter workflow{"WORKFLOW", "", "INSTANCE/WORKFLOW_ID", Required};
    const Parameter node{"NODE", "", "The name of the node that the gate stands before", Required};
    const Parameter yes{"--yes", "", "Change the workflow; without it, only show the diff"};
    const Parameter minutes{"--minutes", "N", "How long a run waits for approval; a day by default"};

    Commands commands = approvalCommands();
    commands.push_back({.name = "gate",
                        .help = "Make a workflow wait for approval before an action",
                        .subcommands = {{"add",
                                         "Put an approval gate before a node",
                                         {workflow, node, yes, minutes},
                                         [](Call& call) { return changeGate(call, ChangeKind::GateAdd); }},
                                        {"remove",
                                         "Take a gate out again",
                                         {workflow, node, yes},
                                         [](Call& call) { return changeGate(call, ChangeKind::GateRemove); }},
                                        {"list",
                                         "List the gates in n8n's workflows",
                                         {{"WHERE", "", "INSTANCE or INSTANCE/WORKFLOW_ID; all by default"}},
                                         listGates},
                                        {"template",
                                         "Print a gate to paste into n8n's editor",
                                         {{"INSTANCE", "", "Needed where there are several"}, minutes},
                                         printGateTemplate},
                                        {"secret",
                                         "Say where the secret is that signs answers to gates",
                                         {{"INSTANCE", "", "The instance's name", Required},
                                          {"--env", "VAR", "In this environment variable"},
                                          {"--file", "PATH", "In this file"},
                                          {"--credential", "ID",
                                           "The JWT credential in n8n that holds it, if not the one that Belay made"}},
                                         setSecret}}});
    return commands;
}

} // namespace belay::cli
