#include "models/n8n/probe.h"

#include "models/n8n/address.h"
#include "models/n8n/client.h"

#include <QUrl>

namespace belay::n8n {
namespace {

using Cause = ApiError::Cause;

/// A person is waiting, and the answers are small.
constexpr Timeouts probeTimeouts{.stall = std::chrono::seconds(15)};

template <typename T>
bool lacksScope(const ApiResult<T>& answer)
{
    return !answer && answer.error().cause == Cause::MissingScope;
}

/// `newest` is a row of the list, or null where there is no execution yet. n8n checks the scope before it looks for
/// the object, so one that does not exist serves as well.
Result<QStringList> checkScopes(Client& client, const Json& newest)
{
    const auto execution = client.execution(std::max<qint64>(json::integer(json::at(newest, "id")), 1), false);
    if (lacksScope(execution))
        return fail(Error::Code::Failed, execution.error().message);

    QStringList warnings;
    // Only a retry could test this scope, so a server that does not list the scopes is taken on trust.
    if (const auto scopes = client.scopes(); scopes && !scopes->contains("execution:retry"))
        warnings << "The API key lacks the scope execution:retry: Belay can watch, but not replay with it.";
    const QString workflowId = json::text(json::at(newest, "workflowId"));
    if (lacksScope(client.workflow(workflowId.isEmpty() ? "0" : workflowId)))
        warnings << "The API key lacks the scope workflow:read: Belay cannot replay with the current workflow.";
    return warnings;
}

/// An error at the wrong path says little: the more it shows of n8n itself, the more it counts.
int weightOf(const ApiError& error)
{
    if (error.cause == Cause::WrongKey || error.cause == Cause::MissingScope)
        return 3;
    if (error.cause == Cause::ApiTurnedOff)
        return 2;
    return error.cause == Cause::NoApi ? 0 : 1;
}

ApiError refined(ApiError error, Client& client, const QString& root)
{
    if ((error.cause != Cause::NoApi && error.cause != Cause::WebPage) || !client.isHealthy())
        return error;
    return {error.kind,
            QString("n8n answers at %1, but its public API is turned off. Start it without N8N_PUBLIC_API_DISABLED, "
                    "and let any proxy pass /api/v1 on.")
                .arg(root),
            Cause::ApiTurnedOff};
}

} // namespace

Result<Probed> probe(Connection connection, const QStringList& roots, const std::stop_token& stop)
{
    std::optional<ApiError> likeliest;
    for (const QString& root : roots) {
        connection.url = root;
        Client client(connection, stop, probeTimeouts);
        const ApiResult<Page> page = client.listExecutions({.limit = 1});
        if (page) {
            Result<QStringList> warnings = checkScopes(client, json::element(*page->rows, 0));
            if (stop.stop_requested())
                return fail(Error::Code::Failed, "Cancelled.");
            if (!warnings)
                return fail(warnings.error());
            if (travelsInClear(root)) {
                *warnings << QString("The API key and the runs' data travel to and from %1 unencrypted. Use https.")
                                 .arg(QUrl(root).host());
            }
            return Probed{root, *warnings};
        }
        const ApiError error = refined(page.error(), client, root);
        if (!likeliest || weightOf(error) > weightOf(*likeliest))
            likeliest = error;
        if (error.cause == Cause::NoAnswer)
            break;
    }
    return fail(Error::Code::Failed, likeliest.value_or(ApiError{}).message);
}

} // namespace belay::n8n
