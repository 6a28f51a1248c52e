#include "models/n8n/runversion.h"

#include <QUrl>

#include <nlohmann/json.hpp>

namespace belay::n8n {

QString versionOfRun(const Json& execution)
{
    if (execution.contains("workflowVersionId"))
        return json::text(json::at(execution, "workflowVersionId"));
    // A test run has whatever the editor held, saved or not.
    return json::at(execution, "mode") == "manual" ? QString()
                                                   : json::text(json::at(execution, "workflowData", "activeVersionId"));
}

std::shared_ptr<const Json> runWithVersion(Client& client, qint64 id)
{
    const auto run = client.execution(id, false).value_or(nullptr);
    return !run || run->contains("workflowVersionId") ? run : client.execution(id, true).value_or(run);
}

std::shared_ptr<const Json> savedVersion(Client& client, const QString& workflowId, const QString& versionId)
{
    for (const char* step : {"/versions/", "/"}) {
        const auto saved =
            client.get(workflowPath(workflowId) + step + QUrl::toPercentEncoding(versionId), {"workflow:read"});
        if (saved && json::at(**saved, "nodes").is_array())
            return *saved;
    }
    return nullptr;
}

} // namespace belay::n8n
