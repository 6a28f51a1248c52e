#include "app/cli/command.h"
#include "app/cli/instances.h"
#include "app/cli/output.h"
#include "models/engine/auto/breakers.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using store::BreakerMode;

Status listBreakers(Call& call)
{
    const std::vector<engine::BreakerRow> rows = call.read(engine::breakers);
    JsonList list;
    Table table({"WORKFLOW", "NAME", "NODE", "STATE", "SINCE", "WAITING", "NEXT PROBE"});
    for (const engine::BreakerRow& row : rows) {
        if (call.wantsJson()) {
            list.add({{"instance", json::from(row.workflow.instance)},
                      {"workflow_id", json::from(row.workflow.id)},
                      {"workflow", json::from(row.workflowName)},
                      {"node", json::from(row.node)},
                      {"state", json::from(domain::nameOf(row.state))},
                      {"since", timeOrNull(row.since)},
                      {"waiting", row.waitingCases},
                      {"next_probe_at", timeOrNull(row.nextProbeAt)}});
        } else {
            table.add({row.workflow.instance + '/' + row.workflow.id, shortened(row.workflowName), shortened(row.node),
                       domain::nameOf(row.state), localTime(row.since), QString::number(row.waitingCases),
                       localTime(row.nextProbeAt)});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    if (rows.empty())
        printNotice("No breaker is open or forced, and none has been within a day.");
    return Status::Done;
}

Command forcing(const QString& name, const QString& help, BreakerMode mode)
{
    using enum Parameter::Count;
    return {name,
            help,
            {{"WORKFLOW", "", "INSTANCE/WORKFLOW_ID", Required},
             {"NODE", "", "The node's name, exactly as the queue shows it", Required},
             {"--reason", "TEXT", "Why; it goes into the log"}},
            [mode](Call& call) {
                must(engine::forceBreaker(call.store(), workflowIn(call.text("WORKFLOW")), call.text("NODE"), mode,
                                          call.text("--reason")));
                return listBreakers(call);
            }};
}

} // namespace

Commands breakerCommands()
{
    return {{"breakers", "List the circuit breakers that are open or forced, or were within a day", {}, listBreakers},
            {.name = "breaker",
             .help = "Force the circuit breaker of a workflow's node",
             .subcommands = {forcing("open", "Hold the node's automatic retries", BreakerMode::ForcedOpen),
                             forcing("close", "Let them go, however often it fails", BreakerMode::ForcedClosed),
                             forcing("auto", "Let it open and close by itself again", BreakerMode::Auto)}}};
}

} // namespace belay::cli
