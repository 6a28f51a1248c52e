#include "models/engine/replay/calledworkflows.h"

#include "models/domain/verdict/replayrisk.h"
#include "models/engine/casefile.h"
#include "models/engine/sync/fetcher.h"
#include "models/engine/workflows/catalogue.h"
#include "models/n8n/reader.h"
#include "models/store/grants.h"
#include "models/store/workflows.h"

namespace belay::engine {
namespace {

using namespace domain;

/// `mayRun` is empty for all nodes.
void addCalls(QStringList& ids, const Workflow& workflow, const std::vector<bool>& mayRun, const EffectTable& effects)
{
    for (size_t place = 0; place < workflow.nodes.size(); ++place) {
        const QString id =
            mayRun.empty() || mayRun[place] ? effectOf(workflow.nodes[place], effects).calledWorkflowId : QString();
        if (!id.isEmpty() && !ids.contains(id))
            ids << id;
    }
}

Result<> followTierOf(store::Store& store, const store::CaseRow& row, const QString& id, const Json* workflow)
{
    if (!store.read(store::mayWorkOnCases).value_or(true))
        return {};
    const Result<qint64> key =
        store.writeLightly([&](store::Db& db) { return store::workflowKey(db, row.instanceKey, id); });
    return key.and_then([&](qint64) { return workflow ? noteWorkflow(store, *key, *workflow) : Result<>(); })
        .and_then([&] {
            return store.write([&](store::Db& db) {
                if (const store::WorkflowRow called = store::workflow(db, *key); needsApproval(called.tier))
                    CaseFile(db, store::caseRow(db, row.key), Actor::Engine)
                        .raiseTo(called.tier, "A replay may call " + called.fullId() + ' ' + called.name);
            });
        });
}

} // namespace

n8n::ApiResult<void> readCalledWorkflows(store::Store& store, n8n::Client& client, const store::CaseRow& row,
                                         bool fromStart, Findings& findings)
{
    const Execution& execution = *findings.execution;
    const EffectTable& effects = findings.rules.effects;
    QStringList ids;
    // The only way to know one that an expression names.
    if (execution.child)
        ids << execution.child->summary.workflowId;
    for (const Workflow* workflow :
         {&execution.workflow, findings.current ? &findings.current->draft : &execution.workflow})
        addCalls(ids, *workflow, workflow->runFrom(execution.startsIn(*workflow, fromStart)), effects);

    for (qsizetype next = 0; next < ids.size(); ++next) {
        const QString id = ids[next];
        const auto called = client.workflow(id).map(n8n::readCurrentWorkflow);
        if (!called && called.error().kind == n8n::ApiError::Kind::NotFound)
            continue;
        if (!called && called.error().cause != n8n::ApiError::Cause::MissingScope)
            return tl::unexpected(called.error());
        if (auto followed = asApiResult(followTierOf(store, row, id, called ? called->body.get() : nullptr)); !followed)
            return followed;
        if (called) {
            findings.called.push_back(*called);
            addCalls(ids, called->draft, {}, effects);
        }
    }
    return {};
}

} // namespace belay::engine
