#include "app/cli/command.h"

namespace belay::cli {

Commands policyCommands()
{
    return {};
}

} // namespace belay::cli
