#include "app/cli/command.h"
#include "app/cli/instances.h"
#include "app/cli/output.h"
#include "models/engine/costs/limits.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using store::LimitKind;

Status listLimits(Call& call)
{
    JsonList list;
    Table table({"KIND", "FOR", "LIMIT", "SPENT", "NAME"});
    for (const auto& [limit, spent] : call.read(engine::limitRows)) {
        const bool countsCalls = limit.kind == LimitKind::ToolCalls;
        if (call.wantsJson()) {
            list.add({{"kind", json::from(domain::nameOf(limit.kind))},
                      {"instance", textOrNull(limit.instanceName)},
                      {"workflow_id", textOrNull(limit.workflowId)},
                      {"limit_usd", textOrNull(countsCalls ? QString() : limit.amount.exact())},
                      {"calls", limit.calls > 0 ? Json(limit.calls) : Json()},
                      {"spent_usd", textOrNull(spent && spent->hasPrice() ? spent->cost.exact() : QString())},
                      {"set_at", timeOrNull(limit.setAt)}});
        } else {
            table.add({domain::nameOf(limit.kind), engine::scopeText(limit), engine::valueText(limit),
                       spent ? spent->costText() : QString(), shortened(limit.workflowName)});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

Status changeLimit(Call& call)
{
    if (call.has("--instance") && call.has("--workflow"))
        quit(Error::Code::BadInput, "Give --instance or --workflow, not both.");
    const engine::WorkflowId scope =
        call.has("--workflow") ? workflowIn(call.text("--workflow")) : engine::WorkflowId{call.text("--instance"), {}};
    must(engine::changeLimit(call.store(), call.choice<LimitKind>("KIND").value_or(LimitKind::Run), scope,
                             call.has("VALUE") ? std::optional(call.text("VALUE")) : std::nullopt));
    return listLimits(call);
}

} // namespace

Commands limitCommands()
{
    using enum Parameter::Count;
    const Parameter kind{"KIND", "", domain::allNames<LimitKind>(), Required};
    const Parameter instance{"--instance", "NAME", "For one instance, rather than all"};
    const Parameter workflow{"--workflow", "INSTANCE/WORKFLOW_ID", "For one workflow"};
    const Parameter value{"VALUE", "", "US dollars; for tool_calls a number, or off", Required};
    return {{.name = "limit",
             .help = "Limits on costs and on an agent's tool calls, which open a case when passed",
             .subcommands = {{"list", "List the limits, and what has been spent", {}, listLimits},
                             {"set", "Set a limit", {kind, value, instance, workflow}, changeLimit},
                             {"remove", "Remove a limit", {kind, instance, workflow}, changeLimit}}}};
}

} // namespace belay::cli
