#pragma once

#include "app/cli/command.h"
#include "models/engine/workflows/workflowid.h"
#include "models/store/instances.h"

// What the commands on instances share.
namespace belay::cli {

store::Instance instanceNamed(Call& call, const QString& name);

/// The key of the instance that `parameter` names; 0 where it was not given.
qint64 instanceKeyIn(Call& call, const QString& parameter);

/// From "INSTANCE/WORKFLOW_ID".
engine::WorkflowId workflowIn(const QString& typed);

void printInstances(const Call& call, const std::vector<store::Instance>& instances);

inline constexpr char noInstanceYet[] = "No instance is connected. Add one with `belay-cli instance add`.";

} // namespace belay::cli
