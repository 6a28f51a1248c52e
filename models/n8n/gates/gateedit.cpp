#include "models/n8n/gates/gateedit.h"

#include "models/domain/edit/diff.h"
#include "models/domain/gates/actionfacts.h"
#include "models/domain/gates/gateshape.h"
#include "models/n8n/workflowreader.h"

#include <QFile>
#include <QRegularExpression>
#include <QUuid>

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

using namespace domain;

QString nameOf(const Json& node)
{
    return json::text(json::at(node, "name"));
}

QString targetOf(const Json& connection)
{
    return json::text(json::at(connection, "node"));
}

/// Calls `visit` with the list of targets of each output that carries items.
template <typename Visit>
void forEachOutput(Json& workflow, Visit visit)
{
    for (Json& kinds : workflow["connections"]) {
        if (!json::at(kinds, "main").is_array())
            continue;
        for (Json& targets : kinds["main"]) {
            if (targets.is_array())
                visit(targets);
        }
    }
}

tl::unexpected<Error> refuse(const QString& node, const QString& why)
{
    return fail(Error::Code::HeldBack, '"' + node + "\" " + why);
}

tl::unexpected<Error> noSuchNode(const Workflow& workflow, const QString& node)
{
    QStringList names;
    for (const Node& each : workflow.nodes)
        names << each.name;
    return fail(Error::Code::NotFound, "The workflow has no node \"" + node + "\". It has: " + names.join(", ") + '.');
}

/// n8n refuses a workflow in which a group's nodes no longer hang together.
bool isInsideGroup(const Json& saved, const Workflow& workflow, int place)
{
    for (const Json& group : json::elements(json::at(saved, "nodeGroups"))) {
        const QStringList ids = json::texts(json::at(group, "nodeIds"));
        QStringList members;
        for (const Json& node : json::elements(json::at(saved, "nodes"))) {
            if (ids.contains(json::text(json::at(node, "id"))))
                members << nameOf(node);
        }
        const auto leadsIn = [&](const Edge& edge) {
            return edge.to == place && edge.carriesItems() && members.contains(workflow.nodes[edge.from].name);
        };
        if (members.contains(workflow.nodes[place].name) && std::ranges::any_of(workflow.edges, leadsIn))
            return true;
    }
    return false;
}

/// Completes a sentence that starts with the node's name; empty if it can be gated.
QString whyNotGated(Json& saved, const Workflow& workflow, int place)
{
    const Node& node = workflow.nodes[place];
    const std::vector<int> parts = gateNodes(workflow);
    if (std::ranges::count(parts, place) > 0)
        return "is a part of an approval gate.";
    if (gateAt(workflow, place))
        return "has an approval gate already.";

    bool getsItems = false;
    bool hasFurtherInput = false;
    forEachOutput(saved, [&](const Json& targets) {
        for (const Json& target : targets) {
            getsItems |= targetOf(target) == node.name;
            hasFurtherInput |= targetOf(target) == node.name && json::integer(json::at(target, "index")) > 0;
        }
    });
    if (!getsItems)
        return "gets no items from another node. A trigger cannot be gated; for a tool or a model, gate its agent.";
    if (hasFurtherInput)
        return "has several inputs, and a gate has one output. Gate the node after it.";
    const auto feeds = [&](const Edge& edge) { return edge.to == place && edge.carriesItems(); };
    if (json::at(saved, "settings", "executionOrder") != "v1" && std::ranges::count_if(workflow.edges, feeds) > 1)
        return "is fed by several nodes, and in the legacy execution order only the first would wait. Set the "
               "workflow's execution order to v1 first.";
    static const QRegularExpression readsSource(R"(\$prevNode\b|\$input\??\.(params|context)\b)");
    if (const auto use = readsSource.match(jsonText(*node.parameters)); use.hasMatch())
        return "uses " + use.captured() + ", which would then mean the gate. Name the earlier node with $('…') first.";
    if (isInsideGroup(saved, workflow, place))
        return "is inside a group of nodes, which a gate would split. Take it out of the group first.";
    return {};
}

/// The template, with a number after each name where the workflow has one of them already.
Json gateWithFreeNames(const Json& workflow, const GateSettings& settings)
{
    QStringList taken;
    for (const Json& node : json::elements(json::at(workflow, "nodes")))
        taken << nameOf(node);
    const Json gate = gateTemplate(settings);
    QString suffix;
    const auto isTaken = [&](const Json& node) { return taken.contains(nameOf(node) + suffix); };
    for (int number = 2; std::ranges::any_of(gate["nodes"], isTaken); ++number)
        suffix = QString(" %1").arg(number);

    QString text = jsonText(gate);
    for (const Json& node : gate["nodes"]) {
        for (const QChar quote : {u'"', u'\''})
            text.replace(quote + nameOf(node) + quote, quote + nameOf(node) + suffix + quote);
    }
    return json::parse(text.toStdString()).value();
}

qint64 coordinate(const Json& node, size_t axis)
{
    return json::integer(json::element(json::at(node, "position"), axis));
}

/// n8n runs branches from the top of the canvas down, so the entry stands as high as the action. The rest goes below
/// all other nodes.
void placeGate(Json& gate, const Json& nodes, const QString& action)
{
    constexpr int nodeWidth = 112;
    const Json& anchor = *std::ranges::find(nodes, action, nameOf);
    qint64 bottom = coordinate(anchor, 1);
    for (const Json& node : nodes)
        bottom = std::max(bottom, coordinate(node, 1));
    for (Json& node : gate["nodes"]) {
        const qint64 below = coordinate(node, 1);
        node["position"] = {coordinate(anchor, 0) - nodeWidth + coordinate(node, 0),
                            below == 0 ? coordinate(anchor, 1) : bottom + below};
    }
}

Json newId()
{
    return json::from(QUuid::createUuid().toString(QUuid::WithoutBraces));
}

} // namespace

Json gateTemplate(const GateSettings& settings)
{
    QFile file(":/templates/gate.json");
    file.open(QIODevice::ReadOnly);
    Json gate = json::parse(file.readAll().toStdString()).value();
    Json& wait = gate["nodes"][gatesOf(readWorkflow(gate).workflow).front().wait];
    wait["parameters"]["resumeAmount"] = settings.minutes;
    if (!settings.credentialId.isEmpty())
        wait["credentials"]["jwtAuth"] = {{"id", json::from(settings.credentialId)}, {"name", gateCredentialName}};
    return gate;
}

Result<Json> withGate(Json workflow, const QString& node, const GateSettings& settings)
{
    const Workflow read = readWorkflow(workflow).workflow;
    if (read.find(node) < 0)
        return noSuchNode(read, node);
    if (const QString why = whyNotGated(workflow, read, read.find(node)); !why.isEmpty())
        return refuse(node, why);

    Json gate = gateWithFreeNames(workflow, settings);
    const GateShape shape = gatesOf(readWorkflow(gate).workflow).front();
    placeGate(gate, workflow["nodes"], node);
    Json& nodes = gate["nodes"];
    nodes[shape.wait]["webhookId"] = newId();
    forEachOutput(workflow, [&](Json& targets) {
        for (Json& target : targets) {
            if (targetOf(target) == node)
                target["node"] = nodes[shape.entry]["name"];
        }
    });
    workflow["connections"].update(gate["connections"]);
    workflow["connections"][nameOf(nodes[shape.check]).toStdString()]["main"][0][0] = {
        {"node", json::from(node)}, {"type", "main"}, {"index", 0}};
    for (Json& added : nodes) {
        added["id"] = newId();
        workflow["nodes"].push_back(std::move(added));
    }
    return workflow;
}

Result<Json> withoutGate(Json workflow, const QString& node)
{
    const Workflow read = readWorkflow(workflow).workflow;
    if (read.find(node) < 0)
        return noSuchNode(read, node);
    const std::optional<GateShape> gate = gateAt(read, read.find(node));
    if (!gate)
        return refuse(node, "has no approval gate.");

    QStringList names;
    for (const int place : gate->nodes())
        names << read.nodes[place].name;
    for (const Node& other : read.nodes) {
        const auto isNamed = [&](const QString& name) { return readsFrom(*other.parameters, name); };
        if (!names.contains(other.name) && std::ranges::any_of(names, isNamed))
            return refuse(other.name, "reads from one of the gate's nodes. Change that first.");
    }

    const Json actions =
        json::element(json::at(workflow, "connections", read.nodes[gate->check].name.toStdString(), "main"), 0);
    for (const QString& name : names)
        workflow["connections"].erase(name.toStdString());
    forEachOutput(workflow, [&](Json& targets) {
        Json::array_t kept;
        for (const Json& target : targets) {
            if (targetOf(target) == read.nodes[gate->entry].name)
                std::ranges::copy(json::elements(actions), std::back_inserter(kept));
            else if (!names.contains(targetOf(target)))
                kept.push_back(target);
        }
        targets = std::move(kept);
    });
    std::erase_if(workflow["nodes"].get_ref<Json::array_t&>(),
                  [&](const Json& each) { return names.contains(nameOf(each)); });
    return workflow;
}

} // namespace belay::n8n
