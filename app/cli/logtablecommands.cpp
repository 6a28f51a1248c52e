#include "app/cli/command.h"
#include "app/cli/input.h"
#include "app/cli/instances.h"
#include "app/cli/output.h"
#include "models/engine/logs/logcommands.h"
#include "models/secrets/secrets.h"
#include "models/store/server.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

Status listLogTables(Call& call)
{
    JsonList list;
    Table table({"INSTANCE", "TABLE", "WHERE", "ZONE", "ROWS", "READ", "PROBLEM"});
    for (const store::LogTable& each : call.read(store::logTables)) {
        if (call.wantsJson()) {
            list.add({{"instance", json::from(each.instanceName)},
                      {"table", json::from(each.table)},
                      {"location", json::from(each.location)},
                      {"zone", json::from(each.zone)},
                      {"rows", each.rowsRead},
                      {"read_at", timeOrNull(each.readAt)},
                      {"error", textOrNull(each.error)}});
        } else {
            table.add({each.instanceName, each.table, each.location, each.zone, QString::number(each.rowsRead),
                       localTime(each.readAt), each.error});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

Status setLogTable(Call& call)
{
    engine::LogTableDraft draft{.instance = instanceKeyIn(call, "INSTANCE"),
                                .location = call.text("LOCATION"),
                                .table = call.text("--table"),
                                .zone = call.text("--zone")};
    if (call.has("LOCATION") + call.has("--url-env") + call.has("--url-file") + call.has("--url-stdin") > 1)
        quit(Error::Code::BadInput, "Give only one of LOCATION, --url-env, --url-file and --url-stdin.");
    if (store::holdsPassword(draft.location)) {
        quit(Error::Code::BadInput, "Other users can see a command line. Give an address with a password by "
                                    "--url-env, --url-file or --url-stdin, or put the password in ~/.pgpass.");
    }
    if (call.has("--url-env"))
        draft.reference = secrets::fromEnvironment(call.text("--url-env"));
    if (call.has("--url-file"))
        draft.reference = secrets::fromFile(call.text("--url-file"));
    if (call.has("--url-stdin"))
        draft.location = readSettingsFile("-");
    const store::LogTable table = must(engine::connectLogTable(call.store(), draft));
    printNotice(QString("Its times are read as %1. The next sync takes its rows.").arg(table.zone));
    return listLogTables(call);
}

Status removeLogTable(Call& call)
{
    must(engine::disconnectLogTable(call.store(), instanceKeyIn(call, "INSTANCE")));
    return listLogTables(call);
}

} // namespace

Commands logTableCommands()
{
    const Parameter instance{"INSTANCE", "", "The instance whose error workflow writes to it",
                             Parameter::Count::Required};
    return {{.name = "logtable",
             .help = "Follow a table of failures that an error workflow writes",
             .subcommands = {{"list", "List the tables, and how far they are read", {}, listLogTables},
                             {"set",
                              "Connect a table, read-only, or change its settings",
                              {instance,
                               {"LOCATION", "", "A SQLite file, or a postgresql:// address without a password"},
                               {"--url-env", "VAR", "The variable that holds the address"},
                               {"--url-file", "FILE", "The file that holds the address"},
                               {"--url-stdin", "", "Read the address from standard input, and keep it as a secret"},
                               {"--table", "NAME", QString("By default %1").arg(engine::usualLogTable)},
                               {"--zone", "ZONE", "Of created_at, such as Asia/Shanghai; by default the database's"}},
                              setLogTable},
                             {"remove", "Stop following it; its cases and costs stay", {instance}, removeLogTable}}}};
}

} // namespace belay::cli
