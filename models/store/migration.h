#pragma once

#include "models/store/store.h"

// All of these throw `Abort`.
namespace belay::store {

/// "Bela": marks a SQLite file as Belay's, and names the writers' lock on PostgreSQL.
inline constexpr qint64 applicationId = 0x42656c61;

/// For work that spans several transactions or databases, and ends at its first error.
template <typename T>
T orAbort(Result<T> result)
{
    if (!result)
        throw Abort{std::move(result.error())};
    if constexpr (!std::is_void_v<T>)
        return std::move(*result);
}

/// 0 for an empty database. It refuses one of another program or of a newer Belay.
int schemaVersion(Db& db);

/// Creates the schema, or makes a backup and brings it up to date.
void migrate(Store& store);

/// Those that it lacks, up to `version`.
void applyMigrations(Db& db, int version);

/// Lets a SQLite file be read while it is written. Backups are without it, so that each is one file.
void useWriteAheadLog(Store& store);

/// Whether an engine is renewing a lease. Where one seems held, it takes up to three seconds to tell.
bool hasRunningEngine(Store& store);

/// Whoever holds a lease can write nothing more with it.
void voidLeases(Db& db);

/// Refuses a database that is sealed, or that a newer Belay has upgraded since it was opened.
void requireOwnFormat(Db& db);

} // namespace belay::store
