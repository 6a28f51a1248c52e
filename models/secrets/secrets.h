#pragma once

#include "models/domain/result.h"

#include <QByteArray>
#include <QString>

/// A reference says where a secret lives, and is safe to store and to log.
/// Every function may be called from any thread. keep(), read() and forget() block, for up to a minute while the
/// keychain asks to be unlocked. They need a QCoreApplication, but no running event loop.
namespace belay::secrets {

/// A larger secret is refused.
constexpr qsizetype maxSize = 64 * 1024;

/// "env:VARIABLE". The variable is looked up by each read().
QString fromEnvironment(const QString& variable);
/// "file:/absolute/path". The file is opened by each read().
QString fromFile(const QString& path);

/// Stores the secret in the system keychain or, with no keychain, in a file that only its owner can read.
Result<QString> keep(const QByteArray& secret);

/// The secret without a byte order mark or the white space around it. An error names the cause, never the value.
Result<QByteArray> read(const QString& reference);

/// Deletes what keep() stored. A user's own file is left alone.
void forget(const QString& reference);

/// Where the secret lives, as in "the environment variable N8N_KEY".
QString describe(const QString& reference);

} // namespace belay::secrets
