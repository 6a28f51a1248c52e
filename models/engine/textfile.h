#pragma once

#include "models/domain/result.h"

namespace belay::engine {

/// The text of a file, or of standard input for "-". A larger one is refused. An error does not name the file.
Result<QString> readText(const QString& path, qint64 maxMebibytes);

} // namespace belay::engine
