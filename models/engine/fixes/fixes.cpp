#include "models/engine/fixes/fixes.h"

#include "models/engine/access.h"
#include "models/engine/instancecommands.h"
#include "models/engine/rulecommands.h"
#include "models/n8n/client.h"
#include "models/n8n/reader.h"
#include "models/store/policies.h"
#include "models/store/workflowchanges.h"
#include "models/store/workflows.h"

namespace belay::engine {
namespace {

using namespace domain;

struct Known {
    store::Instance instance;
    Rules rules;
    Tier tier = Tier::Unassigned;
    TierRule rule;
    QStringList earlierFixes;
};

Known knownOf(store::Db& db, const WorkflowId& id)
{
    Known known{store::instanceNamed(db, id.instance), currentRules(db)};
    for (const store::WorkflowRow& row : store::workflows(db)) {
        if (row.instanceKey == known.instance.key && row.id == id.id) {
            known.tier = row.tier;
            known.rule = store::currentPolicy(db).policy.ruleFor(row.tier, row.fullId());
            known.earlierFixes = store::adjustmentsApplied(db, row.key);
        }
    }
    return known;
}

} // namespace

Result<Fixes> fixesFor(store::Store& store, const WorkflowId& workflow, const std::stop_token& stop)
{
    const Result<Known> known = store.read([&](store::Db& db) { return knownOf(db, workflow); });
    const auto connection =
        known.and_then([](const Known& found) { return readerConnection(found.instance.settings); });
    if (!connection)
        return fail(connection.error());
    const auto current = n8n::Client(*connection, stop).workflow(workflow.id).map(n8n::readCurrentWorkflow);
    if (!current)
        return fail(Error::Code::Failed, current.error().message);

    Fixes fixes{n8n::departuresOf(*current, known->tier, known->rule, known->rules.effects)};
    Redaction redaction(known->rules.redactor);
    redaction.learn(*current->body);
    for (n8n::Departure& departure : fixes.departures) {
        departure.node = redaction.redact(departure.node).text();
        departure.sentence = redaction.redact(departure.sentence).text();
    }
    for (auto earlier = known->earlierFixes.begin(); earlier != known->earlierFixes.end() && fixes.undo.empty();
         ++earlier)
        fixes.undo = n8n::undoing(n8n::adjustmentsFromText(*earlier), *current->body);
    return fixes;
}

} // namespace belay::engine
