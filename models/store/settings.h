#pragma once

#include "models/store/db.h"

namespace belay::store {

/// Empty where it is not set.
QString setting(Db& db, const QString& name);
void saveSetting(Db& db, const QString& name, const QString& value);

/// The user's additions to the rule tables, as they typed them; empty for none.
QString userRules(Db& db);
void saveUserRules(Db& db, const QString& document);

} // namespace belay::store
