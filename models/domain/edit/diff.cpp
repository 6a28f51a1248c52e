#include "models/domain/edit/diff.h"

#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace belay::domain {
namespace {

using Visit = std::function<void(const QString&, const Json*, const Json*)>;

void walk(const QString& pointer, const Json& before, const Json& after, const Visit& visit)
{
    if (before.is_object() && after.is_object()) {
        std::map<std::string_view, const Json*> unmatched;
        for (const auto& [key, value] : json::members(after))
            unmatched.emplace(key, &value);
        for (const auto& [key, value] : json::members(before)) {
            if (const auto match = unmatched.extract(key))
                walk(pointer + pointerStep(key), value, *match.mapped(), visit);
            else
                visit(pointer + pointerStep(key), &value, nullptr);
        }
        for (const auto& [key, value] : json::members(after)) {
            if (unmatched.contains(key))
                visit(pointer + pointerStep(key), nullptr, &value);
        }
    } else if (before.is_array() && after.is_array() && before.size() == after.size()) {
        for (size_t index = 0; index < before.size(); ++index)
            walk(pointer + '/' + QString::number(index), before[index], after[index], visit);
    } else if (before != after) {
        visit(pointer, &before, &after);
    }
}

/// By name: each node's parameters, and in parentheses its settings that bear on a run.
std::map<QString, Json> contentOfNodes(const Json& workflow)
{
    static const std::set<std::string_view> settings = {
        "type",     "typeVersion",      "disabled", "executeOnce",    "retryOnFail",
        "maxTries", "alwaysOutputData", "onError",  "continueOnFail", "credentials"};
    std::map<QString, Json> nodes;
    for (const Json& node : json::elements(json::at(workflow, "nodes"))) {
        if (json::text(json::at(node, "type")).endsWith(".stickyNote"))
            continue;
        Json content = json::at(node, "parameters").is_object() ? node["parameters"] : Json::object();
        for (const auto& [key, value] : json::members(node)) {
            if (settings.contains(key) && value != false)
                content['(' + key + ')'] = value;
        }
        nodes[json::text(json::at(node, "name"))] = std::move(content);
    }
    return nodes;
}

std::set<QString> connectionsOf(const Json& workflow)
{
    const auto port = [](qint64 index) { return index == 0 ? QString() : QString(" (%1)").arg(index + 1); };
    std::set<QString> arrows;
    for (const auto& [source, kinds] : json::members(json::at(workflow, "connections"))) {
        for (const auto& kind : json::members(kinds)) {
            for (qint64 output = 0; const Json& targets : json::elements(kind.second)) {
                for (const Json& target : json::elements(targets)) {
                    arrows.insert(QString::fromStdString(source) + port(output) + " → " +
                                  json::text(json::at(target, "node")) +
                                  port(json::integer(json::at(target, "index"))));
                }
                ++output;
            }
        }
    }
    return arrows;
}

} // namespace

void forEachDifference(const Json& before, const Json& after, const Visit& visit)
{
    walk({}, before, after, visit);
}

Changes changesBetween(const QString& subject, const Json& before, const Json& after)
{
    Changes changes;
    forEachDifference(before, after, [&](const QString& pointer, const Json* was, const Json* is) {
        changes.push_back({subject, pointer, was ? jsonText(*was) : QString(), is ? jsonText(*is) : QString()});
    });
    return changes;
}

Changes workflowChanges(const Json& before, const Json& after)
{
    Changes changes;
    std::map<QString, Json> added = contentOfNodes(after);
    for (const auto& [name, content] : contentOfNodes(before)) {
        if (const auto match = added.extract(name))
            std::ranges::move(changesBetween(name, content, match.mapped()), std::back_inserter(changes));
        else
            changes.push_back({name, {}, jsonText(content), {}});
    }
    for (const auto& [name, content] : added)
        changes.push_back({name, {}, {}, jsonText(content)});

    std::set<QString> newArrows = connectionsOf(after);
    for (const QString& arrow : connectionsOf(before)) {
        if (newArrows.erase(arrow) == 0)
            changes.push_back({"Connections", {}, jsonText(json::from(arrow)), {}});
    }
    for (const QString& arrow : newArrows)
        changes.push_back({"Connections", {}, {}, jsonText(json::from(arrow))});
    return changes;
}

QString describe(const Change& change)
{
    // Long values often differ only far from their start.
    constexpr qsizetype longest = 300;
    const qsizetype common = std::ranges::mismatch(change.before, change.after).in1 - change.before.begin();
    const qsizetype from = common > longest / 2 ? common - 40 : 0;
    const auto shortened = [&](const QString& text) {
        return (from > 0 ? "…" : "") + text.mid(from, longest) + (text.size() - from > longest ? "…" : "");
    };
    const QString place = QString(change.subject + ' ' + change.pointer).trimmed() + ": ";
    if (change.before.isEmpty())
        return place + "added " + shortened(change.after);
    if (change.after.isEmpty())
        return place + "removed " + shortened(change.before);
    return place + shortened(change.before) + " → " + shortened(change.after);
}

Json toJson(const Changes& changes)
{
    Json list = Json::array();
    for (const Change& change : changes) {
        list.push_back({{"subject", json::from(change.subject)},
                        {"pointer", json::from(change.pointer)},
                        {"before", json::from(change.before)},
                        {"after", json::from(change.after)}});
    }
    return list;
}

Changes changesFromJson(const Json& stored)
{
    Changes changes;
    for (const Json& change : json::elements(stored)) {
        const auto text = [&](std::string_view key) { return json::text(json::at(change, key)); };
        changes.push_back({text("subject"), text("pointer"), text("before"), text("after")});
    }
    return changes;
}

QString jsonText(const Json& value)
{
    return QString::fromStdString(json::dump(value));
}

QString pointerStep(std::string_view key)
{
    return '/' + QString::fromUtf8(key.data(), std::ssize(key)).replace('~', "~0").replace('/', "~1");
}

} // namespace belay::domain
