#pragma once

#include "models/domain/json.h"
#include "models/domain/runs/runsummary.h"
#include "models/n8n/connection.h"

#include <memory>
#include <stop_token>

namespace belay::n8n {

class Http;

struct ApiError {
    enum class Kind {
        /// No usable connection, a timeout, 429, 502, 503 or 504: the instance is at fault, not the request.
        Unavailable,
        /// A wrong key, a missing scope, the API turned off, a redirect, a login page or a bad certificate.
        Denied,
        /// n8n itself says that there is no such execution or workflow.
        NotFound,
        /// 400: this server does not know a parameter or its value.
        Rejected,
        /// The answer passed the limit on its size.
        TooLarge,
        /// 500, or an answer that is cut short or not the JSON expected: perhaps only for this request.
        Unreadable,
        Cancelled,
    };

    /// What connecting must tell apart.
    enum class Cause {
        Other,
        /// No HTTP answer came, so another path on that server would fare no better.
        NoAnswer,
        WrongKey,
        MissingScope,
        /// The server has nothing at the API's path.
        NoApi,
        /// Likewise, although n8n itself is there.
        ApiTurnedOff,
        /// A web page came in place of JSON.
        WebPage,
    };

    Kind kind = Kind::Unavailable;
    /// Names the cause and what to do. It never holds a key, a header's value or the answer's body.
    QString message;
    Cause cause = Cause::Other;
};

template <typename T>
using ApiResult = tl::expected<T, ApiError>;

struct ListQuery {
    std::optional<domain::RunStatus> status;
    QString workflowId;
    QString cursor;
    int limit = 250;
    bool withData = false;
};

struct Page {
    /// The answer's `data`: a list of executions, highest id first.
    std::shared_ptr<const Json> rows;
    /// Empty on the last page.
    QString nextCursor;
    qint64 bytes = 0;
};

/// To a request that changes something.
struct WriteAnswer {
    enum class Kind {
        Done,
        /// Provably nothing ran: the request never left, or it was refused with 401, 403, 404, 409 or the like.
        NotSent,
        /// Anything else, a 5xx, a redirect and a lost connection included.
        Unknown,
    };

    Kind kind = Kind::Unknown;
    /// For `Done`.
    std::shared_ptr<const Json> body;
    QString message;
    /// 0 without an answer.
    int status = 0;
    /// n8n's own words for a refusal. They are not redacted.
    QString said;
};

/// What a request is for, in the terms that an error needs.
struct Purpose {
    /// The API key scope that it takes.
    QString scope;
    /// "execution 42" for a request about one object; empty for a list, which cannot be missing.
    QString object;
};

/// n8n's public API. Calls block, and return soon after `stop` is requested. For one thread at a time.
class Client {
public:
    static constexpr qint64 maxPageBytes = qint64{32} << 20;
    static constexpr qint64 maxExecutionBytes = qint64{128} << 20;

    explicit Client(Connection connection, std::stop_token stop = {}, Timeouts timeouts = {});
    ~Client();
    Q_DISABLE_COPY_MOVE(Client)

    ApiResult<Page> listExecutions(const ListQuery& query);

    /// With data, a run that n8n calls too large to display is asked for again in full, if it is within the limit.
    /// Where that fails, the answer without the data is returned.
    ApiResult<std::shared_ptr<const Json>> execution(qint64 id, bool withData);

    ApiResult<std::shared_ptr<const Json>> workflow(const QString& id);

    /// Sends the request at most once, and waits for the run to end. `Done` brings the new execution, whatever its
    /// status.
    WriteAnswer retry(qint64 id, bool loadWorkflow);

    /// Any other read. `path` is encoded, and below /api/v1.
    ApiResult<std::shared_ptr<const Json>> get(const QByteArray& path, const Purpose& purpose);

    /// Any other change, sent at most once.
    WriteAnswer send(const char* method, const QByteArray& path, const Json& body, const Purpose& purpose);

    /// Posts at most once to a path such as /webhook/…, without the API key: a run records the headers that it gets.
    WriteAnswer callWebhook(const QByteArray& path, const Json& body, const QList<Header>& headers = {});

    /// Whether a workflow can be saved without publishing it. Changes nothing.
    ApiResult<bool> canSaveDrafts();

    /// What the key may do. Fails on a server that does not tell, such as n8n 1.x.
    ApiResult<QStringList> scopes();

    /// Whether n8n's health check answers, which it does with the API turned off too.
    bool isHealthy();

private:
    std::unique_ptr<Http> m_http;
};

/// "/workflows/ID"
QByteArray workflowPath(const QString& id);

/// A cursor for the executions below `id`, in the form that n8n gives out.
QString cursorBelow(qint64 id, int limit);

} // namespace belay::n8n
