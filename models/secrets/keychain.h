#pragma once

#include "models/domain/result.h"

#include <QByteArray>

/// The system keychain as blocking calls, for any thread. A QCoreApplication must exist, but need not be running.
namespace belay::secrets::keychain {

Result<> write(const QString& name, const QByteArray& secret);
Result<QByteArray> read(const QString& name);
Result<> remove(const QString& name);

} // namespace belay::secrets::keychain
