#pragma once

#include "models/engine/care/carecommands.h"

// What backup, restore and move share. Errors throw `store::Abort`.
namespace belay::engine {

/// Runs `work`, and puts `failed` before the message of its error.
Result<Copied> attemptCare(const QString& failed, const std::function<Copied()>& work);

void requireAdminFor(store::Store& store, const QString& what);
void requireNoEngine(store::Store& store);

void logCare(store::Db& db, const QString& action, const QString& reason);

/// Verifies the log, and gives its length and head. A broken one is refused, or with `acceptsBroken` noted.
Copied checkedLog(store::Db& db, bool acceptsBroken);

/// For a copy that is to be the live one: it is unsealed and without leases, and whoever made it is an admin of it.
void bringToLife(store::Db& db, Copied& copied);

} // namespace belay::engine
