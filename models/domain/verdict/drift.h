#pragma once

#include "models/domain/runs/execution.h"

namespace belay::domain {

/// Whether going on from `execution`, which must be one that can be replayed, is as safe in the current workflow as in
/// the one that it ran. The text is not yet redacted.
Check checkDrift(const Execution& execution, const CurrentWorkflow& current, const EffectTable& effects);

} // namespace belay::domain
