#include "models/store/migration.h"

#include "models/store/backup.h"
#include "models/store/grants.h"
#include "models/store/schema.h"
#include "models/store/seal.h"
#include "models/store/server.h"
#include "models/store/trouble.h"

#include <QDeadlineTimer>
#include <QThread>

namespace belay::store {
namespace {

void backUpAndMigrate(Db& db, const QString& location, QString& backupPath)
{
    // Another program may have been first.
    const int version = schemaVersion(db);
    if (version == latestSchemaVersion())
        return;
    if (version > 0) {
        try {
            BackupFile backup(newBackupPath(location, QString("format-%1").arg(version)));
            backup.fill(db, location);
            backup.keep();
            backupPath = backup.path();
        } catch (const Abort& abort) {
            throw Abort{{Error::Code::Failed,
                         "It needs an upgrade, and the backup before that failed. " + abort.error.message}};
        }
        voidLeases(db);
    }
    applyMigrations(db, latestSchemaVersion());
}

} // namespace

int schemaVersion(Db& db)
{
    if (!db.isPostgres()) {
        if (db.integer("PRAGMA application_id") != applicationId &&
            db.integer("SELECT COUNT(*) FROM sqlite_schema") > 0)
            throw Abort{{Error::Code::Failed, "It belongs to another program."}};
    }
    const bool hasSchema =
        db.integer(db.isPostgres() ? "SELECT COUNT(*) FROM pg_tables WHERE tablename = 'belay_schema' "
                                     "AND schemaname = ANY (current_schemas(false))"
                                   : "SELECT COUNT(*) FROM sqlite_schema WHERE name = 'belay_schema'");
    if (hasSchema)
        requireAccess(db);
    const qint64 version = hasSchema ? db.integer("SELECT MAX(version) FROM belay_schema") : 0;
    if (version > latestSchemaVersion())
        throw Abort{{Error::Code::Failed, "A newer version of Belay wrote it. Upgrade Belay to open it."}};
    if (hasSchema && version < latestSchemaVersion() && !isOwner(db)) {
        throw Abort{{Error::Code::Failed,
                     QString("It is of an older version of Belay, and only its owner upgrades it. Open it once as %1.")
                         .arg(ownerName(db))}};
    }
    return static_cast<int>(version);
}

void migrate(Store& store)
{
    const int found = orAbort(store.read(schemaVersion));
    if (found == latestSchemaVersion())
        return;
    if (found > 0) {
        orAbort(store.read(requireUnsealed));
        if (hasRunningEngine(store) && orAbort(store.read(schemaVersion)) == found) {
            throw Abort{{Error::Code::Failed, "It needs an upgrade, and an older Belay is running on it. Close that "
                                              "window or stop that watcher first."}};
        }
    }
    useWriteAheadLog(store);
    QString backupPath;
    const Result<> migrated = store.write([&](Db& db) { backUpAndMigrate(db, store.location(), backupPath); });
    // Each new try would leave another copy of a database that has not changed.
    if (!migrated && !backupPath.isEmpty() && store.read(schemaVersion) == found)
        QFile::remove(backupPath);
    orAbort(migrated);
}

void applyMigrations(Db& db, int version)
{
    const int current = schemaVersion(db);
    if (current == 0)
        db.runPlain("CREATE TABLE belay_schema (version INTEGER NOT NULL)");
    if (!db.isPostgres())
        db.runPlain(QString("PRAGMA application_id = %1").arg(applicationId));
    for (int next = current + 1; next <= version; ++next) {
        for (const QString& statement : migrationTo(next, db.isPostgres()))
            db.runPlain(statement);
        db.run("INSERT INTO belay_schema VALUES (?)", {next});
    }
    if (version > current)
        extendRights(db, current);
}

void useWriteAheadLog(Store& store)
{
    if (isServer(store.location()))
        return;
    // SQLite does not wait its turn for this switch, and two programs may start at once.
    for (const QDeadlineTimer patience(10'000);; QThread::msleep(10)) {
        const Result<> set = store.outsideTransaction([](Db& db) { db.runPlain("PRAGMA journal_mode = WAL"); });
        if (set || !isTrouble(set.error(), Trouble::Locked) || patience.hasExpired())
            return orAbort(set);
    }
}

bool hasRunningEngine(Store& store)
{
    const auto leasedUntil = [&] {
        return orAbort(store.read([](Db& db) {
            return db.list("SELECT lease_until FROM instances WHERE lease_until > ?", {db.now()}, &Row::integer);
        }));
    };
    const std::vector<qint64> before = leasedUntil();
    // A lease outlasts an engine that was killed.
    for (const QDeadlineTimer patience(before.empty() ? 0 : 3000); !patience.hasExpired(); QThread::msleep(50)) {
        if (std::ranges::any_of(leasedUntil(), [&](qint64 until) { return std::ranges::count(before, until) == 0; }))
            return true;
    }
    return false;
}

void voidLeases(Db& db)
{
    // Epochs count up by one, so the time is above any that another copy of this database can have reached.
    db.run("UPDATE instances SET lease_holder = '', lease_until = 0, "
           "lease_epoch = CASE WHEN lease_epoch < ? THEN ? ELSE lease_epoch + 1 END",
           {db.now(), db.now()});
}

void requireOwnFormat(Db& db)
{
    static const int own = latestSchemaVersion();
    if (db.integer(QStringLiteral("SELECT MAX(version) FROM belay_schema")) != own)
        throw Abort{{Error::Code::Failed, "A newer version of Belay has upgraded the database. Upgrade this one too."}};
    requireUnsealed(db);
}

} // namespace belay::store
