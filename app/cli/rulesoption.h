#pragma once

#include "app/cli/command.h"
#include "models/domain/rules.h"

namespace belay::cli {

Parameter rulesOption();

/// The built-in rules, with those of that option or else of the database. It creates no database.
domain::Rules rulesFor(Call& call);

} // namespace belay::cli
