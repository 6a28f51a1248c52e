#include "models/n8n/replay/draftnote.h"

#include <QCryptographicHash>

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

constexpr char noteId[] = "belay-note";

bool isNote(const Json& node)
{
    return json::at(node, "id") == noteId;
}

Json contentOfNote(const Json& workflow)
{
    const auto nodes = json::elements(json::at(workflow, "nodes"));
    const auto note = std::ranges::find_if(nodes, isNote);
    return note == nodes.end() ? Json()
                               : json::parse(json::text(json::at(*note, "notes")).toStdString()).value_or(Json());
}

/// n8n gives a workflow back with its keys in another order, and 1.0 as 1.
nlohmann::json sorted(const Json& value)
{
    nlohmann::json copy = value.is_structured() ? nlohmann::json()
                          : value.is_number()   ? nlohmann::json(value.get<double>())
                                                : nlohmann::json(value);
    for (const auto& [key, member] : json::members(value))
        copy[key] = sorted(member);
    for (const Json& element : json::elements(value))
        copy.push_back(sorted(element));
    return copy;
}

QString hashOf(const nlohmann::json& value)
{
    return QString::fromLatin1(QCryptographicHash::hash(value.dump(), QCryptographicHash::Sha256).toHex().left(32));
}

QString digestOf(const Json& workflow, std::initializer_list<const char*> ignoredKeys, bool withStickyNotes)
{
    nlohmann::json nodes = nlohmann::json::object();
    for (const Json& node : json::elements(json::at(workflow, "nodes"))) {
        if (!node.is_object() || isNote(node) ||
            (!withStickyNotes && json::text(json::at(node, "type")).endsWith(".stickyNote")))
            continue;
        Json kept = node;
        for (const char* key : ignoredKeys)
            kept.erase(key);
        nodes[json::text(json::at(node, "name")).toStdString()] = sorted(kept);
    }
    return hashOf(nlohmann::json::array({nodes, sorted(json::at(workflow, "connections"))}));
}

/// n8n adds the ids that are missing.
QString digestAsWritten(const Json& workflow)
{
    return digestOf(workflow, {"id", "webhookId"}, true);
}

Json contentOf(const Json& workflow)
{
    Json content = {{"nodes", json::at(workflow, "nodes")}, {"connections", json::at(workflow, "connections")}};
    if (const Json& groups = json::at(workflow, "nodeGroups"); groups.is_array())
        content["nodeGroups"] = groups;
    return content;
}

} // namespace

Json withNote(Json workflow, const DraftNote& note, const Json& saved)
{
    const Json content = {{"token", json::from(note.token)},
                          {"at", note.writtenAt},
                          {"made_from", json::from(note.madeFrom)},
                          {"replaced", json::from(note.replaced)},
                          {"edited", json::from(note.editedNodes)},
                          {"digest", json::from(digestAsWritten(workflow))},
                          {"draft", saved.is_null() ? saved : contentOf(saved)}};
    const char* words = saved.is_null()
                            ? "## Belay made this copy for one replay\nDo not publish it."
                            : "## Belay has edited this draft for one replay\nDo not publish it. If this note "
                              "stays, go back to the version before it in the workflow's history.";
    Json sticky = {{"id", noteId},
                   {"name", "Belay replay " + note.token.left(8).toStdString()},
                   {"type", "n8n-nodes-base.stickyNote"},
                   {"typeVersion", 1},
                   {"position", {0, -320}},
                   {"parameters", {{"content", words}, {"width", 420}}},
                   {"notes", json::dump(content)}};
    // The API refuses keys that it does not know. If it would refuse to take the draft back, it must refuse this first.
    for (const Json& node : json::elements(json::at(saved, "nodes"))) {
        for (const auto& [key, value] : json::members(node)) {
            if (key != "credentials" && key != "webhookId")
                sticky.emplace(key, Json(value));
        }
    }
    workflow["nodes"].push_back(std::move(sticky));
    return workflow;
}

Json withoutNote(Json workflow)
{
    if (json::at(workflow, "nodes").is_array())
        std::erase_if(workflow["nodes"].get_ref<Json::array_t&>(), isNote);
    return workflow;
}

std::optional<DraftNote> noteIn(const Json& workflow)
{
    const Json content = contentOfNote(workflow);
    if (!content.is_object())
        return std::nullopt;
    return DraftNote{json::text(json::at(content, "token")), json::integer(json::at(content, "at")),
                     json::text(json::at(content, "made_from")), json::text(json::at(content, "replaced")),
                     json::texts(json::at(content, "edited"))};
}

Json draftInNote(const Json& workflow)
{
    return json::at(contentOfNote(workflow), "draft");
}

bool isAsWritten(const Json& workflow)
{
    const Json content = contentOfNote(workflow);
    return json::at(content, "draft").is_object() &&
           json::text(json::at(content, "digest")) == digestAsWritten(workflow);
}

bool hasSameContent(const Json& workflow, const Json& other)
{
    return digestAsWritten(workflow) == digestAsWritten(other);
}

Json draftBody(const Json& content, const Json& current)
{
    Json body = contentOf(content);
    body["name"] = json::at(current, "name");
    // Settings are merged, and would go live at once.
    body["settings"] = Json::object();
    if (current.contains("nodeGroups"))
        body.emplace("nodeGroups", Json::array());
    return body;
}

QString contentDigest(const Json& workflow)
{
    return digestOf(workflow, {"id", "webhookId", "position", "notes", "notesInFlow"}, false);
}

QString settingsDigest(const Json& workflow)
{
    // n8n drops the defaults of the others with each save.
    return hashOf({sorted(json::at(workflow, "settings", "executionOrder")),
                   json::isTrue(json::at(workflow, "isArchived")),
                   json::text(json::at(workflow, "settings", "timezone")).remove("DEFAULT").toStdString()});
}

} // namespace belay::n8n
