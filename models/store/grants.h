#pragma once

#include "models/store/db.h"

// What PostgreSQL itself lets each login role do. On SQLite, whoever can write to the file may do everything.
namespace belay::store {

/// Whether this connection may hold leases and write as the engine. Any other leaves that work to a watcher.
bool mayRunEngine(Db& db);

} // namespace belay::store
