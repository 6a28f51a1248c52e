#pragma once

#include "models/store/db.h"

namespace belay::store {

/// Whether anything has been done in it. It can be of any format, or have no schema.
bool holdsData(Db& db);

/// The space that it takes, in bytes.
qint64 databaseSize(Db& db);

/// The instances, gate keys, channels and log tables whose secret is in this machine's keychain or files.
QStringList secretsOfThisMachine(Db& db);

} // namespace belay::store
