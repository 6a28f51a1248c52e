#pragma once

#include "models/domain/verdict/plan.h"
#include "models/engine/replay/findings.h"

namespace belay::engine {

struct DriftReport {
    /// Not yet redacted.
    domain::Check check;
    /// Redacted.
    domain::Changes changes;
};

/// How the workflow has changed since the run, which the findings must hold.
DriftReport driftOf(const Findings& findings, const domain::ReplayChoice& choice);

/// Without a detail where the replay calls none. Not yet redacted.
domain::Check checkCalledWorkflows(const Findings& findings);

} // namespace belay::engine
