#include "models/engine/replay/approvedplan.h"

#include "models/engine/guards.h"
#include "models/engine/rulecommands.h"

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;

Json deedsOf(const Plan& plan)
{
    return {json::from(plan.headline()), toJson(plan.edits),
            plan.workflow == WorkflowChoice::Current ? toJson(plan.drift) : Json()};
}

} // namespace

QString whyNotAsApproved(store::Db& db, const Plan& plan, const std::optional<Plan>& shown)
{
    const Plan asStored = planFromJson(Redaction(currentRules(db).redactor).redact(toJson(plan)).value());
    if (!shown || deedsOf(asStored) != deedsOf(*shown))
        return "It would not do what its approver was shown. Ask for it again.";
    const QStringList risks = shown->verdict.reasons();
    return whyNotAccepted(asStored.verdict, shown->verdict.safety() == Safety::Risky && !risks.isEmpty(), risks);
}

} // namespace belay::engine
