#include "models/engine/auto/policyedit.h"

#include "models/domain/edit/recipe.h"
#include "models/domain/runs/execution.h"
#include "models/domain/runs/rundata.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;

tl::unexpected<Error> misfit(const QString& why)
{
    return fail(Error::Code::BadInput, why);
}

/// The first of these places that holds some text; else null.
Json* firstText(Json& parameters, const std::vector<std::string>& pointers)
{
    for (const std::string& each : pointers) {
        const Json::json_pointer pointer(each);
        if (parameters.contains(pointer) && parameters[pointer].is_string() &&
            !json::text(parameters[pointer]).isEmpty())
            return &parameters[pointer];
    }
    return nullptr;
}

/// Where an HTTP Request node keeps a field of its body that was entered by name.
std::vector<std::string> bodyField(const Json& parameters, const char* name)
{
    const std::span<const Json> fields = json::elements(json::at(parameters, "bodyParameters", "parameters"));
    for (size_t place = 0; place < fields.size(); ++place) {
        if (json::at(fields[place], "name") == name)
            return {"/bodyParameters/parameters/" + std::to_string(place) + "/value"};
    }
    return {};
}

/// For the inside of a string in JSON or JavaScript, where n8n finds no expression in it.
QString escaped(const QString& text)
{
    return QString::fromStdString(json::dump(json::from(text)))
        .mid(1)
        .chopped(1)
        .replace('{', "\\u007b")
        .replace('}', "\\u007d");
}

// A body is JSON, JSON with expressions in it or one JavaScript object, so it is changed as text.

bool putModelInBody(Json& body, const QString& model)
{
    static const QRegularExpression member(
        R"re([{,]\s*["']?model["']?\s*:\s*\K(?:"(?:\{\{.*?\}\}|[^"\\])*"|'[^'\\]*')(?=\s*[,}]))re");
    QString text = json::text(body);
    const QRegularExpressionMatch match = member.match(text);
    if (!match.hasMatch() || member.match(text, match.capturedEnd()).hasMatch())
        return false;
    body = json::from(text.replace(match.capturedStart(), match.capturedLength(), '"' + escaped(model) + '"'));
    return true;
}

bool putInstructionInBody(Json& body, const QString& instruction)
{
    static const QRegularExpression prompt(R"re([{,]\s*["']?(?:system|instructions|content|prompt)["']?\s*:\s*")re");
    static const QRegularExpression messages(R"re([{,]\s*["']?messages["']?\s*:\s*\[)re");
    QString text = json::text(body);
    if (const QRegularExpressionMatch start = prompt.match(text); start.hasMatch())
        text.insert(start.capturedEnd(), escaped(instruction + "\n\n"));
    else if (const QRegularExpressionMatch list = messages.match(text); list.hasMatch())
        text.insert(list.capturedEnd(), R"({"role": "user", "content": ")" + escaped(instruction) + R"("}, )");
    else
        return false;
    body = json::from(text);
    return true;
}

Json* promptIn(Json& parameters)
{
    if (Json* system = firstText(parameters, {"/options/systemMessage", "/options/system", "/options/instructions"}))
        return system;
    // Such a node reads its prompt from the chat trigger, whatever its own text says.
    if (json::at(parameters, "promptType") == "auto") {
        parameters["promptType"] = "define";
        parameters["text"] = "={{ $json.chatInput }}";
    }
    std::vector<std::string> pointers = {"/text", "/prompt", "/inputText"};
    for (const char* list : {"messages", "responses"}) {
        if (const size_t count = json::elements(json::at(parameters, list, "values")).size(); count > 0)
            pointers.push_back(std::string("/") + list + "/values/" + std::to_string(count - 1) + "/content");
    }
    std::ranges::copy(bodyField(parameters, "prompt"), std::back_inserter(pointers));
    return firstText(parameters, pointers);
}

} // namespace

PolicyEdit::PolicyEdit(const Outline& outline, std::shared_ptr<const Json> data)
    : m_outline(outline), m_data(std::move(data))
{
    const Workflow shape{.nodes = std::vector<Node>(outline.nodes.size()), .edges = outline.edges};
    std::vector<int> starts;
    if (outline.failedNode >= 0)
        starts.push_back(outline.failedNode);
    m_mayRun = shape.runFrom(starts);
}

void PolicyEdit::restore(const Json& firstData)
{
    for (const Json& first : json::elements(json::at(firstData, "nodes"))) {
        const auto node = std::ranges::find(m_outline.nodes, json::text(json::at(first, "name")), &OutlineNode::name);
        const int place = static_cast<int>(node - m_outline.nodes.begin());
        if (node != m_outline.nodes.end() && m_mayRun[place] && json::at(first, "parameters").is_object())
            parametersOf(place) = json::at(first, "parameters");
    }
}

Result<> PolicyEdit::useFallback(const Fallback& fallback)
{
    if (m_outline.failedNode < 0)
        return misfit("Belay does not know which node failed.");
    if (!fallback.model.isEmpty())
        return useModel(fallback.model);
    for (const EditStep& step : fallback.edit) {
        const auto node = std::ranges::find(m_outline.nodes, step.node, &OutlineNode::name);
        if (!step.node.isEmpty() && (node == m_outline.nodes.end() || !m_mayRun[node - m_outline.nodes.begin()]))
            return misfit("No node " + step.node + " runs in this replay.");
    }
    m_storedSteps = fallback.edit;
    return {};
}

Result<> PolicyEdit::useModel(const QString& model)
{
    if (model.startsWith('='))
        return misfit("A model's name cannot be an expression.");
    // Of a node's own two models, the one that gave up last is as good to replace as the other.
    int asker = m_outline.failedNode;
    for (const Edge& edge : m_outline.edges) {
        if (edge.to == m_outline.failedNode && edge.kind == "ai_languageModel" &&
            (asker == m_outline.failedNode || m_outline.nodes[edge.from].state == NodeState::Failed))
            asker = edge.from;
    }
    Json parameters = parametersOf(asker);
    std::vector<std::string> pointers = {"/model", "/model/value", "/modelId", "/modelId/value", "/modelName"};
    std::ranges::copy(bodyField(parameters, "model"), std::back_inserter(pointers));
    if (Json* body = firstText(parameters, {"/jsonBody", "/body"}); !body || !putModelInBody(*body, model)) {
        Json* name = firstText(parameters, pointers);
        if (!name)
            return misfit("Belay finds no model among the parameters of " + m_outline.nodes[asker].name + '.');
        *name = json::from(model);
    }
    if (parameters == parametersOf(asker))
        return misfit(m_outline.nodes[asker].name + " asks that model already.");
    parametersOf(asker) = std::move(parameters);
    return {};
}

Result<> PolicyEdit::addInstruction(const QString& instruction)
{
    if (m_outline.failedNode < 0)
        return misfit("Belay does not know which node failed.");
    Json& parameters = parametersOf(m_outline.failedNode);
    if (Json* body = firstText(parameters, {"/jsonBody", "/body"}); body && putInstructionInBody(*body, instruction))
        return {};
    Json* prompt = promptIn(parameters);
    if (!prompt) {
        return misfit("Belay finds no prompt among the parameters of " + m_outline.nodes[m_outline.failedNode].name +
                      '.');
    }
    const QString text = json::text(*prompt);
    const bool needsQuoting = text.startsWith('=') && (instruction.contains("{{") || instruction.contains("}}"));
    *prompt = json::from(text + "\n\n" + (needsQuoting ? "{{ " + scriptString(instruction) + " }}" : instruction));
    return {};
}

Edit PolicyEdit::steps() const
{
    Edit edit;
    for (const auto& [place, wanted] : m_wanted) {
        for (EditStep& step : stepsBetween(m_outline.nodes[place].name, rundata::parameters(*m_data, place), *wanted)) {
            // Such text is the workflow's own expression.
            if (step.kind == EditStep::Kind::Set && step.value.startsWith("\"="))
                step.kind = EditStep::Kind::SetExpression;
            edit.push_back(std::move(step));
        }
    }
    std::ranges::copy(m_storedSteps, std::back_inserter(edit));
    return edit;
}

Json& PolicyEdit::parametersOf(int node)
{
    std::shared_ptr<Json>& parameters = m_wanted[node];
    if (!parameters)
        parameters = std::make_shared<Json>(rundata::parameters(*m_data, node));
    return *parameters;
}

} // namespace belay::engine
