#include "models/store/files.h"

#include "models/store/db.h"

#include <QDir>
#include <QFileInfo>

namespace belay::store {

bool createPrivateFolder(const QString& path)
{
    const QFileInfo folder(path);
    if (folder.exists() || folder.isRoot())
        return folder.isDir();
    // Another program may be making it too.
    return createPrivateFolder(folder.absolutePath()) &&
           (QDir().mkdir(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner) || QFileInfo(path).isDir());
}

void createPrivately(const QString& path)
{
    const QFileInfo file(path);
    if (file.isDir())
        throw Abort{{Error::Code::Failed, "It is a folder; give the path of a file."}};
    if (file.exists())
        return;
    if (!createPrivateFolder(file.absolutePath()))
        throw Abort{{Error::Code::Failed, "Its folder cannot be created."}};
    // SQLite would make it readable to all. Its journal files take the same permissions.
    QFile created(path);
    if (!created.open(QIODevice::NewOnly, QFile::ReadOwner | QFile::WriteOwner) && !created.exists())
        throw Abort{{Error::Code::Failed, created.errorString()}};
}

} // namespace belay::store
