#include "app/cli/command.h"

namespace belay::cli {

Commands breakerCommands()
{
    return {};
}

} // namespace belay::cli
