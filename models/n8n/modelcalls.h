#pragma once

#include "models/domain/runs/execution.h"

namespace belay::n8n {

/// One entry of a node's `runData`, if it is a call by a model sub-node. Its place and time are left to the caller.
std::optional<domain::ModelCall> readModelCall(const Json& run);

/// n8n stores no text for an answer that calls tools, so this adds the tool runs that followed each call.
/// `calls` are in the order of their start.
void addToolCalls(std::vector<domain::ModelCall>& calls, const domain::Workflow& workflow);

} // namespace belay::n8n
