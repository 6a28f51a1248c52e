#pragma once

#include <QString>

namespace belay::engine {

/// How this process signs a lease.
QString ownHolderName();

/// Whether the holder was a process of this machine that has ended, so that there is no need to wait for its lease to
/// run out. A wrong answer does no harm: the epoch stops the old holder.
bool hasHolderDied(const QString& holder);

} // namespace belay::engine
