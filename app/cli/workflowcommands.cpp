#include "app/cli/cases.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/store/instances.h"
#include "models/store/workflows.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

Status workflows(Call& call)
{
    JsonList list;
    Table table({"WORKFLOW", "TIER", "NAME"});
    for (const store::WorkflowRow& workflow : call.read(store::workflows)) {
        const QString id = workflow.instance + '/' + workflow.id;
        if (call.wantsJson()) {
            list.add({{"id", json::from(id)},
                      {"instance", json::from(workflow.instance)},
                      {"workflow_id", json::from(workflow.id)},
                      {"workflow", textOrNull(workflow.name)},
                      {"tier", toJson(workflow.tier)}});
        } else {
            table.add({id, domain::nameOf(workflow.tier), workflow.name});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

Status setTier(Call& call)
{
    const QStringList parts = call.text("WORKFLOW").split('/');
    if (parts.size() != 2 || parts[0].trimmed().isEmpty() || parts[1].trimmed().isEmpty())
        quit(Error::Code::BadInput, "A workflow is written INSTANCE/WORKFLOW_ID, as `belay-cli workflows` lists it.");
    const domain::Tier tier = call.choice<domain::Tier>("TIER").value_or(domain::Tier::Unassigned);
    must(engine::setTier(call.store(), parts[0].trimmed(), parts[1].trimmed(), tier));
    printNotice(QString("The tier of %1 is %2.").arg(call.text("WORKFLOW"), domain::nameOf(tier)));
    const auto isSeen = [&](store::Db& db) {
        return store::hasRuns(db, store::instanceNamed(db, parts[0]).key, parts[1].trimmed());
    };
    if (!call.read(isSeen))
        printNotice("Belay has seen no run of that workflow yet, so check its id.");
    return Status::Done;
}

} // namespace

Commands workflowCommands()
{
    using enum Parameter::Count;
    return {{"workflows", "List the workflows whose runs Belay has seen", {}, workflows},
            {.name = "tier",
             .help = "Say how much a workflow matters",
             .subcommands = {{"set",
                              "Set a workflow's tier; in L1 a replay needs approval",
                              {{"WORKFLOW", "", "INSTANCE/WORKFLOW_ID", Required},
                               {"TIER", "", domain::allNames<domain::Tier>(), Required}},
                              setTier}}}};
}

} // namespace belay::cli
