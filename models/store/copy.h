#pragma once

#include "models/store/db.h"

namespace belay::store {

/// Replaces all that `target` holds with what `source` holds, in bounded memory, and returns the number of rows. Both
/// have the same format, and at least one is SQLite. What only one kind has, such as a search index, is not copied:
/// it must follow its table by itself. Throws `Abort` unless each table ends up with as many rows as its original.
qint64 copyDatabase(Db& source, Db& target);

} // namespace belay::store
