#include "models/engine/workflows/workflowcommands.h"

#include "app/cli/cases.h"
#include "app/cli/changes.h"
#include "app/cli/instances.h"
#include "models/engine/workflows/callsheet.h"
#include "models/engine/workflows/inspection.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/store/instances.h"
#include "models/store/workflows.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using domain::nameOf;
using engine::WorkflowId;
using engine::WorkflowIds;
using store::WorkflowRow;

constexpr char words[] = "ARGUMENTS";

/// Workflows, and the words that follow them.
struct Arguments {
    WorkflowIds workflows;
    QStringList values;
};

Arguments argumentsIn(const Call& call, const QStringList& valueNames)
{
    const QStringList all = call.texts(words);
    const qsizetype count = all.size() - valueNames.size();
    if (count < 1)
        quit(Error::Code::BadInput, "Give one or more workflows, and then " + valueNames.join(" and ") + '.');
    Arguments arguments{.values = all.mid(count)};
    std::ranges::transform(all.first(count), std::back_inserter(arguments.workflows), workflowIn);
    return arguments;
}

Json workflowJson(const WorkflowRow& workflow, qint64 openCases)
{
    const domain::BusinessKey& key = workflow.businessKey;
    return {{"id", json::from(workflow.fullId())},
            {"instance", json::from(workflow.instance)},
            {"workflow_id", json::from(workflow.id)},
            {"workflow", textOrNull(workflow.name)},
            {"tier", cli::toJson(workflow.tier)},
            {"tier_source", textOrNull(workflow.tierSource())},
            {"owner", textOrNull(workflow.owner)},
            {"business_key",
             key.isSet() ? Json{{"node", json::from(key.node)}, {"pointer", json::from(key.pointer)}} : Json()},
            {"status", json::from(nameOf(workflow.status))},
            {"tags", json::from(workflow.tags)},
            {"has_gate", workflow.hasGate},
            {"open_cases", openCases}};
}

void print(Call& call, const std::vector<WorkflowRow>& workflows)
{
    const auto openCases = call.read(store::openCasesByWorkflow);
    JsonList list;
    Table table({"WORKFLOW", "TIER", "FROM", "OWNER", "BUSINESS KEY", "STATUS", "OPEN", "NAME"});
    for (const WorkflowRow& row : workflows) {
        if (call.wantsJson()) {
            list.add(workflowJson(row, openCases.value(row.key).count));
        } else {
            table.add({row.fullId(), nameOf(row.tier), row.tierSource(), shortened(row.owner),
                       shortened(row.businessKey.toString()), nameOf(row.status),
                       QString::number(openCases.value(row.key).count), row.name});
        }
    }
    call.wantsJson() ? list.end() : table.print();
}

void printCallSheet(Call& call)
{
    const std::vector<engine::CallSheetRow> rows = call.read(engine::callSheet);
    if (!call.wantsJson())
        return printBytes(engine::csvOf(rows));
    JsonList list;
    for (const engine::CallSheetRow& row : rows) {
        list.add({{"id", json::from(row.id)},
                  {"workflow", textOrNull(row.name)},
                  {"tier", cli::toJson(row.tier)},
                  {"owner", textOrNull(row.owner)},
                  {"respond_within", textOrNull(row.respondWithin)},
                  {"status", json::from(nameOf(row.status))},
                  {"outside", json::from(row.outside)},
                  {"link", json::from(row.link)}});
    }
    list.end();
}

Status workflows(Call& call)
{
    if (call.has("--call-sheet"))
        printCallSheet(call);
    else
        print(call, call.read(store::workflows));
    for (const QString& problem : call.read(store::catalogueProblems))
        printNotice(problem);
    return Status::Done;
}

/// Prints the workflows as they stand after a change, also where some of them were refused.
Status printChanged(Call& call, const WorkflowIds& ids, const Result<>& changed)
{
    if (!changed && changed.error().code != Error::Code::HeldBack)
        return report(changed.error());
    std::vector<WorkflowRow> rows = call.read(store::workflows);
    std::erase_if(rows, [&](const WorkflowRow& row) {
        return std::ranges::none_of(ids, [&](const WorkflowId& id) {
            return id.id == row.id && id.instance.compare(row.instance, Qt::CaseInsensitive) == 0;
        });
    });
    print(call, rows);
    for (const WorkflowRow& row : rows) {
        const auto hasRuns = [&](store::Db& db) { return store::hasRuns(db, row.instanceKey, row.id); };
        if (row.name.isEmpty() && !call.read(hasRuns))
            printNotice("Belay has seen no run of " + row.fullId() + " yet, so check its id.");
    }
    return changed ? Status::Done : report(changed.error());
}

Status setTier(Call& call)
{
    const Arguments given = argumentsIn(call, {"TIER"});
    const auto tier = domain::fromName<domain::Tier>(given.values[0]);
    if (!tier)
        quit(Error::Code::BadInput, QString("TIER takes one of: %1.").arg(domain::allNames<domain::Tier>()));
    return printChanged(call, given.workflows,
                        engine::setTiers(call.store(), given.workflows, *tier, call.text("--reason")));
}

Status setOwner(Call& call)
{
    const Arguments given = argumentsIn(call, call.has("--none") ? QStringList() : QStringList{"OWNER"});
    const QString owner = given.values.value(0);
    if (owner.startsWith(given.workflows.front().instance + '/', Qt::CaseInsensitive))
        quit(Error::Code::BadInput, "Give the OWNER after the workflows, or --none.");
    return printChanged(call, given.workflows, engine::setOwner(call.store(), given.workflows, owner));
}

Status setKey(Call& call)
{
    const Arguments given = argumentsIn(call, call.has("--none") ? QStringList() : QStringList{"NODE", "POINTER"});
    const domain::BusinessKey key{given.values.value(0), given.values.value(1)};
    return printChanged(call, given.workflows, engine::setBusinessKey(call.store(), given.workflows, key));
}

Status fields(Call& call)
{
    const engine::SampleRun sample = must(engine::sampleRun(call.store(), workflowIn(call.text("WORKFLOW"))));
    printNotice(QString("From execution %1.").arg(sample.execution));
    JsonList list;
    Table table({"NODE", "POINTER", "VALUE"});
    for (const domain::KeySource& source : sample.sources) {
        for (const domain::KeyField& field : source.fields) {
            if (call.wantsJson())
                list.add({{"node", json::from(source.node)},
                          {"pointer", json::from(field.pointer)},
                          {"value", *field.value}});
            else
                table.add({source.node, field.pointer, shortened(json::text(*field.value))});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

Json nodeJson(const engine::WorkflowNode& node)
{
    Json declared;
    if (node.declaration) {
        declared = {{"by", json::from(node.declaration->declaredBy)},
                    {"reason", json::from(node.declaration->reason)},
                    {"has_lapsed", node.hasLapsed()}};
    }
    return {{"node", json::from(node.name)},
            {"type", textOrNull(node.type)},
            {"effect", json::from(nameOf(node.effect))},
            {"action", textOrNull(node.action)},
            {"is_in_gate", node.isInGate},
            {"idempotent", declared}};
}

Status nodes(Call& call)
{
    JsonList list;
    Table table({"NODE", "EFFECT", "ACTION", "IDEMPOTENT"});
    for (const engine::WorkflowNode& node : must(engine::readNodes(call.store(), workflowIn(call.text("WORKFLOW"))))) {
        const QString declared = node.declaration ? node.declaration->declaredBy + ": " + node.declaration->reason : "";
        if (call.wantsJson()) {
            list.add(nodeJson(node));
        } else {
            table.add({node.name, node.isGone ? "gone" : nameOf(node.effect), shortened(node.action),
                       node.hasLapsed() ? "lapsed; " + declared : declared});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

Status idempotent(Call& call)
{
    const WorkflowId workflow = workflowIn(call.text("WORKFLOW"));
    if (call.has("--withdraw")) {
        must(engine::withdrawIdempotent(call.store(), workflow, call.text("NODE"), call.text("--reason")));
        printNotice("The declaration is withdrawn.");
    } else {
        must(engine::declareIdempotent(call.store(), workflow, call.text("NODE"), call.text("--reason")));
        printNotice("It is declared idempotent, for as long as it does what it does now.");
    }
    return Status::Done;
}

} // namespace

Commands workflowCommands()
{
    using enum Parameter::Count;
    const auto several = [](const QString& then) {
        return Parameter{words, "", "One or more INSTANCE/WORKFLOW_ID, and then " + then, OneOrMore};
    };
    const Parameter one{"WORKFLOW", "", "INSTANCE/WORKFLOW_ID", Required};
    return {{"workflows",
             "List the workflows, with their tiers, owners and business keys",
             {{"--call-sheet", "", "Print whom to call for which workflow, as CSV"}},
             workflows},
            {.name = "tier",
             .help = "Say how much a workflow matters",
             .subcommands = {{"set",
                              "Set the tier of workflows; in L1 a replay needs approval",
                              {several("the TIER: " + domain::allNames<domain::Tier>()), reasonOption()},
                              setTier}}},
            {.name = "workflow",
             .help = "Say who owns a workflow, and what makes its replays safe",
             .subcommands = {
                 {"owner",
                  "Set who looks after the cases of workflows",
                  {several("the OWNER"), {"--none", "", "Leave them without an owner"}},
                  setOwner},
                 {"key",
                  "Set the field that names a run's piece of work, such as the order number",
                  {several("a NODE and a JSON POINTER into its items"), {"--none", "", "Leave them without a key"}},
                  setKey},
                 {"fields", "List the fields of a real run that could be the business key", {one}, fields},
                 {"nodes", "List the nodes as n8n has them now, and what each does", {one}, nodes},
                 {"idempotent",
                  "Declare that running a node twice does no harm",
                  {one,
                   {"NODE", "", "The node's name", Required},
                   reasonOption(),
                   {"--withdraw", "", "Take the declaration back"}},
                  idempotent}}}};
}

} // namespace belay::cli
