#include "models/domain/edit/editor.h"

#include "models/domain/edit/masks.h"
#include "models/domain/edit/recipe.h"
#include "models/domain/edit/references.h"
#include "models/domain/gates/gateshape.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace belay::domain {
namespace {

Json::json_pointer pointerOf(const QString& text)
{
    return Json::json_pointer(text.toStdString());
}

/// Null where the pointer leads nowhere.
template <typename Value>
Value* find(Value& document, const Json::json_pointer& pointer)
{
    try {
        return &document.at(pointer);
    } catch (const Json::exception&) {
        return nullptr;
    }
}

Result<> takeStep(Json& document, const EditStep& step)
{
    const Json::json_pointer pointer = pointerOf(step.pointer);
    const bool removes = step.kind == EditStep::Kind::Remove;
    Json value = removes ? removal() : json::parse(step.value.toStdString()).value_or(Json());
    Json* parent = removes || pointer.empty() ? nullptr : find(document, pointer.parent_pointer());
    if (Json* present = find(document, pointer))
        *present = std::move(value);
    else if (parent && parent->is_object())
        (*parent)[pointer.back()] = std::move(value);
    else if (parent && parent->is_array() &&
             (pointer.back() == "-" || pointer.back() == std::to_string(parent->size())))
        parent->push_back(std::move(value));
    else
        return fail(Error::Code::BadInput, QString("\"%1\" leads nowhere.").arg(step.pointer));
    return {};
}

/// For showing: a removed member goes, and a removed entry leaves a null, so that the others keep their places.
void settleRemovals(Json& value)
{
    if (value.is_object()) {
        for (auto member = value.begin(); member != value.end();)
            member = isRemoval(*member) ? value.erase(member) : std::next(member);
    }
    if (isRemoval(value))
        value = nullptr;
    else if (value.is_structured())
        std::ranges::for_each(value, settleRemovals);
}

/// A list of items that was typed anew, with each item back in its old place.
Json inOldPlaces(Json items, const std::vector<qint64>& origins, size_t oldCount)
{
    if (items.size() == oldCount || items.size() != origins.size() || !std::ranges::is_sorted(origins) ||
        origins.front() < 0)
        return items;
    Json::array_t placed(oldCount);
    for (size_t index = 0; index < origins.size(); ++index)
        placed[static_cast<size_t>(origins[index])] = std::move(items[index]);
    return placed;
}

bool evaluatesBraces(const QString& nodeType)
{
    static const QRegularExpression types("\\.(postgres|mySql|microsoftSql|oracleDatabase|snowflake|googleBigQuery|"
                                          "merge|html|set|ldap|form)(Tool)?$");
    return types.match(nodeType).hasMatch();
}

/// n8n ignores a parameter that it does not know, so a slip of the finger would replay the run unchanged.
QString unknownParameter(const Edit& steps, const Json& saved, const Json& withDefaults)
{
    const auto isKnown = [&](const EditStep& step) {
        const Json::json_pointer top = pointerOf(step.pointer.section('/', 0, 1));
        return saved.contains(top) || withDefaults.contains(top);
    };
    // Setting one parameter can bring others into being, as a body's switch does.
    return withDefaults.is_null() || std::ranges::any_of(steps, isKnown) ? QString() : steps.front().pointer;
}

} // namespace

Editor::Editor(const Execution& execution, const Workflow& workflow, bool fromStart, Redactor redactor)
    : m_execution(execution), m_workflow(workflow), m_fromStart(fromStart), m_redactor(redactor),
      m_redaction(std::move(redactor))
{
    execution.teach(m_redaction);
    if (execution.stoppedAt >= 0)
        m_failed = workflow.find(execution.workflow.nodes[execution.stoppedAt].name);

    const std::vector<int> starts = execution.startsIn(workflow, fromStart);
    std::vector<bool> isOffered = workflow.runFrom(starts);
    if (fromStart && !starts.empty())
        isOffered[starts.front()] = false;
    for (const int gate : gateNodes(workflow))
        isOffered[gate] = false;
    for (int place = 0; place < std::ssize(isOffered); ++place) {
        if (isOffered[place] && !workflow.nodes[place].isDisabled)
            m_nodes.insert(place == m_failed ? 0 : m_nodes.size(), workflow.nodes[place].name);
    }
}

QString Editor::whyNoInput() const
{
    if (m_fromStart)
        return "A replay from the start makes its own input.";
    if (m_failed < 0 || m_execution.resumeInput.empty())
        return "n8n kept no input for the failed node.";
    const Node& failed = m_workflow.nodes[m_failed];
    if (!m_nodes.contains(failed.name))
        return whyNotEditable(failed.name);
    if (m_execution.resumeInputs > 1)
        return failed.name + " has several inputs.";
    if (failed.name == m_execution.triggerName())
        return failed.name + " starts the run, and has no input.";

    // The node runs under another name, and only some ways of referring to it can be rewritten.
    const bool ranBefore = m_execution.workflow.nodes[m_execution.stoppedAt].runs.size() > 1;
    for (const QString& name : m_nodes) {
        const int place = m_workflow.find(name);
        const Json& parameters = *m_workflow.nodes[place].parameters;
        const References references = referencesIn(parameters);
        const bool isNext = std::ranges::any_of(
            m_workflow.edges, [&](const Edge& edge) { return edge.from == m_failed && edge.to == place; });
        if (references.isComputed)
            return name + " works out a node's name as it runs, and could read the wrong items.";
        if ((place == m_failed || isNext) && mentions(parameters, "$prevNode"))
            return name + " asks which node came before it, and would get another name.";
        if (ranBefore &&
            (references.nodes.contains(failed.name) || (place == m_failed && mentions(parameters, "$runIndex"))))
            return name + " refers to earlier turns of " + failed.name + ", which it would no longer find.";
    }
    return {};
}

QString Editor::whyNotEditable(const QString& node) const
{
    const int place = m_workflow.find(node);
    if (place < 0)
        return QString("The workflow has no node %1. These can be edited: %2.").arg(node, m_nodes.join(", "));
    if (std::ranges::count(gateNodes(m_workflow), place) > 0)
        return node + " is part of an approval gate.";
    return node + " does not run in this replay, so an edit of it would do nothing.";
}

Json Editor::original(const QString& node) const
{
    if (!node.isEmpty()) {
        const Json& parameters = *m_workflow.nodes[m_workflow.find(node)].parameters;
        return parameters.is_object() ? parameters : Json::object();
    }
    Json items = Json::array();
    for (const Item& item : m_execution.resumeInput)
        items.push_back(*item.value);
    return items;
}

RedactedJson Editor::shown(const QString& node)
{
    return m_redaction.redact(original(node));
}

Result<AppliedEdit> Editor::apply(const Edit& edit)
{
    std::map<QString, Edit> stepsByNode;
    for (const EditStep& step : edit)
        stepsByNode[step.node].push_back(step);
    AppliedEdit applied;
    for (const auto& [node, steps] : stepsByNode) {
        const QString why = node.isEmpty() ? whyNoInput() : m_nodes.contains(node) ? QString() : whyNotEditable(node);
        if (!why.isEmpty())
            return fail(Error::Code::BadInput,
                        m_redaction.redact((node.isEmpty() ? "The input cannot be edited. " : "") + why).text());
        if (const Result<> done = applyTo(node, steps, applied); !done) {
            const QString subject = node.isEmpty() ? "the input" : node;
            return fail(Error::Code::BadInput,
                        m_redaction.redact("In " + subject + ", " + done.error().message).text());
        }
    }
    return applied;
}

Result<> Editor::applyTo(const QString& node, const Edit& steps, AppliedEdit& applied)
{
    const bool isInput = node.isEmpty();
    const Json source = original(node);
    const RedactedJson before = shown(node);
    RecipeRules rules{!isInput, !isInput && evaluatesBraces(m_workflow.nodes[m_workflow.find(node)].type)};
    Json typed = before.value();
    for (const EditStep& step : steps) {
        if (Result<> taken = takeStep(typed, step); !taken)
            return taken;
        if (step.kind == EditStep::Kind::SetExpression)
            rules.expressions.insert(step.pointer);
    }
    if (typed.type() != source.type())
        return fail(Error::Code::BadInput, isInput ? "the whole must stay a list." : "the whole must stay an object.");
    if (isInput)
        std::ranges::replace(typed, Json(), removal());
    else if (const int ran = m_execution.workflow.find(node); ran >= 0) {
        if (const QString typo = unknownParameter(steps, source, *m_execution.workflow.nodes[ran].parameters);
            !typo.isEmpty())
            return fail(Error::Code::BadInput, QString("\"%1\" is not a parameter of the node.").arg(typo));
    }

    const Result<Json> recipe = recipeFor(source, before.value(), typed, rules);
    if (!recipe || recipe->is_boolean())
        return recipe.map([](const Json&) {});
    if (isInput) {
        for (const Json& entry : (*recipe)["list"])
            applied.itemOrigins.push_back(entry[0].is_null() ? -1 : json::integer(entry[0]));
        if (const QString why = whyNotTheseItems(typed, applied.itemOrigins); !why.isEmpty())
            return fail(Error::Code::BadInput, why);
        typed = inOldPlaces(std::move(typed), applied.itemOrigins, source.size());
        applied.inputRecipe = std::make_shared<const Json>(*recipe);
    } else {
        applied.parameters[node] = std::make_shared<const Json>(cook(*recipe, source));
    }

    settleRemovals(typed);
    // Apart from `m_redaction`, which must show the other parts as it did before anything was typed.
    Redaction redaction(m_redactor);
    m_execution.teach(redaction);
    const RedactedJson after = redaction.redact(typed);
    QString refusal;
    forEachDifference(before.value(), typed, [&](const QString& pointer, const Json* was, const Json* is) {
        const Json* masked = is ? find(after.value(), pointerOf(pointer)) : nullptr;
        if (const QString label = masked ? credentialIn(*is, *masked)
                                  : is   ? "secret in its name"
                                         : "";
            !label.isEmpty())
            refusal =
                QString("\"%1\" looks like a credential (%2). Belay neither stores nor sends a typed one. Put it in "
                        "n8n under Credentials: a replay picks up a repaired credential by itself.")
                    .arg(pointer, label);
        const bool isDropped = !masked || (isInput && masked->is_null() && pointer.count('/') == 1);
        applied.changes.push_back({isInput ? "Input" : redaction.redact(node).text(), redaction.redact(pointer).text(),
                                   was ? jsonText(*was) : QString(), isDropped ? QString() : jsonText(*masked)});
    });
    return refusal.isEmpty() ? Result<>() : fail(Error::Code::BadInput, refusal);
}

QString Editor::whyNotTheseItems(const Json& items, const std::vector<qint64>& origins) const
{
    if (origins.empty())
        return "no item is left. Resolve or discard the case instead.";
    if (!std::ranges::all_of(items, [](const Json& item) { return item.is_object() || isRemoval(item); }))
        return "each item must be an object.";
    const bool hasFiles =
        std::ranges::any_of(m_execution.resumeInput, [](const Item& item) { return !item.files->empty(); });
    const bool isTraced = std::ranges::any_of(m_nodes, [&](const QString& name) {
        return !referencesIn(*m_workflow.nodes[m_workflow.find(name)].parameters).traced.empty();
    });
    if (std::ranges::count(origins, -1) > 0 && (hasFiles || isTraced)) {
        return "an item is new, or too unlike the old ones to tell which it was, so it would lack its files and its "
               "link to earlier nodes. Drop items by their place, and change the others field by field.";
    }
    return {};
}

} // namespace belay::domain
