#include "models/secrets/secretfile.h"

#include <QDir>
#include <QFile>

#include <unistd.h>

namespace belay::secrets::file {

Result<> createPrivate(const QString& path, const QByteArray& contents)
{
    constexpr auto readWrite = QFile::ReadOwner | QFile::WriteOwner;
    const QString folder = QFileInfo(path).path();
    if (!QDir().mkpath(folder) || !QFile::setPermissions(folder, readWrite | QFile::ExeOwner))
        return fail(Error::Code::Failed, QString("Cannot make the private folder %1.").arg(folder));

    QFile file(path);
    // Synced, because the caller goes on to commit a reference to it.
    if (file.open(QFile::WriteOnly | QFile::NewOnly, readWrite) && file.write(contents) == contents.size() &&
        file.flush() && ::fsync(file.handle()) == 0) {
        return {};
    }
    const QString cause = file.errorString();
    if (file.isOpen())
        file.remove();
    return fail(Error::Code::Failed, QString("Cannot write %1: %2.").arg(path, cause));
}

Result<QByteArray> read(const QString& path, qsizetype limit)
{
    // A pipe would block here, and would be empty on the next read.
    if (const QFileInfo info(path); info.exists() && !info.isFile())
        return fail(Error::Code::BadInput, QString("%1 is not a regular file.").arg(path));

    QFile file(path);
    if (!file.exists() && QFileInfo(path).fileName().size() > 40) {
        // A name that long may be the secret itself, given by mistake.
        return fail(Error::Code::NotFound, QString("There is no such file. Give the file's path, not its content."));
    }
    if (!file.open(QFile::ReadOnly)) {
        return fail(file.exists() ? Error::Code::Failed : Error::Code::NotFound,
                    QString("Cannot read the file %1: %2.").arg(path, file.errorString()));
    }
    return file.read(limit);
}

} // namespace belay::secrets::file
