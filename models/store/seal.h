#pragma once

#include "models/store/db.h"

namespace belay::store {

/// Marks a database that can be read, but must not act: two live copies would each replay the same failure.
struct Seal {
    enum class Kind { None, Backup, Moving, Moved };

    Kind kind = Kind::None;
    /// When the backup was made, in ISO 8601, or the address of a move.
    QString detail;

    /// Why nothing can be changed, and what to do; empty for `None`.
    QString explanation() const;
};
domain::Names namesOf(Seal::Kind);

Seal seal(Db& db);
void saveSeal(Db& db, const Seal& mark);

/// Throws `Abort` with the explanation.
void requireUnsealed(Db& db);

} // namespace belay::store
