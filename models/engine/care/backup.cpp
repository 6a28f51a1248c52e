#include "models/store/backup.h"

#include "models/engine/care/careparts.h"
#include "models/store/audit.h"
#include "models/store/contents.h"
#include "models/store/migration.h"
#include "models/store/people.h"
#include "models/store/restored.h"
#include "models/store/retention.h"

#include <QFileInfo>

namespace belay::engine {

DataStanding dataStanding(store::Db& db)
{
    const auto last = store::auditEntries(db, {.action = "backup"}, store::AuditOrder::NewestFirst, 0, 1);
    return {.format = store::schemaVersion(db),
            .bytes = store::databaseSize(db),
            .retentionDays = store::retentionDays(db),
            .backedUpAt = last.empty() ? 0 : last.front().at,
            .restoredAt = store::restoredAt(db),
            .seal = store::seal(db)};
}

Result<Copied> backUp(store::Store& store, const QString& path)
{
    using store::orAbort;
    return attemptCare("No backup was made.", [&] {
        // A timer beside the watcher makes the regular ones.
        if (orAbort(store.read([](store::Db& db) { return store::roleOf(db, db.user()); })) != domain::Role::Watcher)
            requireAdminFor(store, "backup");
        store::BackupFile file(path.isEmpty() ? store::newBackupPath(store.location(), "backup")
                                              : QFileInfo(path).absoluteFilePath());
        orAbort(store.read([&](store::Db& db) { file.fill(db, store.location()); }));
        Copied copied = orAbort(file.open()->write([](store::Db& db) {
            store::eraseTypedEdits(db);
            return checkedLog(db, true);
        }));
        copied.path = file.path();
        orAbort(store.write([&](store::Db& db) {
            logCare(db, "backup", QString("Up to entry %1, to %2").arg(copied.logEntries).arg(copied.path));
        }));
        file.keep();
        return copied;
    });
}

} // namespace belay::engine
