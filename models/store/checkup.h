#pragma once

#include "models/store/db.h"

// What `engine::checkUp` asks of the database itself. All of it only reads.
namespace belay::store {

/// The oldest of the last `entries` that does not match its hash or follow from the one before; 0 without one.
qint64 brokenAuditEntry(Db& db, int entries);

/// Of a connection to PostgreSQL.
bool usesTls(Db& db);

} // namespace belay::store
