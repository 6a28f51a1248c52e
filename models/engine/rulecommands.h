#pragma once

#include "models/domain/rules.h"
#include "models/store/store.h"

namespace belay::engine {

/// The built-in rules with this database's additions. Compiled once for each text.
domain::Rules currentRules(store::Db& db);

/// Takes an admin. Checks the document, saves it and logs that. It applies to failures read from then on, and to each
/// replay.
Result<> setUserRules(store::Store& store, const QString& document);

} // namespace belay::engine
