#pragma once

#include "app/cli/status.h"

namespace belay::cli {

/// Parses the arguments and runs the command that they name.
Status runCommandLine(int argc, const char* const* argv);

} // namespace belay::cli
