#include "models/store/files.h"

#include "models/store/db.h"

#include <QDir>
#include <QFileInfo>

#include <map>
#include <mutex>
#include <sys/stat.h>

namespace belay::store {
namespace {

void createPrivately(const QString& path)
{
    // Looked at before the file, which another program may be making.
    const bool hasLog = QFileInfo(path + "-wal").size() > 0;
    const QFileInfo file(path);
    if (file.isDir())
        throw Abort{{Error::Code::Failed, "It is a folder; give the path of a file."}};
    if (file.exists())
        return;
    // SQLite deletes the log that it finds beside a new file.
    if (hasLog) {
        throw Abort{
            {Error::Code::Failed, QString("It is missing, and %1-wal beside it holds its newest changes. Move the "
                                          "database back, restore a backup, or remove that file to start empty.")
                                      .arg(file.fileName())}};
    }
    if (!createPrivateFolder(file.absolutePath()))
        throw Abort{{Error::Code::Failed, "Its folder cannot be created."}};
    // SQLite would make it readable to all. Its journal files take the same permissions.
    QFile created(path);
    if (!created.open(QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner) && !created.exists())
        throw Abort{{Error::Code::Failed, created.errorString()}};
}

} // namespace

bool createPrivateFolder(const QString& path)
{
    const QFileInfo folder(path);
    if (folder.exists() || folder.isRoot())
        return folder.isDir();
    // Another program may be making it too.
    return createPrivateFolder(folder.absolutePath()) &&
           (QDir().mkdir(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner) || QFileInfo(path).isDir());
}

std::shared_ptr<const OpenedFile> OpenedFile::at(const QString& path)
{
    static std::mutex mutex;
    static std::map<QString, std::weak_ptr<const OpenedFile>> byPath;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<const OpenedFile> file = byPath[path].lock();
    if (!file) {
        createPrivately(path);
        byPath[path] = file = std::make_shared<OpenedFile>(path);
    }
    return file;
}

OpenedFile::OpenedFile(const QString& path) : m_path(QFile::encodeName(path)), m_identity(identityNow()) {}

void OpenedFile::requireInPlace() const
{
    if (identityNow() != m_identity) {
        throw Abort{{Error::Code::Failed,
                     "The database file has been removed, moved or replaced. Move it back, or start Belay anew."}};
    }
}

OpenedFile::Identity OpenedFile::identityNow() const
{
    struct stat file = {};
    return stat(m_path.constData(), &file) == 0 ? Identity({file.st_dev, file.st_ino}) : std::nullopt;
}

} // namespace belay::store
