#pragma once

#include "models/store/seal.h"
#include "models/store/store.h"

// Backup, restore and move. They take the role admin, are logged, and change nothing where they fail.
namespace belay::engine {

struct DataStanding {
    int format = 0;
    qint64 bytes = 0;
    /// 0 keeps evidence for ever.
    int retentionDays = 0;
    /// Of the last `backUp`, and the last restore; 0 without one.
    qint64 backedUpAt = 0;
    qint64 restoredAt = 0;
    store::Seal seal;
};
DataStanding dataStanding(store::Db& db);

struct Copied {
    /// A backup's path; of a restore, that of what it replaced, if there was anything.
    QString path;
    qint64 logEntries = 0;
    QString head;
    /// What a person should know or do next, a sentence each.
    QStringList notes;
};

/// An empty `path` is a new one in `store::backupFolder`.
Result<Copied> backUp(store::Store& store, const QString& path);

/// Puts the backup in place of what `location` holds. It may be that very file, and `location` may be damaged or new.
Result<Copied> restore(const QString& location, const QString& backupPath, bool acceptsBrokenLog);

/// From a SQLite file to an empty PostgreSQL database. The file is sealed.
Result<Copied> moveToServer(const QString& path, const QString& address);

} // namespace belay::engine
