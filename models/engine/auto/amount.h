#pragma once

#include "models/domain/policy/policy.h"
#include "models/domain/runs/outline.h"

namespace belay::engine {

/// Why the rule makes a run urgent; empty if it does not. `data` is its evidence, as `domain::rundata` reads it.
/// An amount that is masked, cannot be read, or passes the limit in one of its readings counts as urgent.
QString whyUrgent(const domain::AmountRule& rule, const domain::Outline& outline, const Json& data);

} // namespace belay::engine
