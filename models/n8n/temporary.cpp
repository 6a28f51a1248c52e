#include "models/n8n/temporary.h"

#include <QUrl>

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

WriteAnswer post(Client& client, const QString& id, const char* action, const QString& scope)
{
    return client.send("POST", workflowPath(id) + action, Json::object(), {scope, "such workflow"});
}

/// n8n 1.x has another name for publishing, and cannot archive.
bool mayLackAction(const WriteAnswer& answer)
{
    return answer.status == 404 || answer.status == 405;
}

WriteAnswer deactivate(Client& client, const QString& id)
{
    return post(client, id, "/deactivate", "workflow:deactivate");
}

} // namespace

QString missingScopeForTemporaries(Client& client)
{
    const QStringList scopes = client.scopes().value_or(QStringList());
    for (const char* scope : {"workflow:create", "workflow:activate", "workflow:delete", "workflow:list"}) {
        if (!scopes.isEmpty() && !scopes.contains(scope))
            return scope;
    }
    return {};
}

WriteAnswer publishWorkflow(Client& client, const QString& id)
{
    WriteAnswer published = post(client, id, "/publish", "workflow:activate");
    if (!mayLackAction(published))
        return published;
    // Such a server does not list the key's scopes, and what cannot be taken down again must not go up.
    const WriteAnswer trial = deactivate(client, id);
    return trial.kind == WriteAnswer::Kind::Done ? post(client, id, "/activate", "workflow:activate") : trial;
}

WriteAnswer archiveWorkflow(Client& client, const QString& id)
{
    const WriteAnswer archived = post(client, id, "/archive", "workflow:delete");
    return mayLackAction(archived) ? deactivate(client, id) : archived;
}

WriteAnswer deleteWorkflow(Client& client, const QString& id)
{
    return client.send("DELETE", workflowPath(id), Json::object(), {"workflow:delete"});
}

ApiResult<std::shared_ptr<const Json>> workflowsNamed(Client& client, const QString& name)
{
    return client.get("/workflows?name=" + QUrl::toPercentEncoding(name), {"workflow:list"})
        .map([](const std::shared_ptr<const Json>& list) {
            return std::shared_ptr<const Json>(list, &json::at(*list, "data"));
        });
}

} // namespace belay::n8n
