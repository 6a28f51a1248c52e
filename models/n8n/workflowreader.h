#pragma once

#include "models/domain/runs/execution.h"

#include <unordered_map>

namespace belay::n8n {

/// A workflow, and its nodes' places by name.
struct IndexedWorkflow {
    domain::Workflow workflow;
    std::unordered_map<std::string, int> places;

    /// -1 where `name` is not a node's name.
    int placeOf(const Json& name) const;

    /// Adds the node if the workflow lacks it.
    int place(const std::string& name);
};

/// Reads `nodes` and `connections`, without sticky notes.
IndexedWorkflow readWorkflow(const Json& workflow);

} // namespace belay::n8n
