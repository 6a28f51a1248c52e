#pragma once

#include "app/cli/command.h"

namespace belay::cli {

/// `approvals`, `approve` and `reject`, which `gateCommands` includes.
Commands approvalCommands();

} // namespace belay::cli
