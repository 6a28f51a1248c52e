#include "app/cli/command.h"

namespace belay::cli {

Commands gateCommands()
{
    return {};
}

} // namespace belay::cli
