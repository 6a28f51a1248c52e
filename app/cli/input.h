#pragma once

#include "models/domain/result.h"

namespace belay::cli {

/// The text of a file, or of standard input for "-". A larger one is refused. An error does not name the file.
Result<QString> readText(const QString& path, qint64 maxMebibytes);

/// For a small file that the command cannot do without: an error names it and ends the command.
QString readSettingsFile(const QString& path);

} // namespace belay::cli
