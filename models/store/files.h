#pragma once

#include <QString>

namespace belay::store {

/// Makes the file if it is missing, and the folders above it, for their owner alone. Throws `Abort`.
void createPrivately(const QString& path);

} // namespace belay::store
