#pragma once

#include "models/domain/cases/attempt.h"
#include "models/domain/policy/decision.h"
#include "models/store/cases.h"

namespace belay::engine {

/// What the policy knows of a stored case, by its latest failure among `attempts` and the verdict on a plain replay.
/// What the policy has spent on it so far is the caller's to fill in. Decide by the rule of `Situation::tier`, which is
/// unassigned where the case's own workflow is, even if a sub-workflow has a tier.
domain::Situation situationOf(store::Db& db, const store::CaseRow& row, const domain::Attempts& attempts);

/// The part that one failure and the verdict on it tell.
domain::Situation situationOf(const domain::Failure& failure, const domain::Verdict& verdict);

} // namespace belay::engine
