#include "models/store/backup.h"

#include "models/store/copy.h"
#include "models/store/files.h"
#include "models/store/migration.h"
#include "models/store/seal.h"
#include "models/store/server.h"
#include "models/store/trouble.h"

#include <QDateTime>
#include <QFileInfo>
#include <QStandardPaths>
#include <QUrl>

namespace belay::store {

QString backupFolder(const QString& location)
{
    if (!isServer(location))
        return QFileInfo(location).absoluteFilePath() + ".backups";
    const QUrl url(location);
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/belay/" +
           QString::fromLatin1(QUrl::toPercentEncoding(url.host() + '-' + url.fileName())) + ".backups";
}

QString newBackupPath(const QString& location, const QString& occasion)
{
    const QString stem =
        backupFolder(location) + QDateTime::currentDateTimeUtc().toString("/yyyyMMdd-HHmmss-") + occasion;
    QString path = stem + ".db";
    for (int number = 2; QFileInfo::exists(path); ++number)
        path = stem + QString("-%1.db").arg(number);
    return path;
}

BackupFile::BackupFile(QString path) : m_path(std::move(path)), m_part(m_path + ".XXXXXX.part")
{
    if (QFileInfo::exists(m_path))
        throw Abort{{Error::Code::BadInput, QString("%1 exists, and a backup replaces nothing.").arg(m_path)}};
    if (!createPrivateFolder(QFileInfo(m_path).absolutePath()))
        throw Abort{{Error::Code::Failed, QString("The folder of %1 cannot be created.").arg(m_path)}};
    if (!m_part.open())
        throw Abort{{Error::Code::Failed, QString("%1 cannot be written: %2.").arg(m_path, m_part.errorString())}};
}

void BackupFile::fill(Db& db, const QString& location)
{
    const int version = schemaVersion(db);
    if (db.isPostgres()) {
        orAbort(open()->write([&](Db& copy) {
            applyMigrations(copy, version);
            copyDatabase(db, copy);
        }));
    } else {
        const QString part = QFileInfo(m_part.fileName()).absoluteFilePath();
        orAbort(orAbort(Store::open(location, Store::Opening::AsItIs))->outsideTransaction([&](Db& reader) {
            reader.run("VACUUM INTO ?", {part});
        }));
    }
    // This commit also takes the whole file to the disk.
    orAbort(open()->write([&](Db& copy) {
        requireSoundFile(copy);
        saveSeal(copy, {Seal::Kind::Backup, QDateTime::currentDateTimeUtc().toString(Qt::ISODate)});
    }));
}

std::unique_ptr<Store> BackupFile::open() const
{
    return orAbort(Store::open(m_part.fileName(), Store::Opening::AsItIs));
}

void BackupFile::keep()
{
    if (!m_part.rename(m_path))
        throw Abort{{Error::Code::Failed, QString("%1 cannot be written: %2.").arg(m_path, m_part.errorString())}};
    m_part.setAutoRemove(false);
}

void eraseTypedEdits(Db& db)
{
    db.run("UPDATE replays SET edit = '' WHERE edit <> ''");
    db.run("UPDATE batches SET edit = '' WHERE edit <> ''");
}

} // namespace belay::store
