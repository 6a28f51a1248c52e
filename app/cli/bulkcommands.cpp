#include "app/cli/command.h"

namespace belay::cli {

Commands bulkCommands()
{
    return {};
}

} // namespace belay::cli
