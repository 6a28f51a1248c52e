#pragma once

#include "app/cli/instances.h"
#include "models/engine/gates/workflowchange.h"

// What the commands that change a workflow in n8n share.
namespace belay::cli {

/// Prints the diff and, with --yes, has the change carried out.
Status offerChange(Call& call, const engine::ChangeRequest& request);

} // namespace belay::cli
