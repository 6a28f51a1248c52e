#include "models/domain/effects/effecttable.h"

#include "models/domain/classify/rulepattern.h"
#include "models/domain/effects/httprequest.h"
#include "models/domain/effects/operationdefaults.h"
#include "models/domain/effects/sourcecode.h"
#include "models/domain/ruletable.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <optional>

namespace belay::domain {
namespace {

/// A node as rules see it.
struct Node {
    /// The type in full and in short, and for a tool variant also the type that it is made from.
    std::vector<std::string> types;
    /// Whether the table of defaults lists it, so that its operations' verbs can be trusted.
    bool isKnownService = false;
    const Json& parameters;
    /// Values that Belay worked out; they hide parameters of the same name.
    QHash<QString, QString> derived;

    std::string value(const QString& path) const
    {
        if (const auto found = derived.constFind(path); found != derived.cend())
            return found->toStdString();
        const Json* member = &parameters;
        for (const QString& key : path.split('.'))
            member = &json::at(*member, key.toStdString());
        return member->is_structured() ? json::dump(*member) : json::text(*member).toStdString();
    }
};

struct Rule {
    /// Only built-in rules may leave it out, to mean every known service.
    std::optional<RulePattern> type;
    std::vector<std::pair<QString, RulePattern>> when;
    Effect effect = Effect::Unknown;
    bool writesInSteps = false;

    bool matches(const Node& node) const
    {
        const auto isType = [this](const std::string& name) { return type->matches(name); };
        const auto holds = [&](const auto& condition) { return condition.second.matches(node.value(condition.first)); };
        return (type ? std::ranges::any_of(node.types, isType) : node.isKnownService) &&
               std::ranges::all_of(when, holds);
    }
};

Result<Rule> readRule(const Json& entry, const RulePlace& place)
{
    static const QStringList fields{"node", "when", "effect", "writesInSteps"};
    const auto refuse = [&](const QString& field, const QString& problem) {
        return ruleError(place.table, place.index, field, problem);
    };
    if (const auto checked = checkRuleFields(place.table, place.index, entry, fields); !checked)
        return fail(checked.error());
    const auto effect = fromName<Effect>(json::text(json::at(entry, "effect")));
    if (!effect)
        return refuse("effect", "use one of " + allNames<Effect>());
    if (entry.contains("writesInSteps") && !entry["writesInSteps"].is_boolean())
        return refuse("writesInSteps", "give true or false");
    if (entry.contains("when") && !entry["when"].is_object())
        return refuse("when", "give an object of parameter names and regular expressions");
    if (!entry.contains("node") && !place.builtIn)
        return refuse("node", "name the node type");

    Rule rule{.effect = *effect, .writesInSteps = json::isTrue(json::at(entry, "writesInSteps"))};
    if (entry.contains("node")) {
        const auto type = RulePattern::read(entry["node"], RulePattern::Fit::Whole, place, "node");
        if (!type)
            return fail(type.error());
        rule.type = *type;
    }
    for (const auto& [key, value] : json::members(json::at(entry, "when"))) {
        const QString path = QString::fromStdString(key);
        const auto pattern = RulePattern::read(value, RulePattern::Fit::Whole, place, "when." + path);
        if (!pattern)
            return fail(pattern.error());
        rule.when.emplace_back(path, *pattern);
    }
    return rule;
}

QString withoutToolSuffix(const QString& type)
{
    return type.endsWith(u"Tool") ? type.chopped(4) : type;
}

QString actionOf(const Operation& operation)
{
    QStringList parts;
    for (const QString& part : {operation.resource, operation.name}) {
        if (!part.isEmpty())
            parts << (part.startsWith('=') ? "{…}" : part.left(60));
    }
    return parts.join(": ");
}

QString calledWorkflowOf(const Json& parameters)
{
    const QString source = json::text(json::at(parameters, "source"));
    const Json& chosen = json::at(parameters, "workflowId");
    const QString id = json::text(chosen.is_object() ? json::at(chosen, "value") : chosen).trimmed();
    if ((!source.isEmpty() && source != u"database") || id.contains(u"{{"))
        return {};
    return id.startsWith('=') ? id.mid(1) : id;
}

void describeRequest(Node& node, NodeEffect& described, bool hasOldLayout)
{
    const HttpRequest request = readHttpRequest(node.parameters, hasOldLayout);
    node.derived["method"] = request.method;
    node.derived["endpoint"] = request.endpoint;
    described.action = request.summary();
    described.idempotencyKey = request.idempotencyHeader;
    described.writesInSteps = request.paginates;
}

void describeQuery(Node& node, NodeEffect& described)
{
    const SqlShape shape = sqlShapeOf(node.value(node.parameters.contains("sqlQuery") ? "sqlQuery" : "query"));
    node.derived["plainSelect"] = shape == SqlShape::PlainSelect ? "true" : "false";
    described.writesInSteps = shape == SqlShape::Script;
}

void describeCode(Node& node, NodeEffect& described)
{
    const QStringList sources{"jsCode", "pythonCode", "functionCode"};
    const bool reachesOutside =
        std::ranges::any_of(sources, [&](const QString& source) { return mayReachOutside(node.value(source)); });
    node.derived["reachesOutside"] = reachesOutside ? "true" : "false";
    if (reachesOutside)
        described.action = "code that may reach outside n8n";
}

} // namespace

Names namesOf(Effect)
{
    static constexpr const char* names[] = {"none", "read", "model", "write", "send", "sub_workflow", "unknown"};
    return names;
}

bool mayWrite(Effect effect)
{
    return effect != Effect::None && effect != Effect::Read && effect != Effect::Model;
}

struct EffectTable::Table {
    std::vector<Rule> rules;
    OperationDefaults defaults;
};

Result<EffectTable> EffectTable::create(const Json& userRules)
{
    const Json builtIn = builtInTable("effects");
    auto table = std::make_shared<Table>();
    table->defaults = OperationDefaults(json::at(builtIn, "defaults"));

    const auto append = [&](const Json& list, bool isBuiltIn) {
        return appendRules(table->rules, list, {.table = "effects", .builtIn = isBuiltIn}, readRule);
    };
    return checkRuleList("effects", userRules)
        .and_then([&] { return append(userRules, false); })
        .and_then([&] { return append(json::at(builtIn, "rules"), true); })
        .map([&] {
            EffectTable effects;
            effects.m_table = table;
            return effects;
        });
}

NodeEffect EffectTable::effectOf(const QString& nodeType, double typeVersion, const Json& parameters) const
{
    const QString type = withoutToolSuffix(shortNodeType(nodeType));
    Node node{.isKnownService = m_table->defaults.knows(type), .parameters = parameters};
    QStringList types{type, shortNodeType(nodeType), withoutToolSuffix(nodeType), nodeType};
    types.removeDuplicates();
    for (const QString& name : types)
        node.types.push_back(name.toStdString());

    const Operation operation = m_table->defaults.complete(
        type, typeVersion,
        {json::text(json::at(parameters, "resource")), json::text(json::at(parameters, "operation"))});
    node.derived = {
        {"resource", operation.resource}, {"operation", operation.name}, {"version", QString::number(typeVersion)}};

    NodeEffect described{.action = actionOf(operation)};
    if (type == u"httpRequest" || type == u"lc.toolHttpRequest")
        describeRequest(node, described, type == u"httpRequest" && typeVersion < 3);
    else if (operation.name == u"executeQuery")
        describeQuery(node, described);
    else
        describeCode(node, described);

    const auto rule = std::ranges::find_if(m_table->rules, [&](const Rule& each) { return each.matches(node); });
    if (rule != m_table->rules.end()) {
        described.effect = rule->effect;
        described.writesInSteps |= rule->writesInSteps;
    }
    described.writesInSteps &= mayWrite(described.effect);
    if (described.effect == Effect::SubWorkflow) {
        described.action = "runs a sub-workflow";
        described.calledWorkflowId = calledWorkflowOf(parameters);
    }
    if (described.action.isEmpty())
        described.action = type.section('.', -1);
    return described;
}

} // namespace belay::domain
