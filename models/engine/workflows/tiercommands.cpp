#include "models/engine/workflows/tiercommands.h"

#include "models/engine/guards.h"
#include "models/engine/workflows/commandparts.h"
#include "models/store/audit.h"

namespace belay::engine {
namespace {

using namespace domain;

constexpr char tierSet[] = "tier_set";

void changeTier(store::Db& db, const store::WorkflowRow& workflow, Tier tier, Actor actor, const QString& why)
{
    store::saveTier(db, workflow.key, tier, actor == Actor::Engine ? store::engineActor : db.user());
    logChange(db, workflow, {tierSet, nameOf(workflow.tier), nameOf(tier), why, actor});
    for (store::CaseRow& row : store::caseRows(db, store::openCasesOfWorkflow(db, workflow.key)))
        CaseFile(db, std::move(row), Actor::Engine).followTier();
}

QString whyNotLowered(store::Db& db, const store::WorkflowRow& workflow, Tier tier)
{
    if (const QString why = whyNotAllowed(db, db.user(), Role::Admin); !why.isEmpty())
        return "That would lower its tier from " + nameOf(workflow.tier) + ". " + why;
    const TierFloor floor = tierFloorOf(workflow);
    if (!isLowering(floor.tier, tier))
        return {};
    return QString("Its %1 holds it in %2. Remove that first; Belay notices within a minute, or at the next sync.")
        .arg(floor.source, nameOf(floor.tier));
}

} // namespace

Result<> setTiers(store::Store& store, const WorkflowIds& workflows, Tier tier, const QString& reason)
{
    const auto change = [&](store::Db& db, const store::WorkflowRow& workflow) -> Result<> {
        if (isLowering(workflow.tier, tier)) {
            if (const QString why = whyNotLowered(db, workflow, tier); !why.isEmpty())
                return refuse(db, workflow, tierSet, why);
        }
        if (workflow.tier != tier)
            changeTier(db, workflow, tier, Actor::Person, reason);
        return {};
    };
    return checkReason(reason, false).and_then([&] {
        return changeEach(store, workflows, Role::Operator, tierSet, change);
    });
}

Result<> setTier(store::Store& store, const QString& instance, const QString& workflowId, Tier tier)
{
    return setTiers(store, {{instance, workflowId}}, tier, {});
}

void raiseTier(store::Db& db, qint64 workflowKey, Tier tier, const QString& why)
{
    if (const store::WorkflowRow workflow = store::workflow(db, workflowKey); isLowering(tier, workflow.tier))
        changeTier(db, workflow, tier, Actor::Engine, why);
}

} // namespace belay::engine
