#pragma once

#include "models/domain/result.h"

#include <QByteArray>

namespace belay::secrets::file {

/// Makes a new file in a folder that only its owner can enter. At no moment can anyone else read it.
Result<> createPrivate(const QString& path, const QByteArray& contents);

/// At most `limit` bytes of a regular file.
Result<QByteArray> read(const QString& path, qsizetype limit);

} // namespace belay::secrets::file
