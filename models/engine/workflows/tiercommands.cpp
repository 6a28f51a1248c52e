#include "models/engine/workflows/tiercommands.h"

#include "models/engine/casefile.h"
#include "models/engine/rulecommands.h"
#include "models/store/audit.h"
#include "models/store/instances.h"
#include "models/store/workflows.h"

#include <QRegularExpression>

namespace belay::engine {
namespace {

using namespace domain;

void changeTier(store::Db& db, const store::WorkflowRow& workflow, Tier tier, Actor actor, const QString& why)
{
    const Redactor redactor = currentRules(db).redactor;
    const QString name = QString("Workflow %1/%2 %3").arg(workflow.instance, workflow.id, workflow.name).trimmed();
    store::saveTier(db, workflow.key, tier);
    store::appendAudit(db, {.isByEngine = actor == Actor::Engine,
                            .action = "tier_set",
                            .before = redactor.redact(nameOf(workflow.tier)),
                            .after = redactor.redact(nameOf(tier)),
                            .reason = redactor.redact(why.isEmpty() ? name : name + ": " + why)});
    for (store::CaseRow& row : store::caseRows(db, store::openCasesOfWorkflow(db, workflow.key)))
        CaseFile(db, std::move(row), Actor::Engine).followTier();
}

} // namespace

Result<> setTier(store::Store& store, const QString& instance, const QString& workflowId, Tier tier)
{
    static const QRegularExpression idShape("\\A[A-Za-z0-9_-]{1,128}\\z");
    if (!idShape.match(workflowId).hasMatch())
        return fail(Error::Code::BadInput, "Give the workflow's id, as it stands in the editor's address.");
    return store.write([&](store::Db& db) {
        const qint64 key = store::workflowKey(db, store::instanceNamed(db, instance).key, workflowId);
        if (const store::WorkflowRow workflow = store::workflow(db, key); workflow.tier != tier)
            changeTier(db, workflow, tier, Actor::Person, {});
    });
}

void raiseTier(store::Db& db, qint64 workflowKey, Tier tier, const QString& why)
{
    const store::WorkflowRow workflow = store::workflow(db, workflowKey);
    if (workflow.tier == Tier::Unassigned || tier < workflow.tier)
        changeTier(db, workflow, tier, Actor::Engine, why);
}

} // namespace belay::engine
