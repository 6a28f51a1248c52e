#pragma once

#include "app/cli/command.h"
#include "models/engine/gates/workflowchange.h"
#include "models/engine/workflows/workflowid.h"

// What the commands that change a workflow in n8n share.
namespace belay::cli {

/// From "INSTANCE/WORKFLOW_ID".
engine::WorkflowId workflowIn(const QString& typed);

/// Prints the diff and, with --yes, has the change carried out.
Status offerChange(Call& call, const engine::ChangeRequest& request);

} // namespace belay::cli
