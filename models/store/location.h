#pragma once

#include "models/domain/result.h"

#include <QSettings>

namespace belay::store {

/// This person's choices on this machine, which both programs share. It never holds a secret.
QSettings localSettings();
/// Writes them to disk.
Result<> saveLocalSettings(QSettings& settings);

/// The file in the user's data folder.
QString privateLocation();

/// Empty where none has been chosen.
QString rememberedLocation();

/// Makes it the default of both programs; an empty one stands for `privateLocation`. Refuses one with a password.
Result<> rememberLocation(const QString& location);

} // namespace belay::store
