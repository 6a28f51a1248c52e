#include "app/cli/command.h"
#include "app/cli/input.h"
#include "app/cli/output.h"
#include "models/engine/databasechoice.h"
#include "models/engine/roster.h"
#include "models/secrets/secrets.h"
#include "models/store/instances.h"
#include "models/store/server.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

engine::DatabaseDraft databaseDraftIn(const Call& call, const QString& location)
{
    if (call.has("LOCATION") && store::holdsPassword(location)) {
        quit(Error::Code::BadInput,
             "Other users can see a command line. Take the password out of the address, and use --password-stdin.");
    }
    hasOneOf(call, {"--password-env", "--password-file", "--password-stdin"});
    return {.location = location,
            .password = call.has("--password-stdin") ? secretFromStandardInput("Password: ").trimmed() : QByteArray(),
            .passwordReference = referenceIn(call, "--password"),
            .caFile = call.text("--ca-file")};
}

Status printDatabase(const Call& call, const engine::DatabaseReport& report)
{
    static const QStringList transports = {"file", "plain", "encrypted", "verified"};
    if (call.wantsJson()) {
        printJson({{"location", json::from(store::displayName(report.location))},
                   {"user", textOrNull(report.user)},
                   {"empty", report.isEmpty},
                   {"transport", json::from(transports.at(static_cast<int>(report.transport)))}});
    } else {
        printLine(store::displayName(report.location));
        printLine(report.words());
    }
    return Status::Done;
}

Status testDatabase(Call& call)
{
    const QString location = call.has("LOCATION") ? call.text("LOCATION") : call.location();
    return printDatabase(call, must(engine::testDatabase(databaseDraftIn(call, location))));
}

Status useDatabase(Call& call)
{
    const engine::DatabaseReport report = must(engine::useDatabase(databaseDraftIn(call, call.text("LOCATION"))));
    if (!qEnvironmentVariableIsEmpty("BELAY_DB"))
        printNotice("Warning: BELAY_DB is set, and comes before this choice.");
    return printDatabase(call, report);
}

Status listWatchers(Call& call)
{
    const std::vector<store::Instance> instances = call.read(store::instances);
    const auto namesOf = [&](const QList<qint64>& keys) {
        QStringList names;
        for (const store::Instance& instance : instances) {
            if (keys.contains(instance.key))
                names << instance.settings.name;
        }
        return names;
    };
    const std::vector<store::Watcher> watchers = call.read(engine::rosterIn).watchers;
    JsonList list;
    Table table({"HOST", "ROLE", "SINCE", "HOLDS", "HAS THE KEY OF"});
    for (const store::Watcher& watcher : watchers) {
        if (call.wantsJson()) {
            list.add({{"host", json::from(watcher.host)},
                      {"user", json::from(watcher.person)},
                      {"started_at", timeOrNull(watcher.startedAt)},
                      {"holds", json::from(namesOf(watcher.holds))},
                      {"can_serve", json::from(namesOf(watcher.canServe))}});
        } else {
            table.add({watcher.host, watcher.person, localTime(watcher.startedAt), namesOf(watcher.holds).join(", "),
                       namesOf(watcher.canServe).join(", ")});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    if (watchers.empty() && !call.wantsJson())
        printNotice("No watcher is alive. `belay-cli watch` starts one.");
    return Status::Done;
}

} // namespace

Commands databaseCommands()
{
    const auto parameters = [](const char* location, Parameter::Count count) -> std::vector<Parameter> {
        return {
            {"LOCATION", "", location, count},
            {"--password-env", "VAR", "The environment variable that holds the password, now and at each later use"},
            {"--password-file", "FILE", "The file that holds it, now and at each later use"},
            {"--password-stdin", "", "Read it from standard input; `use` keeps it in the keychain"},
            {"--ca-file", "FILE", "The certificate of a private CA, as PEM"}};
    };
    return {
        {.name = "database",
         .help = "Choose the database that the window and this program open",
         .subcommands = {{"test", "Connect, and say as whom and how safely; changes nothing",
                          parameters("A path or a postgresql:// address; by default the one in use",
                                     Parameter::Count::Optional),
                          testDatabase},
                         {"use", "Open a database, and remember it",
                          parameters("A path or a postgresql:// address", Parameter::Count::Required), useDatabase},
                         {"forget", "Go back to your own file, and delete a password that was kept", {}, useDatabase}}},
        {"watchers", "List the watchers that are alive, and the instances that each holds", {}, listWatchers}};
}

} // namespace belay::cli
