#include "app/cli/changes.h"
#include "app/cli/output.h"
#include "models/engine/fixes/fixes.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

Status departures(Call& call)
{
    JsonList list;
    Table table({"WORKFLOW", "SETTING", "DEPARTURE"});
    for (const QString& typed : call.texts("WORKFLOW")) {
        const engine::WorkflowId id = workflowIn(typed);
        for (const n8n::Departure& departure : must(engine::fixesFor(call.store(), id)).departures) {
            const QString name = id.instance + '/' + id.id;
            if (call.wantsJson())
                list.add({{"workflow", json::from(name)},
                          {"setting", json::from(domain::nameOf(departure.fix.setting))},
                          {"node", textOrNull(departure.node)},
                          {"message", json::from(departure.sentence)}});
            else
                table.add({name, domain::nameOf(departure.fix.setting), departure.sentence});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

Status apply(Call& call)
{
    const engine::WorkflowId id = workflowIn(call.text("WORKFLOW"));
    const std::optional<n8n::Setting> only = call.choice<n8n::Setting>("--only");
    const engine::Fixes fixes = must(engine::fixesFor(call.store(), id));
    const bool undoes = call.has("--undo");
    engine::ChangeRequest request{id.instance, id.id,
                                  undoes ? store::ChangeKind::PolicyUndo : store::ChangeKind::PolicyApply};
    if (undoes)
        request.adjustments = fixes.undo;
    else
        std::ranges::transform(fixes.departures, std::back_inserter(request.adjustments), &n8n::Departure::fix);
    std::erase_if(request.adjustments, [&](const n8n::Adjustment& each) { return only && each.setting != only; });
    if (!request.adjustments.empty())
        return offerChange(call, request);

    printNotice(undoes ? "There is nothing to take back."
                       : "There is nothing to fix. Timeouts are compared only once the workflow has a tier.");
    if (call.wantsJson())
        printJson({{"changes", Json::array()}, {"done", false}});
    return Status::Done;
}

} // namespace

Commands applyCommands()
{
    using enum Parameter::Count;
    return {{"departures",
             "List where workflows' settings in n8n depart from their tiers",
             {{"WORKFLOW", "", "INSTANCE/WORKFLOW_ID", OneOrMore}},
             departures},
            {"apply",
             "Change a workflow in n8n so that it follows its tier",
             {{"WORKFLOW", "", "INSTANCE/WORKFLOW_ID", Required},
              {"--only", "SETTING", domain::allNames<n8n::Setting>()},
              {"--undo", "", "Take back the latest fixes"},
              {"--yes", "", "Change it; without this, only show the diff"}},
             apply}};
}

} // namespace belay::cli
