#include "models/n8n/client.h"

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
    return bodyOf(m_http->get("/api/v1/workflows/" + QUrl::toPercentEncoding(id), maxPageBytes), *m_http,
                  {"workflow:read", "such workflow"},
                  [](const Json& body) { return json::at(body, "nodes").is_array(); });
}

RetryAnswer Client::retry(qint64 id, bool loadWorkflow)
{
    const Response response =
        m_http->postOnce(executionPath(id) + "/retry",
                         loadWorkflow ? R"({"loadWorkflow":true})" : R"({"loadWorkflow":false})", maxExecutionBytes);
    const ApiResult<Body> ran =
        bodyOf(response, *m_http, {"execution:retry", QString("execution %1").arg(id)}, [](const Json& body) {
            return json::integer(json::at(body, "id")) > 0 && json::at(body, "status").is_string();
        });
    if (ran)
        return {.kind = RetryAnswer::Kind::Ran, .execution = *ran};
    if (response.status == 409) {
        return {.kind = RetryAnswer::Kind::NotSent,
                .message = "n8n refused to retry it (409): the run succeeded, is queued, or has no stored state."};
    }
    const bool ranNothing = !response.mayHaveLeft || isRefusal(response.status);
    return {.kind = ranNothing ? RetryAnswer::Kind::NotSent : RetryAnswer::Kind::Unknown,
            .message = ran.error().message};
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

QString cursorBelow(qint64 id, int limit)
{
    return QString::fromLatin1(QString(R"({"lastId":"%1","limit":%2})").arg(id).arg(limit).toLatin1().toBase64());
}

} // namespace belay::n8n
