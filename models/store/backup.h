#pragma once

#include "models/store/store.h"

#include <QTemporaryFile>

namespace belay::store {

/// Where the backups of that database go unless a path is given.
QString backupFolder(const QString& location);

/// A path in that folder that is not taken, with the time and `occasion` in its name.
QString newBackupPath(const QString& location, const QString& occasion);

/// A copy of a database as a sealed SQLite file that only its owner can read. Until `keep` it has a temporary name,
/// and goes with this object. Errors throw `Abort`.
class BackupFile {
public:
    /// Refuses a path that is taken.
    explicit BackupFile(QString path);

    /// Copies the database at `location` and checks the copy. `db` is an open transaction of that database, which has
    /// changed nothing yet. Other programs can go on writing.
    void fill(Db& db, const QString& location);

    /// Opens the copy, in the format that its original had.
    std::unique_ptr<Store> open() const;

    void keep();
    const QString& path() const { return m_path; }

private:
    QString m_path;
    QTemporaryFile m_part;
};

/// Takes out what people have typed into edits, which is not redacted. A restored database sends none of it.
void eraseTypedEdits(Db& db);

} // namespace belay::store
