#include "models/domain/workflows/businesskey.h"

#include "models/domain/runs/execution.h"
#include "models/domain/runs/rundata.h"

#include <QMessageAuthenticationCode>
#include <QRegularExpression>

#include <nlohmann/json.hpp>

#include <map>

namespace belay::domain {
namespace {

QString keyText(const Json& value)
{
    return value.is_boolean() ? QString() : json::text(value).trimmed();
}

const Json& fieldAt(const Json& item, const QStringList& steps)
{
    const Json* value = &item;
    for (const QString& step : steps) {
        bool isIndex = false;
        const size_t index = step.toULongLong(&isIndex);
        value = isIndex && value->is_array() ? &json::element(*value, index) : &json::at(*value, step.toStdString());
    }
    return *value;
}

std::vector<const Json*> itemsOf(const Execution& execution, const QString& nodeName)
{
    std::vector<const Json*> items;
    const int place = execution.workflow.find(nodeName);
    if (place < 0)
        return items;
    for (const NodeRun& run : execution.workflow.nodes[place].runs) {
        for (const Items& output : run.outputs)
            std::ranges::transform(output, std::back_inserter(items), &Item::value);
    }
    // Of a run that is going, was stopped or has crashed, n8n holds only the items that its trigger was to hand on.
    if (execution.resumesAt == place && execution.ending != Ending::Failed) {
        const Json& start = json::element(json::at(*execution.body, "data", "executionData", "nodeExecutionStack"), 0);
        for (const Json& item : json::elements(json::element(json::at(start, "data", "main"), 0)))
            items.push_back(&json::at(item, "json"));
    }
    return items;
}

void addFields(const Json& value, const QString& pointer, std::vector<KeyField>& fields)
{
    // Belay itself adds the list of an item's files.
    if (fields.size() == maxKeyFieldsPerNode || pointer == "/(files)")
        return;
    if (!keyText(value).isEmpty())
        fields.push_back({pointer, &value});
    for (const auto& [name, member] : json::members(value))
        addFields(member, pointer + '/' + QString::fromStdString(name).replace('~', "~0").replace('/', "~1"), fields);
    for (size_t index = 0; index < json::elements(value).size(); ++index)
        addFields(value[index], pointer + '/' + QString::number(index), fields);
}

} // namespace

QString BusinessKey::toString() const
{
    return isSet() ? pointer + " in " + node : QString();
}

bool isFieldPointer(const QString& pointer)
{
    static const QRegularExpression badEscape("~(?![01])");
    return pointer.startsWith('/') && !pointer.contains(badEscape);
}

QStringList keyHashesOf(const Execution& execution, const BusinessKey& key, const QString& salt)
{
    const QStringList steps = key.pointer.mid(1).split('/').replaceInStrings("~1", "/").replaceInStrings("~0", "~");
    QStringList hashes;
    for (const Json* item : itemsOf(execution, key.node)) {
        if (const QString text = keyText(fieldAt(*item, steps)); !text.isEmpty()) {
            hashes << QString::fromLatin1(
                QMessageAuthenticationCode::hash(text.toUtf8(), salt.toUtf8(), QCryptographicHash::Sha256)
                    .left(16)
                    .toHex());
        }
    }
    hashes.removeDuplicates();
    return hashes;
}

std::vector<KeySource> keySourcesIn(const Json& data)
{
    std::multimap<qint64, KeySource> byStart;
    const auto nodes = json::elements(json::at(data, "nodes"));
    for (int place = 0; place < std::ssize(nodes); ++place) {
        const auto runs = rundata::runs(data, place);
        if (runs.empty())
            continue;
        const std::vector<const Json*> outputs = rundata::outputs(runs.front());
        const auto filled = std::ranges::find_if(outputs, [](const Json* items) { return !items->empty(); });
        if (filled == outputs.end())
            continue;
        KeySource source{json::text(json::at(nodes[place], "name")), &json::element(**filled, 0)};
        addFields(*source.item, {}, source.fields);
        if (!source.fields.empty())
            byStart.emplace(json::integer(json::at(runs.front(), "started_at")), std::move(source));
    }
    std::vector<KeySource> sources;
    sources.reserve(byStart.size());
    for (auto& entry : byStart)
        sources.push_back(std::move(entry.second));
    return sources;
}

} // namespace belay::domain
