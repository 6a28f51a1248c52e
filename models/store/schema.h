#pragma once

#include <QStringList>

namespace belay::store {

/// The number of the newest file in `resources/schema`.
int latestSchemaVersion();

/// The statements that lead to `version` from the one before it.
QStringList migrationTo(int version, bool isPostgres);

} // namespace belay::store
