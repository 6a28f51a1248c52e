#pragma once

#include "models/store/store.h"

namespace belay::store {

/// "Bela": marks a SQLite file as Belay's, and names the writers' lock on PostgreSQL.
inline constexpr qint64 applicationId = 0x42656c61;

/// 0 for an empty database. Throws `Abort` for one of another program or of a newer Belay.
int schemaVersion(Db& db);

/// Creates the schema or brings it up to date. Throws `Abort`.
void migrate(Store& store);

/// Throws `Abort` where the database has stopped being this program's to change since it was opened.
void requireOwnFormat(Db& db);

} // namespace belay::store
