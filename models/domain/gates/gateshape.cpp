#include "models/domain/gates/gateshape.h"

#include "models/domain/edit/diff.h"

#include <algorithm>

namespace belay::domain {
namespace {

bool hasType(const Node& node, const char* type)
{
    return node.type == QString("n8n-nodes-base.") + type;
}

bool hasSetting(const Node& node, std::string_view name, const char* value)
{
    return json::text(json::at(*node.parameters, name)) == value;
}

bool isSignedWait(const Node& node)
{
    return hasType(node, "wait") && hasSetting(node, "resume", "webhook") && hasSetting(node, "httpMethod", "POST") &&
           hasSetting(node, "incomingAuthentication", "jwtAuth");
}

/// The nodes that feed `node`, or that its first output feeds.
std::vector<int> neighbours(const Workflow& workflow, int node, bool areSources)
{
    std::vector<int> found;
    for (const Edge& edge : workflow.edges) {
        if (edge.carriesItems() && (areSources ? edge.to == node : edge.from == node && edge.output == 0))
            found.push_back(areSources ? edge.from : edge.to);
    }
    return found;
}

std::optional<GateShape> gateAround(const Workflow& workflow, int wait)
{
    const auto pick = [&](int node, bool areSources, const auto& fits) {
        const std::vector<int> places = neighbours(workflow, node, areSources);
        const auto found = std::ranges::find_if(places, [&](int place) { return fits(workflow.nodes[place]); });
        return found == places.end() ? -1 : *found;
    };
    GateShape gate{.wait = wait};
    gate.marker = pick(wait, true, [](const Node& node) { return hasType(node, "set"); });
    gate.merge = pick(wait, false, [](const Node& node) {
        return hasType(node, "merge") && hasSetting(node, "mode", "chooseBranch");
    });
    gate.entry = pick(gate.merge, true, [](const Node& node) { return hasType(node, "noOp"); });
    gate.check = pick(gate.merge, false, [](const Node& node) {
        return hasType(node, "if") && jsonText(*node.parameters).contains("jwtPayload");
    });
    gate.actions = neighbours(workflow, gate.check, false);
    return std::ranges::min(gate.nodes()) < 0 ? std::nullopt : std::optional(gate);
}

} // namespace

std::vector<GateShape> gatesOf(const Workflow& workflow)
{
    std::vector<GateShape> gates;
    for (int place = 0; place < std::ssize(workflow.nodes); ++place) {
        if (const auto gate = isSignedWait(workflow.nodes[place]) ? gateAround(workflow, place) : std::nullopt)
            gates.push_back(*gate);
    }
    return gates;
}

std::optional<GateShape> gateAt(const Workflow& workflow, int node)
{
    const std::vector<GateShape> gates = gatesOf(workflow);
    auto found =
        std::ranges::find_if(gates, [&](const GateShape& gate) { return std::ranges::count(gate.nodes(), node); });
    if (found == gates.end())
        found =
            std::ranges::find_if(gates, [&](const GateShape& gate) { return std::ranges::count(gate.actions, node); });
    return found == gates.end() ? std::nullopt : std::optional(*found);
}

std::vector<int> gateNodes(const Workflow& workflow)
{
    std::vector<int> places;
    for (const GateShape& gate : gatesOf(workflow))
        std::ranges::copy(gate.nodes(), std::back_inserter(places));
    return places;
}

} // namespace belay::domain
