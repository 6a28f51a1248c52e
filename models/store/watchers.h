#pragma once

#include "models/store/leases.h"

namespace belay::store {

/// A running `belay-cli watch`.
struct Watcher {
    /// How it signs a lease.
    QString holder;
    QString host;
    /// The instances whose secrets it can read.
    QList<qint64> canServe;
    QString person;
    qint64 startedAt = 0;
    /// The instances whose leases it holds.
    QList<qint64> holds;

    bool operator==(const Watcher&) const = default;
};

/// Those that are alive by the database's clock, oldest first.
std::vector<Watcher> watchers(Db& db);

/// Takes the first three fields, and counts it as alive for that long.
void saveWatcher(Db& db, const Watcher& watcher, qint64 durationMs);
void removeWatcher(Db& db, const QString& holder);

} // namespace belay::store
