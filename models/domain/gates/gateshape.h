#pragma once

#include "models/domain/runs/execution.h"

#include <array>

namespace belay::domain {

/// The nodes of one approval gate, as places in the workflow. The items go round the wait, so they stay unchanged:
///
///     entry ──► marker ──► wait ──► merge ──► check ──► actions
///       └─────────────────────────────┘
struct GateShape {
    int entry = -1;
    int marker = -1;
    int wait = -1;
    int merge = -1;
    int check = -1;
    /// The nodes that get the items after an approval.
    std::vector<int> actions;

    std::array<int, 5> nodes() const { return {entry, marker, wait, merge, check}; }
};

/// Goes by types, settings and connections, so nodes can have any name.
std::vector<GateShape> gatesOf(const Workflow& workflow);

/// The gate that `node` is a part of, or that stands directly before it.
std::optional<GateShape> gateAt(const Workflow& workflow, int node);

/// The places of all the nodes that make up the workflow's approval gates. A workflow that has any is in L1, and no
/// edit may touch them.
std::vector<int> gateNodes(const Workflow& workflow);

} // namespace belay::domain
