#include "models/engine/workflows/inspection.h"

#include "models/domain/gates/gateshape.h"
#include "models/domain/runs/reading.h"
#include "models/domain/verdict/replayrisk.h"
#include "models/engine/access.h"
#include "models/engine/instancecommands.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/fetcher.h"
#include "models/engine/workflows/catalogue.h"
#include "models/n8n/reader.h"
#include "models/store/casedetail.h"
#include "models/store/declarations.h"
#include "models/store/grants.h"
#include "models/store/workflows.h"

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;

struct Target {
    store::Instance instance;
    Rules rules;
};

Result<Target> targetOf(store::Store& store, const WorkflowId& workflow)
{
    return store.read([&](store::Db& db) {
        return Target{store::instanceNamed(db, workflow.instance), currentRules(db)};
    });
}

Error asError(const n8n::ApiError& error)
{
    return {error.kind == n8n::ApiError::Kind::NotFound ? Error::Code::NotFound : Error::Code::Failed, error.message};
}

std::vector<WorkflowNode> nodesOf(const CurrentWorkflow& current, const Rules& rules)
{
    Redaction redaction(rules.redactor);
    redaction.learn(*current.body);
    std::vector<WorkflowNode> nodes;
    for (const Node& node : current.draft.nodes) {
        const NodeEffect effect = effectOf(node, rules.effects);
        nodes.push_back({redaction.redact(node.name).text(), redaction.redact(node.type).text(), effect.effect,
                         redaction.redact(effect.action).text()});
    }
    for (const GateShape& gate : gatesOf(current.draft)) {
        for (const int place : gate.nodes())
            nodes[place].isInGate = true;
        for (const int place : gate.actions)
            nodes[place].followsGate = true;
    }
    for (const Edge& edge : current.draft.edges)
        nodes[edge.to].takesItems |= edge.carriesItems();
    return nodes;
}

void addDeclarations(std::vector<WorkflowNode>& nodes, const std::vector<IdempotentNode>& declarations)
{
    for (const IdempotentNode& declaration : declarations) {
        if (const auto node = std::ranges::find(nodes, declaration.node, &WorkflowNode::name); node != nodes.end())
            node->declaration = declaration;
        else
            nodes.push_back({.name = declaration.node, .isGone = true, .declaration = declaration});
    }
}

SampleRun sampleOf(qint64 execution, std::shared_ptr<const Json> data)
{
    std::vector<KeySource> sources = keySourcesIn(*data);
    return {execution, std::move(data), std::move(sources)};
}

Result<SampleRun> sampleFromN8n(store::Store& store, const Target& target, n8n::Client& client,
                                const QString& workflowId)
{
    const auto rows = client.listExecutions({.workflowId = workflowId, .limit = 5}).map(summariesOf);
    if (!rows)
        return fail(asError(rows.error()));
    Fetcher fetcher(store, client, target.instance.key);
    for (const RunSummary& row : *rows) {
        bool isIncomplete = false;
        const auto execution = fetcher.read(row, isIncomplete);
        if (!execution)
            return fail(asError(execution.error()));
        Result<Json> data = json::parse(readingOf(*execution, target.rules).data.text().toStdString());
        if (!data)
            return fail(data.error());
        if (SampleRun sample = sampleOf(row.id, std::make_shared<const Json>(std::move(*data)));
            !sample.sources.empty())
            return sample;
    }
    return fail(Error::Code::NotFound, "n8n holds no run of this workflow with data. Run it once, and try again.");
}

} // namespace

bool WorkflowNode::hasLapsed() const
{
    return declaration && (isGone || declaration->type != type || declaration->action != action);
}

Result<std::vector<WorkflowNode>> readNodes(store::Store& store, const WorkflowId& workflow,
                                            const std::stop_token& stop)
{
    const Result<Target> target = targetOf(store, workflow);
    const auto connection =
        target.and_then([](const Target& found) { return readerConnection(found.instance.settings); });
    if (!connection)
        return fail(connection.error());
    const auto current = n8n::Client(*connection, stop).workflow(workflow.id).map(n8n::readCurrentWorkflow);
    if (!current)
        return fail(asError(current.error()));

    std::vector<WorkflowNode> nodes = nodesOf(*current, target->rules);
    const Result<qint64> key = store.writeLightly([&](store::Db& db) {
        // A team's viewer cannot add a workflow that the watcher has yet to see.
        const auto isIt = [&](const store::WorkflowRow& row) {
            return row.instanceKey == target->instance.key && row.id == workflow.id;
        };
        if (!store::mayWorkOnCases(db) && std::ranges::none_of(store::workflows(db), isIt))
            return qint64{0};
        const qint64 known = store::workflowKey(db, target->instance.key, workflow.id);
        addDeclarations(nodes, store::idempotentNodes(db, known));
        return known;
    });
    return key.and_then([&](qint64 known) { return noteWorkflow(store, known, *current->body); }).map([&] {
        return std::move(nodes);
    });
}

Result<SampleRun> sampleRun(store::Store& store, const WorkflowId& workflow, const std::stop_token& stop)
{
    const Result<Target> target = targetOf(store, workflow);
    if (!target)
        return fail(target.error());
    Result<SampleRun> stored = store.read([&](store::Db& db) {
        const qint64 execution = store::latestFailedRun(db, target->instance.key, workflow.id);
        return sampleOf(execution, store::runData(db, target->instance.key, execution));
    });
    if (!stored || !stored->sources.empty())
        return stored;
    return readerConnection(target->instance.settings).and_then([&](const n8n::Connection& connection) {
        n8n::Client client(connection, stop);
        return sampleFromN8n(store, *target, client, workflow.id);
    });
}

} // namespace belay::engine
