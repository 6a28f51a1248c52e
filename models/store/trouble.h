#pragma once

#include "models/store/db.h"

// What has gone wrong with the storage itself, in words that say what to do.
namespace belay::store {

enum class Trouble { Full, Locked, Damaged, ReadOnly, Unwritable };

/// For SQLite's result code, or PostgreSQL's SQLSTATE; empty for any other error.
QString troubleWithCode(const QString& code);

bool isTrouble(const Error& error, Trouble trouble);

/// Throws `Abort` where a page of a SQLite file is not as it should be. It reads the whole file.
void requireSoundFile(Db& db);

} // namespace belay::store
