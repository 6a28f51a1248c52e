#pragma once

#include "models/domain/runs/execution.h"

namespace belay::n8n {

/// One entry of a node's `runData`, if it is a call by a model sub-node. `node` and `isCopy` are left to the caller.
std::optional<domain::ModelCall> readModelCall(const Json& run);

} // namespace belay::n8n
