#include "app/cli/instances.h"

#include "app/cli/output.h"
#include "models/secrets/secrets.h"

#include <nlohmann/json.hpp>

namespace belay::cli {

store::Instance instanceNamed(Call& call, const QString& name)
{
    return call.read([&](store::Db& db) { return store::instanceNamed(db, name.trimmed()); });
}

qint64 instanceKeyIn(Call& call, const QString& parameter)
{
    return call.has(parameter) ? instanceNamed(call, call.text(parameter)).key : 0;
}

engine::WorkflowId workflowIn(const QString& typed)
{
    const QStringList parts = typed.split('/');
    if (parts.size() != 2 || parts[0].trimmed().isEmpty() || parts[1].trimmed().isEmpty())
        quit(Error::Code::BadInput, "A workflow is written INSTANCE/WORKFLOW_ID, as `belay-cli workflows` lists it.");
    return {parts[0].trimmed(), parts[1].trimmed()};
}

void printInstances(const Call& call, const std::vector<store::Instance>& instances)
{
    JsonList list;
    Table table({"NAME", "URL", "KEY IN", "SYNCED", "WATCHED", "ERROR"});
    for (const auto& [key, settings, sync, isWatched] : instances) {
        const QString keyPlace = secrets::describe(settings.keyReference);
        if (call.wantsJson()) {
            list.add({{"name", json::from(settings.name)},
                      {"url", json::from(settings.url)},
                      {"key_in", json::from(keyPlace)},
                      {"synced_at", timeOrNull(sync.syncedAt)},
                      {"watched", isWatched},
                      {"error", textOrNull(sync.error)}});
        } else {
            table.add({settings.name, settings.url, keyPlace, sync.syncedAt == 0 ? "never" : localTime(sync.syncedAt),
                       isWatched ? "yes" : "no", sync.error});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    if (instances.empty() && !call.wantsJson())
        printNotice(noInstanceYet);
}

} // namespace belay::cli
