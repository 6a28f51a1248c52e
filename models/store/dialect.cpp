#include "models/store/dialect.h"

#include "models/store/migration.h"
#include "models/store/server.h"

#include <QDateTime>

#include <pwd.h>
#include <unistd.h>

namespace belay::store {
namespace {

/// From the process's identity, not from its environment, which anyone can set.
QString accountName(Db&)
{
    passwd entry{};
    passwd* found = nullptr;
    char buffer[4096];
    getpwuid_r(geteuid(), &entry, buffer, sizeof buffer, &found);
    return found ? QString::fromLocal8Bit(found->pw_name) : QString("uid %1").arg(geteuid());
}

const Dialect& sqliteDialect()
{
    static const QString bePatient = QString("PRAGMA busy_timeout = %1").arg(writersPatience.count());
    static const Dialect dialect{
        .driver = "QSQLITE",
        .setUp = {bePatient, "PRAGMA foreign_keys = ON", "PRAGMA cache_size = -16000", "PRAGMA secure_delete = ON"},
        .beginRead = {"BEGIN"},
        .beginWrite = {"PRAGMA synchronous = FULL", "BEGIN IMMEDIATE"},
        .beginLightWrite = {"PRAGMA synchronous = NORMAL", "BEGIN IMMEDIATE"},
        // It holds up other writers while it waits for readers.
        .emptyLog = {"PRAGMA busy_timeout = 500", "PRAGMA wal_checkpoint(TRUNCATE)", bePatient},
        .byteAt = "unicode(substr(%1, %2 + 1, 1))",
        .quietInterval = std::chrono::milliseconds(100),
        .user = accountName,
        .clock = [](Db&) { return QDateTime::currentMSecsSinceEpoch(); }};
    return dialect;
}

QString beginWriteOnServer(const char* waitsForDisk)
{
    return QString("BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL synchronous_commit = %1; SET LOCAL "
                   "idle_in_transaction_session_timeout = %2; "
                   "SELECT pg_advisory_xact_lock(%3)")
        .arg(waitsForDisk)
        .arg(longestSilence.count())
        .arg(applicationId);
}

const Dialect& postgresDialect()
{
    static const Dialect dialect{
        .driver = "QPSQL",
        // The keepalives free the connections of a laptop that has gone to sleep. To compile a query takes longer
        // than any of Belay's runs.
        .setUp = {QString("SET jit = off; SET lock_timeout = %1; SET idle_in_transaction_session_timeout = '60s'; "
                          "SET tcp_keepalives_idle = 30; SET tcp_keepalives_interval = 10; "
                          "SET tcp_keepalives_count = 3; SET tcp_user_timeout = '60s'")
                      .arg(writersPatience.count())},
        .beginRead = {"BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"},
        .beginWrite = {beginWriteOnServer("on")},
        .beginLightWrite = {beginWriteOnServer("off")},
        .allowPauses = {"SET LOCAL idle_in_transaction_session_timeout = '60s'"},
        .byteAt = "get_byte(%1, %2)",
        .quietInterval = std::chrono::milliseconds(400),
        .user = [](Db& db) { return db.first("SELECT session_user", {}, &Row::text).value_or(QString()); },
        .clock =
            [](Db& db) {
                return db.integer("SELECT CAST(FLOOR(EXTRACT(EPOCH FROM clock_timestamp()) * 1000) AS BIGINT)");
            }};
    return dialect;
}

} // namespace

const Dialect& dialectOf(const Db& db)
{
    return db.isPostgres() ? postgresDialect() : sqliteDialect();
}

const Dialect& dialectAt(const QString& location)
{
    return isServer(location) ? postgresDialect() : sqliteDialect();
}

void runAll(Db& db, const QStringList& statements)
{
    for (const QString& statement : statements)
        db.runPlain(statement);
}

void allowPauses(Db& db)
{
    runAll(db, dialectOf(db).allowPauses);
}

} // namespace belay::store
