#pragma once

#include "models/engine/textfile.h"

namespace belay::cli {

using engine::readText;

/// For a small file that the command cannot do without: an error names it and ends the command.
QString readSettingsFile(const QString& path);

} // namespace belay::cli
