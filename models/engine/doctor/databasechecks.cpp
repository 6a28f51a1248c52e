#include "models/domain/cases/role.h"
#include "models/engine/doctor/checks.h"
#include "models/store/audit.h"
#include "models/store/checkup.h"
#include "models/store/grants.h"
#include "models/store/migration.h"
#include "models/store/people.h"
#include "models/store/schema.h"
#include "models/store/seal.h"
#include "models/store/server.h"
#include "models/store/trouble.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>
#include <QStorageInfo>

namespace belay::engine {
namespace {

constexpr qint64 quickCheckBytes = qint64{512} << 20;
constexpr int quickCheckEntries = 10'000;

QString diskSize(qint64 bytes)
{
    return QLocale::c().formattedDataSize(bytes, 1);
}

void checkDatabaseFiles(Chart& chart, const QFileInfo& file)
{
    constexpr auto shared = QFile::ReadGroup | QFile::WriteGroup | QFile::ReadOther | QFile::WriteOther;
    QStringList exposed;
    qint64 bytes = 0;
    for (const char* suffix : {"", "-wal", "-shm"}) {
        const QFileInfo part(file.canonicalFilePath() + suffix);
        bytes += part.size();
        if (part.permissions() & shared)
            exposed << part.filePath();
    }
    if (exposed.isEmpty()) {
        chart.add(Grade::Ok, "privacy", "Its files are private to their owner.");
    } else {
        chart.add(Grade::Warning, "privacy", QString("Other users may read or change %1.").arg(exposed.join(", ")),
                  "Unless you share it on purpose, make each private, with chmod 600.");
    }
    if (!file.isWritable() || !QFileInfo(file.canonicalPath()).isWritable()) {
        chart.add(Grade::Problem, "rights", "You may not write to the file, or to its folder.",
                  "Run Belay as the file's owner.");
    }

    constexpr qint64 leastRoom = qint64{100} << 20;
    const qint64 room = QStorageInfo(file.canonicalPath()).bytesAvailable();
    if (room < 0)
        return;
    const QString message = QString("It takes %1, and its disk has %2 free.").arg(diskSize(bytes), diskSize(room));
    if (room >= leastRoom + bytes) {
        chart.add(Grade::Ok, "disk", message);
    } else {
        chart.add(room < leastRoom ? Grade::Problem : Grade::Warning, "disk", message,
                  "Free some space. An upgrade needs room for a copy of the database.");
    }
}

void checkFileIntegrity(Chart& chart, store::Db& db, qint64 bytes, CheckupDepth depth)
{
    if (depth == CheckupDepth::Quick && bytes > quickCheckBytes) {
        chart.add(Grade::Note, "integrity", "The file is too large for a quick search for damage.",
                  "Run `belay-cli doctor --thorough`.");
    } else {
        store::requireSoundFile(db);
        chart.add(Grade::Ok, "integrity", "SQLite finds no damage in the file.");
    }
}

void checkServerLink(Chart& chart, store::Db& db, const QString& location)
{
    const QString verifying = "Add sslmode=verify-full to the address, and sslrootcert=FILE for the server's CA.";
    if (store::isOnThisMachine(location))
        chart.add(Grade::Ok, "tls", "The connection does not leave this machine.");
    else if (!store::usesTls(db))
        chart.add(Grade::Warning, "tls", "The connection is not encrypted.", verifying);
    else if (store::verifiesServer(location) || store::tlsModeOf(location) == "verify-ca")
        chart.add(Grade::Ok, "tls", "The connection is encrypted, and the server's certificate is checked.");
    else
        chart.add(Grade::Warning, "tls", "The connection is encrypted, but any server could answer it.", verifying);

    if (store::holdsPassword(location)) {
        chart.add(Grade::Warning, "password",
                  "The address holds a password, which a command line shows to other users.",
                  "Put the password in ~/.pgpass or PGPASSWORD.");
    }
    chart.checkClock("PostgreSQL", db.now() - QDateTime::currentMSecsSinceEpoch());
}

void checkOwnRights(Chart& chart, store::Db& db)
{
    chart.add(Grade::Ok, "role",
              QString("You act as %1, with the role %2.").arg(db.user(), nameOf(store::roleOf(db, db.user()))));
    if (!db.isPostgres())
        return;
    const store::TeamStatus team = store::teamStatus(db);
    if (!team.isEnforced) {
        chart.add(Grade::Note, "rights", "The roles bind only those who go through Belay.",
                  "To have PostgreSQL enforce them, run `belay-cli team init` as the database's owner.");
    } else if (team.flaws.isEmpty()) {
        chart.add(Grade::Ok, "rights", "PostgreSQL enforces the roles.");
    }
    for (const QString& flaw : team.flaws)
        chart.add(Grade::Warning, "rights", flaw, "Mend that, and check again with `belay-cli team status`.");
}

void checkAuditChain(Chart& chart, store::Db& db, CheckupDepth depth, const std::stop_token& stop)
{
    const QString advice = "Run `belay-cli audit verify`, and compare the log with a backup or an export.";
    if (depth == CheckupDepth::Thorough || store::revision(db) <= quickCheckEntries) {
        const store::AuditVerification log = store::verifyAudit(db, {}, stop);
        const bool isSound = log.problem == store::AuditVerification::Problem::None;
        chart.add(isSound ? Grade::Ok : Grade::Problem, "audit", log.message, isSound ? QString() : advice);
    } else if (const qint64 broken = store::brokenAuditEntry(db, quickCheckEntries); broken != 0) {
        chart.add(Grade::Problem, "audit", QString("The log's chain is broken at entry %1.").arg(broken), advice);
    } else {
        chart.add(Grade::Ok, "audit", QString("The log's last %1 entries are intact.").arg(quickCheckEntries));
    }
}

} // namespace

std::unique_ptr<store::Store> checkDatabase(Chart& chart, const QString& location, CheckupDepth depth,
                                            const std::stop_token& stop)
{
    const QString name = store::displayName(location);
    const QString howToBegin = "Open the window or run `belay-cli instance add` to begin, or name another with --db.";
    if (!store::exists(location)) {
        chart.add(Grade::Problem, "open", QString("There is no database at %1.").arg(name), howToBegin);
        return {};
    }
    Result<std::unique_ptr<store::Store>> opened = store::Store::open(location, store::Store::Opening::AsItIs);
    const Result<int> version = opened ? (*opened)->read(store::schemaVersion) : fail(opened.error());
    if (!version) {
        chart.add(Grade::Problem, "open", version.error().message,
                  "Check what --db or BELAY_DB names, and your right to it. If it is damaged, restore a backup.");
        return {};
    }
    if (*version == 0) {
        chart.add(Grade::Problem, "open", QString("The database %1 is empty.").arg(name), howToBegin);
        return {};
    }
    if (*version == store::latestSchemaVersion()) {
        chart.add(Grade::Ok, "open", QString("%1 opens, and has this version's format.").arg(name));
    } else {
        chart.add(Grade::Warning, "open", QString("%1 has the format of an older Belay.").arg(name),
                  "Upgrade Belay for all who use it. The next command of its owner then upgrades the database.");
    }

    store::Store& store = **opened;
    if (store::isServer(location)) {
        chart.examine(store, "tls", [&](store::Db& db) { checkServerLink(chart, db, location); });
    } else {
        const QFileInfo file(location);
        checkDatabaseFiles(chart, file);
        chart.examine(store, "integrity", [&](store::Db& db) { checkFileIntegrity(chart, db, file.size(), depth); });
    }
    chart.examine(store, "seal", [&](store::Db& db) {
        if (const QString why = store::seal(db).explanation(); !why.isEmpty())
            chart.add(Grade::Problem, "seal", why, "Name the database that is in use with --db or BELAY_DB.");
    });
    chart.examine(store, "rights", [&](store::Db& db) { checkOwnRights(chart, db); });
    chart.examine(store, "audit", [&](store::Db& db) { checkAuditChain(chart, db, depth, stop); });
    return std::move(*opened);
}

} // namespace belay::engine
