#include "tests/support/workflow.h"

#include <QJsonArray>

namespace belay::testing {
namespace {

Node trigger(const Workflow& workflow)
{
    if (workflow.isSubWorkflow)
        return {"Trigger", "n8n-nodes-base.executeWorkflowTrigger", 1.1, {{"inputSource", "passthrough"}}};
    return {"Trigger",
            "n8n-nodes-base.webhook",
            2,
            {{"httpMethod", "POST"},
             {"path", workflow.webhookPath},
             {"options", QJsonObject{{"responseData", "={{ $execution.id }}"}}}},
            {{"webhookId", workflow.webhookPath}}};
}

QJsonObject encode(const Node& node, int column, int row)
{
    QJsonObject encoded = node.extra;
    encoded["id"] = node.name;
    encoded["name"] = node.name;
    encoded["type"] = node.type;
    encoded["typeVersion"] = node.version;
    encoded["parameters"] = node.parameters;
    encoded["position"] = QJsonArray{column * 240, row * 200};
    return encoded;
}

QJsonObject connection(const Node& from, const Node& to)
{
    const QJsonValue targets = QJsonArray{QJsonObject{{"node", to.name}, {"type", from.output}, {"index", 0}}};
    return {{from.output, QJsonArray{targets}}};
}

QJsonObject locator(const QString& id)
{
    return {{"__rl", true}, {"mode", "id"}, {"value", id}};
}

} // namespace

QJsonObject Workflow::definition() const
{
    std::vector<Node> chain = nodes;
    chain.insert(chain.begin(), trigger(*this));

    QJsonArray encoded;
    QJsonObject wiring;
    const Node* previous = nullptr;
    int column = 0;
    for (const Node& node : chain) {
        int row = 0;
        encoded.append(encode(node, column, row));
        if (previous)
            wiring[previous->name] = connection(*previous, node);
        for (const Node& subNode : node.subNodes) {
            encoded.append(encode(subNode, column, ++row));
            wiring[subNode.name] = connection(subNode, node);
        }
        previous = &node;
        ++column;
    }

    for (const QString& source : connections.keys())
        wiring[source] = connections[source];

    QJsonObject allSettings = settings;
    allSettings["executionOrder"] = "v1";
    return {{"name", name}, {"nodes", encoded}, {"connections", wiring}, {"settings", allSettings}};
}

namespace node {

// Defaults are left out, as n8n's editor leaves them out.
Node httpRequest(const QString& name, const HttpCall& call)
{
    QJsonObject parameters{{"url", call.url}};
    if (call.method != "GET")
        parameters["method"] = call.method;
    if (call.timeoutMs > 0)
        parameters["options"] = QJsonObject{{"timeout", call.timeoutMs}};
    if (!call.headers.isEmpty()) {
        QJsonArray pairs;
        for (const auto& [header, value] : call.headers.asKeyValueRange())
            pairs.append(QJsonObject{{"name", header}, {"value", value}});
        parameters["sendHeaders"] = true;
        parameters["headerParameters"] = QJsonObject{{"parameters", pairs}};
    }
    if (call.method != "GET" || !call.body.isEmpty()) {
        parameters["sendBody"] = true;
        parameters["specifyBody"] = "json";
        parameters["jsonBody"] =
            call.body.isEmpty() ? "={{ JSON.stringify($('Trigger').first().json.body ?? {}) }}" : call.body;
    }
    return {name, "n8n-nodes-base.httpRequest", 4.2, parameters};
}

Node code(const QString& name, const QString& javaScript)
{
    return {name, "n8n-nodes-base.code", 2, {{"jsCode", javaScript}}};
}

Node splitOut(const QString& name, const QString& field)
{
    return {name, "n8n-nodes-base.splitOut", 1, {{"fieldToSplitOut", field}}};
}

Node wait(const QString& name, double seconds)
{
    return {name, "n8n-nodes-base.wait", 1.1, {{"amount", seconds}, {"unit", "seconds"}}};
}

Node waitForWebhook(const QString& name)
{
    return {name,
            "n8n-nodes-base.wait",
            1.1,
            {{"resume", "webhook"}, {"httpMethod", "POST"}},
            {{"webhookId", uniqueName()}}};
}

Node stopAndError(const QString& name, const QString& message)
{
    return {name, "n8n-nodes-base.stopAndError", 1, {{"errorMessage", message}}};
}

Node executeWorkflow(const QString& name, const QString& workflowId)
{
    return {name, "n8n-nodes-base.executeWorkflow", 1.2, {{"workflowId", locator(workflowId)}}};
}

Node askModel(const QString& name, const QString& prompt, const QString& credentialId)
{
    const QJsonObject credential{{"id", credentialId}, {"name", "Stand-in model"}};
    const Node model{.name = name + " model",
                     .type = "@n8n/n8n-nodes-langchain.lmChatOpenAi",
                     .version = 1.2,
                     .parameters = {{"model", locator("gpt-4o-mini")}, {"options", QJsonObject{{"maxRetries", 0}}}},
                     .extra = {{"credentials", QJsonObject{{"openAiApi", credential}}}},
                     .output = "ai_languageModel"};
    return {.name = name,
            .type = "@n8n/n8n-nodes-langchain.chainLlm",
            .version = 1.7,
            .parameters = {{"promptType", "define"}, {"text", prompt}},
            .subNodes = {model}};
}

} // namespace node
} // namespace belay::testing
