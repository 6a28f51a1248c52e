#pragma once

#include "models/store/watchers.h"

namespace belay::engine {

/// Who is alive, and who holds what. Each engine applies the same rules to it, so none has to lead: a watcher comes
/// before a window or a single command, and the watchers that can serve an instance even out their shares.
struct Roster {
    /// By instance.
    std::map<qint64, QString> holders;
    std::vector<store::Watcher> watchers;

    /// Whether the lease is free, and nobody has a better claim to it than `self`.
    bool isTurnToTake(const QString& self, qint64 instance) const;
    /// Whether another would take it if `self`, its holder, let go.
    bool isTurnToYield(const QString& self, qint64 instance) const;
    /// Whether an engine holds it, or a watcher is about to.
    bool isAttended(qint64 instance) const;
};

/// Without the processes that are known to have ended.
Roster rosterIn(store::Db& db);

} // namespace belay::engine
