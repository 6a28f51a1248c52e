#pragma once

#include "app/cli/command.h"
#include "models/engine/textfile.h"

namespace belay::cli {

using engine::readText;

/// For a small file that the command cannot do without: an error names it and ends the command.
QString readSettingsFile(const QString& path);

/// From a terminal, it is asked for with `prompt` and not echoed.
QByteArray secretFromStandardInput(const char* prompt);

/// Whether one of them was given. Several end the command.
bool hasOneOf(const Call& call, const QStringList& options);

/// The secret that `prefix`-env or `prefix`-file names; empty for neither.
QString referenceIn(const Call& call, const QString& prefix);

} // namespace belay::cli
