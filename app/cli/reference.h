#pragma once

#include "app/cli/command.h"

// The manual page and the shells' completion, both derived from the commands.
namespace belay::cli {

/// In roff, for section 1.
QString manualPage(const Command& root);

/// What the last of `words`, the arguments typed so far, can become: a line each, with its help after a tab.
/// Empty where a value is due.
QString completions(const Command& root, const QStringList& words);

} // namespace belay::cli
