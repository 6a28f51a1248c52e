#include "models/n8n/modelcalls.h"

#include "models/domain/effects/httprequest.h"
#include "models/n8n/modelreply.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QUrl>

#include <nlohmann/json.hpp>

#include <map>

namespace belay::n8n {
namespace {

using namespace domain;
using Calls = std::vector<ModelCall>;

struct Provider {
    /// As price lists name it.
    const char* name;
    /// In the type of a node or of a credential.
    const char* word;
    const char* domain;
};

/// The first match counts.
constexpr Provider providers[] = {{"azure", "azureOpenAi", "openai.azure.com"},
                                  {"huggingface", "huggingFace", "router.huggingface.co"},
                                  {"openrouter", "openRouter", "openrouter.ai"},
                                  {"openai", "openAi", "api.openai.com"},
                                  {"anthropic", "anthropic", "api.anthropic.com"},
                                  {"google", "googleGemini", "generativelanguage.googleapis.com"},
                                  {"google", "googlePalm", "generativelanguage.googleapis.com"},
                                  {"google", "googleVertex", "aiplatform.googleapis.com"},
                                  {"aws", "awsBedrock", "amazonaws.com"},
                                  {"deepseek", "deepSeek", "api.deepseek.com"},
                                  {"groq", "groq", "api.groq.com"},
                                  {"mistral", "mistral", "api.mistral.ai"},
                                  {"x-ai", "xAi", "api.x.ai"},
                                  {"cohere", "cohere", "api.cohere.com"},
                                  {"perplexity", "perplexity", "api.perplexity.ai"},
                                  {"moonshotai", "moonshot", "api.moonshot.ai"},
                                  {"minimax", "minimax", "api.minimax.io"},
                                  {"alibaba", "alibabaCloud", "aliyuncs.com"},
                                  {"ollama", "ollama", "ollama.com"},
                                  {"lemonade", "lemonade", "lemonade-server.ai"}};

QString providerNamedIn(const QString& type)
{
    const auto* found = std::ranges::find_if(
        providers, [&](const Provider& provider) { return type.contains(provider.word, Qt::CaseInsensitive); });
    return found == std::end(providers) ? QString() : found->name;
}

QString providerAt(const QString& address)
{
    const QUrl url(address);
    const auto* found =
        std::ranges::find_if(providers, [&](const Provider& provider) { return url.host().endsWith(provider.domain); });
    constexpr int ollamaPort = 11434;
    if (found == std::end(providers))
        return url.port() == ollamaPort ? "ollama" : QString();
    return found->name;
}

/// Scheme, host and port, which hold no secret. Empty where an expression gives them.
QString originOf(const QString& address)
{
    static const QRegularExpression origin(R"(^=?\s*(https?://)(?:[^/?#]*@)?([\w.:\[\]-]+)(?:[/?#]|$))");
    const QRegularExpressionMatch match = origin.match(address);
    return match.captured(1) + match.captured(2).toLower();
}

enum class CallKind { Other, SubNode, Vendor, Http };

CallKind kindOf(const Node& node)
{
    static const QRegularExpression subNode(R"(\.(?:lm|embeddings|reranker)[A-Z]\w*$)");
    static const QRegularExpression vendor(
        R"(\.(?:openAi|anthropic|googleGemini|ollama|alibabaCloud|minimax|moonshot|perplexity|mistralAi)(?:Tool)?$)");
    static const QRegularExpression http(R"(\.(?:httpRequest(?:Tool)?|toolHttpRequest)$)");
    if (node.type.contains(subNode))
        return CallKind::SubNode;
    if (node.type.contains(vendor))
        return CallKind::Vendor;
    return node.type.contains(http) ? CallKind::Http : CallKind::Other;
}

/// What the parameters of an HTTP Request node say.
struct Request {
    bool isPost = false;
    bool hasModelPath = false;
    bool hasModelBody = false;
    bool isChunked = false;
    QString address;
    QString provider;
    QString model;
};

Request requestOf(const Node& node)
{
    static const QRegularExpression path(
        R"((?:/chat/completions|/v\d\w*/(?:completions|responses|messages|embeddings|embed|chat))"
        R"(|(?:\}|/openai)/(?:completions|responses|embeddings)|/deployments/[^/]+/(?:completions|embeddings))"
        R"(|:(?:generateContent|streamGenerateContent|rawPredict)|/api/(?:chat|generate|embed))"
        R"(|/model/.+/(?:converse|invoke)|/services/aigc/.+)/?$)");
    static const QRegularExpression modelKey(R"(\bmodel(?:_?id)?\b)", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression promptKey(R"(\b(?:messages|prompt|input)\b)");
    static const QRegularExpression turns(R"(\bmessages\b.*\brole\b|\bcontents\b.*\bparts\b)");
    static const QRegularExpression modelInPath(R"(/(?:models?|deployments)/([^{]+?)(?::\w+|/[a-z/]+)$)");
    static const QRegularExpression modelInBody(R"(\bmodel[\\"']*(?:\s*:\s*|,"value":)[\\"']+([\w./:@-]+)[\\"'])");

    const Json& parameters = *node.parameters;
    const HttpRequest http = readHttpRequest(parameters, node.version < 3 && !node.type.endsWith("toolHttpRequest"));
    QString body;
    for (const auto& [key, value] : json::members(parameters)) {
        if (QString::fromStdString(key).contains("body", Qt::CaseInsensitive))
            body += QString::fromStdString(json::dump(value)).replace("\\n", " ").replace("\\t", " ");
    }
    Request request{.isPost = http.method == "POST" || http.method.contains('{'),
                    .hasModelPath = http.endpoint.contains(path),
                    .hasModelBody = (body.contains(modelKey) && body.contains(promptKey)) || body.contains(turns),
                    .isChunked = http.endpoint.endsWith(":streamGenerateContent"),
                    .address = originOf(json::text(json::at(parameters, "url"))),
                    .model = QUrl::fromPercentEncoding(modelInPath.match(http.endpoint).captured(1).toUtf8())};
    request.provider = providerAt(request.address);
    if (request.provider.isEmpty())
        request.provider = providerNamedIn(json::text(json::at(parameters, "nodeCredentialType")));
    // These domains hold many other services.
    if (!request.hasModelPath && (request.provider == "aws" || request.provider == "alibaba"))
        request.provider.clear();
    if (request.model.isEmpty())
        request.model = modelInBody.match(body).captured(1);
    return request;
}

const Json& firstItem(const Json& run, std::string_view part, std::string_view connection = "ai_languageModel")
{
    return json::at(json::element(json::element(json::at(run, part, connection), 0), 0), "json");
}

QString textOrJson(const Json& value)
{
    return value.is_string() ? json::text(value) : QString::fromStdString(json::dump(value));
}

/// From a client's options or a node's parameters.
QString modelIn(const Json& settings)
{
    for (const char* key : {"model", "model_name", "modelName", "model_id", "modelId", "deployment_name"}) {
        const Json& given = json::at(settings, key);
        const QString name = json::text(given.is_object() ? json::at(given, "value") : given);
        if (!name.isEmpty() && !name.contains("{{"))
            return name.startsWith('=') ? name.mid(1) : name;
    }
    return {};
}

QString addressIn(const Json& options)
{
    for (const Json* address : {&json::at(options, "configuration", "baseURL"), &json::at(options, "base_url"),
                                &json::at(options, "anthropic_api_url")}) {
        if (address->is_string())
            return originOf(json::text(*address));
    }
    return {};
}

/// `call` has what is known without the run's data.
void addSubNodeCall(ModelCall call, const Json& run, Calls& calls)
{
    const Json& request = firstItem(run, "inputOverride");
    const Json& response = firstItem(run, "data");
    const bool isOtherModel =
        !firstItem(run, "data", "ai_embedding").is_null() || !firstItem(run, "data", "ai_reranker").is_null();
    if (request.is_null() && response.is_null() && !isOtherModel)
        return;

    const Json& options = json::at(request, "options");
    call.calledBy = json::text(json::at(json::element(json::at(run, "source"), 0), "previousNode"));
    call.address = addressIn(options);
    if (const QString provider = providerAt(call.address); !provider.isEmpty())
        call.provider = provider;
    if (const QString model = modelIn(options); !model.isEmpty())
        call.model = model;
    call.isEstimate = json::at(response, "tokenUsage").is_null() && response.contains("tokenUsageEstimate");
    call.rawUsage = &json::at(response, call.isEstimate ? "tokenUsageEstimate" : "tokenUsage");
    call.tokens = {tokenCount(json::at(*call.rawUsage, "promptTokens")),
                   tokenCount(json::at(*call.rawUsage, "completionTokens"))};
    const QString description = json::text(json::at(run, "error", "description"));
    call.error = description.isEmpty() ? json::text(json::at(run, "error", "message")) : description;
    for (const Json& message : json::elements(json::at(request, "messages")))
        call.prompt << textOrJson(message);

    QStringList answers;
    for (const Json& choices : json::elements(json::at(response, "response", "generations"))) {
        for (const Json& choice : json::elements(choices))
            answers << json::text(json::at(choice, "text"));
    }
    call.answer = answers.join('\n');
    calls.push_back(std::move(call));
}

ModelCall answered(ModelCall call, const ModelReply& reply)
{
    call.model = reply.model.isEmpty() ? call.model : reply.model;
    call.answer = reply.answer;
    call.tokens = reply.tokens;
    call.rawUsage = reply.usage;
    return call;
}

/// Where a node goes on after an error, n8n passes its input on, with any usage in it.
Items answersOf(const NodeRun& run)
{
    Items items = run.hasFailed || run.outputs.empty() ? Items() : run.outputs.front();
    std::erase_if(items, [](const Item& item) { return !json::at(*item.value, "error").is_null(); });
    return items;
}

Tokens sumIn(const Json& sum)
{
    return {tokenCount(json::at(sum, "inputTokens")), tokenCount(json::at(sum, "outputTokens"))};
}

bool asksModel(const Node& vendorNode)
{
    static const QStringList resources = {"file", "fileSearch", "conversation", "search"};
    static const QStringList operations = {"classify", "moderate", "list", "update", "deleteAssistant", "download"};
    return !resources.contains(json::text(json::at(*vendorNode.parameters, "resource"))) &&
           !operations.contains(json::text(json::at(*vendorNode.parameters, "operation")));
}

/// Items have usage only where they are not simplified, and then only that of the last turn with tools. The node's
/// sum has all turns, but no split by call or cache.
void addVendorCalls(const ModelCall& call, const NodeRun& run, const Json& stored, Calls& calls)
{
    const Json& sum = json::at(stored, "metadata", "tokenUsage");
    Tokens rest = sumIn(sum);
    Calls shares;
    for (const Item& item : answersOf(run)) {
        const ModelReply reply = readModelReply(*item.value);
        (reply.hasUsage ? calls : shares).push_back(answered(call, reply));
        rest = {std::max<qint64>(rest.input - reply.plain.input, 0),
                std::max<qint64>(rest.output - reply.plain.output, 0)};
    }
    if (shares.empty() && rest != Tokens())
        shares.push_back(call);
    // Even shares keep many small calls out of a price's size tier.
    for (qint64 left = std::ssize(shares); ModelCall & share : shares) {
        share.tokens = {rest.input / left, rest.output / left};
        share.rawUsage = &sum;
        rest = {rest.input - share.tokens.input, rest.output - share.tokens.output};
        --left;
        calls.push_back(std::move(share));
    }
}

/// The usage that has been in the run's items up to a time. Another service can give it back.
class SeenUsage {
public:
    explicit SeenUsage(const Workflow& workflow) : m_workflow(workflow) {}

    bool isEcho(const ModelReply& reply, int place, const NodeRun& run)
    {
        if (!m_isFilled)
            fill();
        const auto seen = m_first.find(reply.fingerprint);
        return seen != m_first.end() && seen->second.second != place && seen->second.first <= run.startedAt;
    }

private:
    void fill()
    {
        m_isFilled = true;
        for (int place = 0; place < std::ssize(m_workflow.nodes); ++place) {
            for (const NodeRun& run : m_workflow.nodes[place].runs)
                note(place, run);
        }
    }

    void note(int place, const NodeRun& run)
    {
        std::vector<std::string> fingerprints;
        for (const Items& output : run.outputs) {
            for (const Item& item : output)
                collectUsage(*item.value, fingerprints);
        }
        const std::pair here{run.startedAt, place};
        for (const std::string& fingerprint : fingerprints) {
            auto& first = m_first.try_emplace(fingerprint, here).first->second;
            first = std::min(first, here);
        }
    }

    const Workflow& m_workflow;
    bool m_isFilled = false;
    /// When and at which node each was first given.
    std::map<std::string, std::pair<qint64, int>> m_first;
};

void addHttpCalls(const ModelCall& call, const Node& node, const Request& request, const NodeRun& run, SeenUsage& seen,
                  Calls& calls)
{
    const QString field =
        json::text(json::at(*node.parameters, "options", "response", "response", "outputPropertyName"));
    const Json* lastInput = nullptr;
    for (const Item& item : answersOf(run)) {
        const ModelReply reply = readModelReply(*item.value, field.isEmpty() ? "data" : field.toStdString());
        const bool isSure = request.hasModelPath || !request.provider.isEmpty();
        const bool isLikely = request.hasModelBody || reply.hasAnswer;
        if (reply.hasUsage ? !isSure && (!isLikely || seen.isEcho(reply, call.node, run))
                           : !request.hasModelPath || (request.provider.isEmpty() && !reply.hasAnswer))
            continue;
        // n8n makes an item of each chunk of Gemini's stream; the last has the whole call's usage.
        const Json& input = json::at(*item.whole, "pairedItem");
        if (request.isChunked && lastInput && *lastInput == input)
            calls.pop_back();
        lastInput = &input;
        calls.push_back(answered(call, reply));
    }
}

/// n8n stores no text for an answer that calls tools, so this adds the tool runs that followed each call.
void addToolCalls(Calls& calls, const Workflow& workflow)
{
    std::map<QString, std::vector<ModelCall*>> byCaller;
    for (ModelCall& call : calls)
        byCaller[call.calledBy].push_back(&call);
    for (const Edge& edge : workflow.edges) {
        if (edge.kind != "ai_tool")
            continue;
        const Node& tool = workflow.nodes[edge.from];
        const std::vector<ModelCall*>& turns = byCaller[workflow.nodes[edge.to].name];
        for (const NodeRun& run : tool.runs) {
            const auto next = std::ranges::lower_bound(turns, run.startedAt, {}, &ModelCall::startedAt);
            if (next == turns.begin())
                continue;
            QString& answer = (*std::prev(next))->answer;
            answer += (answer.isEmpty() ? "[Calls " : "\n[Calls ") + tool.name;
            answer += run.input.empty() ? "]" : " with " + textOrJson(*run.input.front().value) + ']';
        }
    }
}

void addNodeCalls(const Workflow& workflow, int place, std::span<const Json> stored, SeenUsage& seen, Calls& calls)
{
    const Node& node = workflow.nodes[place];
    const CallKind kind = kindOf(node);
    const Request request = kind == CallKind::Http ? requestOf(node) : Request();
    ModelCall call{.node = place, .provider = request.provider, .address = request.address, .model = request.model};
    if (kind != CallKind::Http) {
        call.provider = providerNamedIn(node.type);
        call.model = modelIn(*node.parameters);
    }
    for (size_t index = 0; index < std::min(stored.size(), node.runs.size()); ++index) {
        const NodeRun& run = node.runs[index];
        call.startedAt = run.startedAt;
        if (kind == CallKind::Vendor && asksModel(node))
            addVendorCalls(call, run, stored[index], calls);
        else if (request.isPost)
            addHttpCalls(call, node, request, run, seen, calls);
        else
            addSubNodeCall(call, stored[index], calls);
    }
}

} // namespace

Calls readModelCalls(const Json& body, const RunSummary& summary, const Workflow& workflow)
{
    const Json& result = json::at(body, "data", "resultData");
    std::map<QString, std::span<const Json>> runs;
    for (const auto& [name, stored] : json::members(json::at(result, "runData")))
        runs[QString::fromStdString(name)] = json::elements(stored);
    for (const auto& [name, items] : json::members(json::at(result, "pinData")))
        runs.erase(QString::fromStdString(name));

    Calls calls;
    SeenUsage seen(workflow);
    for (int place = 0; place < std::ssize(workflow.nodes); ++place) {
        // A Model Selector records each call of the model behind it once more.
        if (const Node& node = workflow.nodes[place]; !node.isDisabled && !node.type.endsWith(".modelSelector"))
            addNodeCalls(workflow, place, runs[node.name], seen, calls);
    }
    std::ranges::stable_sort(calls, {}, &ModelCall::startedAt);
    addToolCalls(calls, workflow);

    // A retry, and a test run from the middle, start with the data of an earlier run. Older servers move `startedAt`
    // when a run goes on after a wait.
    const QDateTime created = QDateTime::fromString(json::text(json::at(body, "createdAt")), Qt::ISODateWithMs);
    const qint64 start =
        created.isValid() ? std::min(created.toMSecsSinceEpoch(), summary.startedAt) : summary.startedAt;
    for (ModelCall& call : calls) {
        call.isCopy = (summary.retryOf != 0 || summary.mode == "manual") && call.startedAt < start;
        if (call.model.startsWith("models/"))
            call.model = call.model.section('/', 1);
    }
    return calls;
}

bool mayCallModel(const Node& node)
{
    const CallKind kind = node.isDisabled ? CallKind::Other : kindOf(node);
    if (kind != CallKind::Http)
        return kind == CallKind::SubNode || (kind == CallKind::Vendor && asksModel(node));
    const Request request = requestOf(node);
    return request.isPost && (request.hasModelPath || request.hasModelBody || !request.provider.isEmpty());
}

Tokens tokensCarriedOn(const Execution& execution)
{
    const Json& stack =
        json::at(execution.body ? *execution.body : json::null(), "data", "executionData", "nodeExecutionStack");
    return sumIn(json::at(json::element(stack, 0), "metadata", "tokenUsage"));
}

bool isShareOfSum(const ModelCall& call)
{
    return call.rawUsage->contains("inputTokens") && call.rawUsage->size() == 2;
}

} // namespace belay::n8n
