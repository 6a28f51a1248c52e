#include "models/n8n/workflowreader.h"

#include "models/n8n/reader.h"

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

using namespace domain;

bool haveSameContent(const Workflow& left, const Workflow& right)
{
    const auto isSame = [](const Node& a, const Node& b) {
        return a.name == b.name && a.type == b.type && a.version == b.version && a.isDisabled == b.isDisabled &&
               a.runsOnce == b.runsOnce && a.retriesOnFail == b.retriesOnFail && *a.parameters == *b.parameters;
    };
    return std::ranges::equal(left.nodes, right.nodes, isSame) && left.edges == right.edges;
}

} // namespace

int IndexedWorkflow::placeOf(const Json& name) const
{
    const auto found = name.is_string() ? places.find(name.get_ref<const std::string&>()) : places.end();
    return found == places.end() ? -1 : found->second;
}

int IndexedWorkflow::place(const std::string& name)
{
    const auto [entry, isNew] = places.try_emplace(name, static_cast<int>(workflow.nodes.size()));
    if (isNew)
        workflow.nodes.push_back({.name = QString::fromStdString(name)});
    return entry->second;
}

IndexedWorkflow readWorkflow(const Json& workflow)
{
    IndexedWorkflow read{{.name = json::text(json::at(workflow, "name"))}};
    for (const Json& saved : json::elements(json::at(workflow, "nodes"))) {
        const QString type = json::text(json::at(saved, "type"));
        if (type.endsWith(".stickyNote"))
            continue;
        Node& node = read.workflow.nodes[read.place(json::text(json::at(saved, "name")).toStdString())];
        const Json& version = json::at(saved, "typeVersion");
        node.type = type;
        node.version = version.is_number() ? version.get<double>() : 1;
        node.parameters = &json::at(saved, "parameters");
        node.isDisabled = json::isTrue(json::at(saved, "disabled"));
        node.runsOnce = json::isTrue(json::at(saved, "executeOnce"));
        node.retriesOnFail = json::isTrue(json::at(saved, "retryOnFail"));
    }
    for (const auto& [source, kinds] : json::members(json::at(workflow, "connections"))) {
        const int from = read.placeOf(source);
        for (const auto& [kind, outputs] : json::members(kinds)) {
            for (int output = 0; output < std::ssize(json::elements(outputs)); ++output) {
                for (const Json& target : json::elements(outputs[output])) {
                    if (const int to = read.placeOf(json::at(target, "node")); from >= 0 && to >= 0)
                        read.workflow.edges.push_back({from, to, QString::fromStdString(kind), output});
                }
            }
        }
    }
    return read;
}

CurrentWorkflow readCurrentWorkflow(std::shared_ptr<const Json> body)
{
    CurrentWorkflow current{.draft = readWorkflow(*body).workflow, .version = json::text(json::at(*body, "versionId"))};
    if (const Json& published = json::at(*body, "activeVersion"); json::at(published, "nodes").is_array())
        current.hasUnpublishedChanges = !haveSameContent(current.draft, readWorkflow(published).workflow);
    current.body = std::move(body);
    return current;
}

} // namespace belay::n8n
