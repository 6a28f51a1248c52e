#include "models/engine/textfile.h"

#include <QFile>
#include <QFileInfo>
#include <QStringDecoder>

namespace belay::engine {

Result<QString> readText(const QString& path, qint64 maxMebibytes)
{
    const qint64 maxBytes = maxMebibytes << 20;
    QFile file(path);
    if (!(path == "-" ? file.open(stdin, QIODevice::ReadOnly) : file.open(QIODevice::ReadOnly)))
        return fail(Error::Code::Failed, QFileInfo(path).isDir() ? "It is a folder." : file.errorString() + '.');

    // A pipe does not tell its size beforehand.
    QByteArray bytes;
    bool isTooLarge = file.size() > maxBytes;
    for (QByteArray part; !isTooLarge && !(part = file.read(qint64{1} << 20)).isEmpty();)
        isTooLarge = bytes.append(part).size() > maxBytes;
    if (isTooLarge)
        return fail(Error::Code::Failed, QString("It is larger than the limit of %1 MiB.").arg(maxMebibytes));
    if (file.error() != QFile::NoError)
        return fail(Error::Code::Failed, file.errorString() + '.');

    QStringDecoder decoder(QStringConverter::encodingForData(bytes, u'{').value_or(QStringConverter::Utf8),
                           QStringConverter::Flag::Stateless);
    return QString(decoder(bytes));
}

} // namespace belay::engine
