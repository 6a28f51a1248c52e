#include "models/n8n/client.h"

#include "models/domain/cases/lostruns.h"
#include "models/n8n/diagnosis.h"
#include "models/n8n/http.h"

#include <QUrl>

#include <nlohmann/json.hpp>

#include <algorithm>

namespace belay::n8n {
namespace {

using Body = std::shared_ptr<const Json>;
using IsExpected = std::function<bool(const Json&)>;

constexpr qint64 maxSmallAnswerBytes = qint64{4} << 20;

QByteArray executionPath(qint64 id)
{
    return "/api/v1/executions/" + QByteArray::number(id);
}

/// The whole of a successful answer, if it is the JSON expected.
ApiResult<Body> bodyOf(const Response& response, const Http& http, const Purpose& purpose, const IsExpected& isExpected)
{
    if (response.fault == Response::Fault::None && response.status / 100 == 2) {
        if (Result<Json> parsed = json::parse(response.body); parsed && isExpected(*parsed))
            return std::make_shared<const Json>(std::move(*parsed));
    }
    return tl::unexpected(diagnose(response, http.server(), purpose));
}

/// Statuses given before any work is done. Others, such as a proxy's 408 or 499, can come after it.
bool isRefusal(int status)
{
    constexpr int refusals[] = {400, 401, 402, 403, 404, 405, 406, 407, 409, 410, 411, 413, 414, 415, 422, 429, 431};
    return std::ranges::count(refusals, status) > 0;
}

bool isAnyJson(const Json&)
{
    return true;
}

WriteAnswer answerOf(const Response& response, const Http& http, const Purpose& purpose, const IsExpected& isExpected)
{
    const ApiResult<Body> body = bodyOf(response, http, purpose, isExpected);
    if (body)
        return {.kind = WriteAnswer::Kind::Done, .body = *body, .status = response.status};
    const bool ranNothing = !response.mayHaveLeft || isRefusal(response.status);
    return {.kind = ranNothing ? WriteAnswer::Kind::NotSent : WriteAnswer::Kind::Unknown,
            .message = body.error().message,
            .status = response.status,
            .said = errorMessageIn(response.body)};
}

} // namespace

Client::Client(Connection connection, std::stop_token stop, Timeouts timeouts)
    : m_http(std::make_unique<Http>(std::move(connection), std::move(stop), timeouts))
{
}

Client::~Client() = default;

ApiResult<Page> Client::listExecutions(const ListQuery& query)
{
    QByteArray target = "/api/v1/executions?limit=" + QByteArray::number(query.limit);
    if (query.status)
        target += "&status=" + domain::nameOf(*query.status).toLatin1();
    if (!query.workflowId.isEmpty())
        target += "&workflowId=" + QUrl::toPercentEncoding(query.workflowId);
    if (query.withData)
        target += "&includeData=true";
    if (!query.cursor.isEmpty())
        target += "&cursor=" + QUrl::toPercentEncoding(query.cursor);

    const Response response = m_http->get(target, maxPageBytes);
    const auto isPage = [](const Json& body) { return json::at(body, "data").is_array(); };
    return bodyOf(response, *m_http, {.scope = "execution:list"}, isPage).map([&](const Body& body) {
        return Page{.rows = Body(body, &json::at(*body, "data")),
                    .nextCursor = json::text(json::at(*body, "nextCursor")),
                    .bytes = std::ssize(response.body)};
    });
}

ApiResult<Body> Client::execution(qint64 id, bool withData)
{
    if (domain::isLostRun(id))
        return tl::unexpected(ApiError{ApiError::Kind::NotFound, "n8n lost this run when its database was reset."});
    const auto fetch = [&](const char* query) {
        return bodyOf(m_http->get(executionPath(id) + query, maxExecutionBytes), *m_http,
                      {"execution:read", QString("execution %1").arg(id)},
                      [id](const Json& body) { return json::integer(json::at(body, "id")) == id; });
    };
    ApiResult<Body> shown = fetch(withData ? "?includeData=true" : "");
    if (!shown || !withData || !json::isTrue(json::at(**shown, "dataTooLargeToDisplay")) ||
        json::integer(json::at(**shown, "jsonSizeBytes")) > maxExecutionBytes)
        return shown;
    ApiResult<Body> whole = fetch("?includeData=true&ignoreDataSizeLimit=true");
    return whole || whole.error().kind == ApiError::Kind::Cancelled ? whole : shown;
}

ApiResult<Body> Client::workflow(const QString& id)
{
    return bodyOf(m_http->get("/api/v1" + workflowPath(id), maxPageBytes), *m_http, {"workflow:read", "such workflow"},
                  [](const Json& body) { return json::at(body, "nodes").is_array(); });
}

WriteAnswer Client::retry(qint64 id, bool loadWorkflow)
{
    const Response response = m_http->sendOnce("POST", executionPath(id) + "/retry",
                                               json::dump({{"loadWorkflow", loadWorkflow}}), maxExecutionBytes);
    WriteAnswer answer =
        answerOf(response, *m_http, {"execution:retry", QString("execution %1").arg(id)}, [](const Json& body) {
            return json::integer(json::at(body, "id")) > 0 && json::at(body, "status").is_string();
        });
    // n8n 1.x answers any error with a 400, also where the retry ran and was stopped.
    if (response.status == 400)
        answer.kind = WriteAnswer::Kind::Unknown;
    if (response.status == 409)
        answer.message = "n8n refused to retry it (409): the run succeeded, is queued, or has no stored state.";
    return answer;
}

ApiResult<Body> Client::get(const QByteArray& path, const Purpose& purpose)
{
    return bodyOf(m_http->get("/api/v1" + path, maxPageBytes), *m_http, purpose, isAnyJson);
}

WriteAnswer Client::send(const char* method, const QByteArray& path, const Json& body, const Purpose& purpose)
{
    return answerOf(m_http->sendOnce(method, "/api/v1" + path, json::dump(body), maxPageBytes, Http::Wait::Briefly),
                    *m_http, purpose, isAnyJson);
}

WriteAnswer Client::callWebhook(const QByteArray& path, const Json& body, const QList<Header>& headers)
{
    WriteAnswer answer =
        answerOf(m_http->postToWebhook(path, json::dump(body), headers, maxSmallAnswerBytes), *m_http, {}, isAnyJson);
    if (answer.status >= 400)
        answer.message = QString("%1 answered the webhook call with %2.").arg(m_http->server()).arg(answer.status);
    return answer;
}

ApiResult<bool> Client::canSaveDrafts()
{
    // An n8n that does not know the parameter may ignore it and publish, so a save cannot be the test.
    const Response specification = m_http->get("/api/v1/openapi.yml", maxPageBytes);
    if (specification.fault != Response::Fault::None)
        return tl::unexpected(diagnose(specification, m_http->server(), {}));
    if (specification.status != 500)
        return specification.body.find("name: publishIfActive") != std::string::npos;

    // Installed below a hidden folder, as npx and nvm do it, n8n cannot serve that file. It does check the parameter
    // before it looks for the workflow, and there is none with this id.
    const auto statusFor = [&](const QByteArray& value) {
        const Json empty = {
            {"name", "none"}, {"nodes", Json::array()}, {"connections", Json::object()}, {"settings", Json::object()}};
        return send("PUT", "/workflows/no-such-workflow?publishIfActive=" + value, empty,
                    {"workflow:update", "such workflow"});
    };
    const WriteAnswer valid = statusFor("false");
    if (valid.status != 404 && valid.status != 400)
        return tl::unexpected(ApiError{ApiError::Kind::Denied, valid.message});
    return valid.status == 404 && statusFor("neither").status == 400;
}

ApiResult<QStringList> Client::scopes()
{
    return bodyOf(m_http->get("/api/v1/discover", maxSmallAnswerBytes), *m_http, {},
                  [](const Json& body) { return json::at(body, "data", "scopes").is_array(); })
        .map([](const Body& body) { return json::texts(json::at(*body, "data", "scopes")); });
}

bool Client::isHealthy()
{
    return bodyOf(m_http->get("/healthz", maxSmallAnswerBytes), *m_http, {},
                  [](const Json& body) { return json::text(json::at(body, "status")) == "ok"; })
        .has_value();
}

QByteArray workflowPath(const QString& id)
{
    return "/workflows/" + QUrl::toPercentEncoding(id);
}

QString cursorBelow(qint64 id, int limit)
{
    return QString::fromLatin1(QString(R"({"lastId":"%1","limit":%2})").arg(id).arg(limit).toLatin1().toBase64());
}

} // namespace belay::n8n
