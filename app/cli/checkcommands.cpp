#include "app/cli/command.h"

namespace belay::cli {

Commands checkCommands()
{
    return {};
}

} // namespace belay::cli
