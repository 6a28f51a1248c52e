#include "models/n8n/replay/workflowjson.h"

#include "models/domain/edit/references.h"

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

/// Each list of the targets of one output.
void forEachOutput(Json& workflow, const std::function<void(Json::array_t&)>& visit)
{
    for (Json& kinds : workflow["connections"]) {
        for (Json& outputs : kinds) {
            for (Json& targets : outputs) {
                if (targets.is_array())
                    visit(targets.get_ref<Json::array_t&>());
            }
        }
    }
}

/// Its value; null without one.
Json takeConnections(Json& workflow, const QString& source)
{
    Json taken = json::at(workflow, "connections", source.toStdString());
    if (workflow["connections"].is_object())
        workflow["connections"].erase(source.toStdString());
    return taken;
}

} // namespace

bool hasId(const Json& node, const char* prefix)
{
    const Json& id = json::at(node, "id");
    return id.is_string() && id.get_ref<const std::string&>().starts_with(prefix);
}

Json* nodeNamed(Json& workflow, const QString& name)
{
    const Json wanted = json::from(name);
    for (Json& node : workflow["nodes"]) {
        if (json::at(node, "name") == wanted)
            return &node;
    }
    return nullptr;
}

QString freeName(Json& workflow, const QString& wanted)
{
    QString name = wanted;
    for (int number = 2; nodeNamed(workflow, name); ++number)
        name = wanted + ' ' + QString::number(number);
    return name;
}

void renameNode(Json& workflow, const QString& from, const QString& to)
{
    const Json oldName = json::from(from);
    for (Json& node : workflow["nodes"]) {
        if (json::at(node, "name") == oldName)
            node["name"] = json::from(to);
        if (node.contains("parameters"))
            domain::renameReferences(node["parameters"], from, to);
    }
    if (Json outgoing = takeConnections(workflow, from); !outgoing.is_null())
        workflow["connections"][to.toStdString()] = std::move(outgoing);
    redirect(workflow, from, to);
}

void redirect(Json& workflow, const QString& from, const QString& to)
{
    const Json oldName = json::from(from);
    forEachOutput(workflow, [&](Json::array_t& targets) {
        for (Json& target : targets) {
            if (json::at(target, "node") == oldName)
                target["node"] = json::from(to);
        }
    });
}

void removeNode(Json& workflow, const QString& name)
{
    const Json gone = json::from(name);
    std::erase_if(workflow["nodes"].get_ref<Json::array_t&>(),
                  [&](const Json& node) { return json::at(node, "name") == gone; });
    takeConnections(workflow, name);
    forEachOutput(workflow, [&](Json::array_t& targets) {
        std::erase_if(targets, [&](const Json& target) { return json::at(target, "node") == gone; });
    });
}

void connect(Json& workflow, const QString& from, const QString& to)
{
    const Json target = {{"node", json::from(to)}, {"type", "main"}, {"index", 0}};
    workflow["connections"][from.toStdString()] = {{"main", Json::array({Json::array({target})})}};
}

Json codeNode(const QString& id, const QString& name, const QString& javaScript, const Json& position)
{
    // Without task runners, n8n 1.123 hands a Code node's items on as proxies, which `$('Node').item` and
    // `$input.first()` then silently read as undefined. That helper makes them plain; in a task runner it throws.
    const QString script = "const given = (() => {\n" + javaScript +
                           "\n})();\n"
                           "try {\n"
                           "  const plain = helpers.copyInputItems([{ json: { given } }], ['given'])[0].given;\n"
                           "  if (JSON.stringify(plain) === JSON.stringify(given)) return plain;\n"
                           "} catch {}\n"
                           "return given;";
    return {{"id", json::from(id)},
            {"name", json::from(name)},
            {"type", "n8n-nodes-base.code"},
            {"typeVersion", 2},
            {"position", {json::integer(json::element(position, 0)), json::integer(json::element(position, 1)) - 160}},
            {"parameters", {{"jsCode", json::from(script)}}}};
}

} // namespace belay::n8n
