#include "models/store/migration.h"

#include "models/store/grants.h"
#include "models/store/schema.h"
#include "models/store/server.h"

#include <QLockFile>

namespace belay::store {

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
    const Result<int> found = store.read(schemaVersion);
    if (!found)
        throw Abort{found.error()};
    if (*found == latestSchemaVersion())
        return;

    if (!isServer(store.location())) {
        // SQLite does not wait its turn for this switch, and two programs may start at once.
        QLockFile turn(store.location() + ".lock");
        turn.lock();
        if (const Result<> set = store.outsideTransaction([](Db& db) { db.runPlain("PRAGMA journal_mode = WAL"); });
            !set)
            throw Abort{set.error()};
    }
    const Result<> migrated = store.write([](Db& db) {
        const int current = schemaVersion(db);
        if (current == 0)
            db.runPlain("CREATE TABLE belay_schema (version INTEGER NOT NULL)");
        if (!db.isPostgres())
            db.runPlain(QString("PRAGMA application_id = %1").arg(applicationId));
        for (int version = current + 1; version <= latestSchemaVersion(); ++version) {
            for (const QString& statement : migrationTo(version, db.isPostgres()))
                db.runPlain(statement);
            db.run("INSERT INTO belay_schema VALUES (?)", {version});
        }
        extendRights(db, current);
    });
    if (!migrated)
        throw Abort{migrated.error()};
}

void requireOwnFormat(Db& db)
{
    static const int own = latestSchemaVersion();
    if (db.integer(QStringLiteral("SELECT MAX(version) FROM belay_schema")) != own)
        throw Abort{{Error::Code::Failed, "A newer version of Belay has upgraded the database. Upgrade this one too."}};
}

} // namespace belay::store
