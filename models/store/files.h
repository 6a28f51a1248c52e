#pragma once

#include <QString>

namespace belay::store {

/// Makes what is missing of it, for its owner alone. Returns whether it is there.
bool createPrivateFolder(const QString& path);

/// Makes the file if it is missing, and the folders above it, for their owner alone. Throws `Abort`.
void createPrivately(const QString& path);

} // namespace belay::store
