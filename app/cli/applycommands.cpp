#include "app/cli/command.h"

namespace belay::cli {

Commands applyCommands()
{
    return {};
}

} // namespace belay::cli
