#pragma once

#include "models/domain/runs/execution.h"

namespace belay::domain {

/// The places of all the nodes that make up the workflow's approval gates. A workflow that has any is in L1, and no
/// edit may touch them.
std::vector<int> gateNodes(const Workflow& workflow);

} // namespace belay::domain
