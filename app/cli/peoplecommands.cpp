#include "app/cli/command.h"

namespace belay::cli {

Commands peopleCommands()
{
    return {};
}

} // namespace belay::cli
