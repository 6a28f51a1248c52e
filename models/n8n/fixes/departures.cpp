#include "models/n8n/fixes/departures.h"

#include "models/domain/verdict/replayrisk.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

using namespace domain;

/// Within a node, or else within the workflow.
Json::json_pointer placeOf(Setting setting)
{
    static constexpr const char* pointers[] = {"/settings/executionTimeout", "/parameters/options/timeout",
                                               "/retryOnFail", "/settings/saveDataErrorExecution"};
    return Json::json_pointer(pointers[static_cast<int>(setting)]);
}

/// The node or the workflow that the adjustment is of; null where it is gone.
template <typename Value>
Value* ownerOf(Value& workflow, const Adjustment& adjustment)
{
    if (adjustment.nodeId.isEmpty())
        return &workflow;
    for (Value& node : workflow.at("nodes")) {
        if (json::text(json::at(node, "id")) == adjustment.nodeId)
            return &node;
    }
    return nullptr;
}

QString valueIn(const Json& owner, Setting setting)
{
    const Json::json_pointer place = placeOf(setting);
    // For the flow's time limit, n8n takes -1 and no value for the same.
    return !owner.contains(place) || (setting == Setting::FlowTimeout && owner[place] == -1) ? QString()
                                                                                             : jsonText(owner[place]);
}

/// The types that have the option `timeout`, in milliseconds.
bool takesTimeout(const Node& node)
{
    static const QRegularExpression types(
        "\\.(httpRequest(Tool)?|lmOpenAi|embeddings(OpenAi|AzureOpenAi|Nvidia|Databricks|AwsBedrock)|lmChat(OpenAi|"
        "AzureOpenAi|"
        "OpenRouter|DeepSeek|XAiGrok|Nvidia|Moonshot|Minimax|AwsBedrock|AlibabaCloud|VercelAiGateway|Databricks))$");
    return types.match(node.type).hasMatch();
}

bool isLocalModel(const Node& node, const NodeEffect& effect)
{
    static const QRegularExpression nearby(
        R"(//(localhost|127\.[\d.]+|10\.[\d.]+|192\.168\.[\d.]+|172\.(1[6-9]|2\d|3[01])\.[\d.]+|\[::1\]|[\w-]+|[\w.-]+\.(local|internal|lan))(:\d+)?(/|$))");
    const QString address =
        json::text(json::at(*node.parameters, "url")) + json::text(json::at(*node.parameters, "options", "baseURL"));
    if (node.type.contains(QRegularExpression("Ollama|Lemonade", QRegularExpression::CaseInsensitiveOption)))
        return true;
    return (effect.effect == Effect::Model || address.endsWith("/chat/completions")) &&
           nearby.match(address).hasMatch();
}

/// n8n counts the time that a run has waited against its limit.
bool waits(const Node& node)
{
    return node.type.endsWith(".wait") || node.type.endsWith(".form") ||
           json::text(json::at(*node.parameters, "operation")) == "sendAndWait";
}

class Survey {
public:
    Survey(const CurrentWorkflow& current, Tier tier, const TierRule& rule)
        : m_body(*current.body), m_tier(tier), m_rule(rule)
    {
    }

    void checkNode(const Node& node, const NodeEffect& effect)
    {
        const auto nodes = json::elements(json::at(m_body, "nodes"));
        const Json& saved =
            *std::ranges::find(nodes, node.name, [](const Json& each) { return json::text(json::at(each, "name")); });
        const bool isLocal = isLocalModel(node, effect);
        m_hasLocalModel = m_hasLocalModel || isLocal;
        m_waits = m_waits || waits(node);
        if (json::text(json::at(saved, "id")).isEmpty())
            return;

        // A limit that an expression works out is its author's business.
        const Json& limit = json::at(*node.parameters, "options", "timeout");
        const Json& options = json::at(*node.parameters, "options");
        const qint64 wanted = isLocal ? m_rule.localModelTimeoutMs : m_rule.requestTimeoutMs;
        const qint64 ms = json::integer(limit);
        if (takesTimeout(node) && wanted > 0 && (limit.is_null() || limit.is_number()) &&
            (options.is_null() || options.is_object()) && (ms <= 0 || ms > wanted || (isLocal && ms < wanted))) {
            add(saved, Setting::RequestTimeout, wanted,
                QString("%1 has %2; %3 gives %4 %5.")
                    .arg(node.name, ms <= 0 ? "no timeout of its own" : "a timeout of " + durationText(ms),
                         nameOf(m_tier), isLocal ? "a local model" : "a request", durationText(wanted)));
        }
        if (needsApproval(m_tier) && node.retriesOnFail && mayWrite(effect.effect))
            add(saved, Setting::RetryOnFail, false,
                node.name + " has Retry On Fail, so n8n can repeat its write without approval.");
    }

    std::vector<Departure> finish()
    {
        const qint64 wantedMs =
            m_hasLocalModel ? std::max(m_rule.flowTimeoutMs, m_rule.localModelTimeoutMs) : m_rule.flowTimeoutMs;
        const qint64 wanted = (wantedMs + 999) / 1000;
        const qint64 seconds = json::integer(json::at(m_body, "settings", "executionTimeout"));
        if (m_rule.flowTimeoutMs > 0 && !m_waits && (seconds <= 0 || seconds > wanted)) {
            add(m_body, Setting::FlowTimeout, wanted,
                QString("The workflow has %1; %2 gives it %3.")
                    .arg(seconds <= 0 ? "no time limit" : "a time limit of " + durationText(seconds * 1000),
                         nameOf(m_tier), durationText(wanted * 1000)));
        }
        if (json::at(m_body, "settings", "saveDataErrorExecution") == "none")
            add(m_body, Setting::SaveFailures, "all", "n8n does not save its failed runs, so Belay never sees them.");
        return std::move(m_found);
    }

private:
    void add(const Json& owner, Setting setting, const Json& value, const QString& sentence)
    {
        const bool isNode = &owner != &m_body;
        m_found.push_back({isNode ? json::text(json::at(owner, "name")) : QString(),
                           sentence,
                           {setting, isNode ? json::text(json::at(owner, "id")) : QString(), valueIn(owner, setting),
                            jsonText(value)}});
    }

    const Json& m_body;
    Tier m_tier;
    const TierRule& m_rule;
    bool m_hasLocalModel = false;
    bool m_waits = false;
    std::vector<Departure> m_found;
};

} // namespace

Names namesOf(Setting)
{
    static constexpr const char* names[] = {"flow_timeout", "request_timeout", "retry_on_fail", "save_failures"};
    return names;
}

std::vector<Departure> departuresOf(const CurrentWorkflow& current, Tier tier, const TierRule& rule,
                                    const EffectTable& effects)
{
    Survey survey(current, tier, rule);
    for (const Node& node : current.draft.nodes) {
        if (!node.isDisabled)
            survey.checkNode(node, effectOf(node, effects));
    }
    return survey.finish();
}

Result<Json> adjusted(Json workflow, const Adjustments& adjustments)
{
    for (const Adjustment& adjustment : adjustments) {
        Json* owner = ownerOf(workflow, adjustment);
        if (!owner || valueIn(*owner, adjustment.setting) != adjustment.before)
            return fail(Error::Code::HeldBack, "The workflow has been changed since it was looked at.");
        const Json::json_pointer place = placeOf(adjustment.setting);
        // A save merges settings, so one cannot be taken out.
        if (adjustment.after.isEmpty() && adjustment.setting != Setting::FlowTimeout)
            (*owner)[place.parent_pointer()].erase(place.back());
        else
            (*owner)[place] = json::parse(adjustment.after.toStdString()).value_or(-1);
    }
    return workflow;
}

Adjustments undoing(const Adjustments& done, const Json& workflow)
{
    Adjustments back;
    for (const Adjustment& adjustment : done) {
        if (const Json* owner = ownerOf(workflow, adjustment);
            owner && valueIn(*owner, adjustment.setting) == adjustment.after)
            back.push_back({adjustment.setting, adjustment.nodeId, adjustment.after, adjustment.before});
    }
    return back;
}

QString toText(const Adjustments& adjustments)
{
    Json list = Json::array();
    for (const Adjustment& each : adjustments)
        list.push_back(json::from(QStringList{nameOf(each.setting), each.nodeId, each.before, each.after}));
    return jsonText(list);
}

Adjustments adjustmentsFromText(const QString& text)
{
    Adjustments adjustments;
    const Json list = json::parse(text.toStdString()).value_or(Json());
    for (const Json& entry : json::elements(list)) {
        const QStringList parts = json::texts(entry);
        if (const auto setting = fromName<Setting>(parts.value(0)))
            adjustments.push_back({*setting, parts.value(1), parts.value(2), parts.value(3)});
    }
    return adjustments;
}

} // namespace belay::n8n
