#include "models/store/store.h"

#include "models/store/files.h"
#include "models/store/migration.h"
#include "models/store/server.h"

#include <QFileInfo>
#include <QSqlDatabase>
#include <QSqlError>
#include <QStandardPaths>
#include <QUrl>

#include <atomic>

#include <pwd.h>
#include <unistd.h>

namespace belay::store {
namespace {

constexpr int busyTimeoutMs = 30'000;

[[noreturn]] void refuse(const QString& why)
{
    throw Abort{{Error::Code::Failed, why}};
}

/// From the process's identity, not from its environment, which anyone can set.
QString accountName()
{
    passwd entry{};
    passwd* found = nullptr;
    char buffer[4096];
    getpwuid_r(geteuid(), &entry, buffer, sizeof buffer, &found);
    return found ? QString::fromLocal8Bit(found->pw_name) : QString("uid %1").arg(geteuid());
}

void pointAtFile(QSqlDatabase& database, const QString& path)
{
    createPrivately(path);
    database.setDatabaseName(QFileInfo(path).absoluteFilePath());
    database.setConnectOptions(QString("QSQLITE_BUSY_TIMEOUT=%1").arg(busyTimeoutMs));
}

} // namespace

QString defaultLocation()
{
    const QString chosen = qEnvironmentVariable("BELAY_DB");
    return chosen.isEmpty() ? QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/belay/belay.db"
                            : chosen;
}

bool exists(const QString& location)
{
    return isServer(location) || QFileInfo::exists(location);
}

QString displayName(const QString& location)
{
    return location.contains("://") ? QUrl(location).toString(QUrl::RemovePassword | QUrl::RemoveQuery) : location;
}

Store::Store(QString location) : m_location(std::move(location)) {}

Store::~Store() = default;

Result<std::unique_ptr<Store>> Store::open(const QString& location, Opening opening)
{
    std::unique_ptr<Store> store(new Store(location));
    try {
        if (location.contains("://") && !isServer(location))
            refuse("Give the path of a file, or an address that starts with postgresql://.");
        store->connect();
        if (opening == Opening::Migrate)
            migrate(*store);
        store->m_opening = opening;
    } catch (const Abort& abort) {
        return fail(Error::Code::Failed,
                    QString("Cannot open the database %1. %2").arg(displayName(location), abort.error.message));
    }
    return store;
}

void Store::connect()
{
    static std::atomic<int> connections = 0;
    const QString name = QString("belay-%1").arg(++connections);
    std::unique_ptr<Db> db(new Db(name, isServer(m_location)));
    QSqlDatabase database = QSqlDatabase::addDatabase(db->isPostgres() ? "QPSQL" : "QSQLITE", name);
    if (db->isPostgres())
        pointAtServer(database, m_location);
    else
        pointAtFile(database, m_location);
    if (!database.open())
        refuse(database.lastError().databaseText().simplified());

    if (db->isPostgres()) {
        // A process that sleeps inside a transaction must not keep the writers' lock.
        db->runPlain("SET idle_in_transaction_session_timeout = '60s'");
        db->m_user = db->first("SELECT session_user", {}, &Row::text).value_or(QString());
    } else {
        db->runPlain("PRAGMA foreign_keys = ON");
        db->runPlain("PRAGMA cache_size = -16000");
        db->runPlain("PRAGMA secure_delete = ON");
        db->m_user = accountName();
    }
    m_user = db->user();
    m_db = std::move(db);
}

void Store::begin(Mode mode)
{
    m_db->m_now = 0;
    if (mode == Mode::Read) {
        m_db->runPlain(m_db->isPostgres() ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" : "BEGIN");
    } else if (m_db->isPostgres()) {
        // One writer at a time, as on SQLite: the audit chain has one end.
        m_db->runPlain(QString("BEGIN; SET LOCAL synchronous_commit = %1; SELECT pg_advisory_xact_lock(%2)")
                           .arg(mode == Mode::Write ? "on" : "off")
                           .arg(applicationId));
    } else {
        m_db->runPlain(mode == Mode::Write ? "PRAGMA synchronous = FULL" : "PRAGMA synchronous = NORMAL");
        m_db->runPlain("BEGIN IMMEDIATE");
    }
}

void Store::beginOnLiveConnection(Mode mode)
{
    try {
        if (m_db)
            return begin(mode);
    } catch (const Abort&) {
        // A server drops connections while they are idle. Nothing has run yet, so starting again is safe.
        if (!m_db->isPostgres())
            throw;
        m_db.reset();
    }
    connect();
    begin(mode);
}

Result<> Store::inTransaction(Mode mode, const std::function<void(Db&)>& work)
{
    try {
        beginOnLiveConnection(mode);
        if (mode != Mode::Read && m_opening == Opening::Migrate)
            requireOwnFormat(*m_db);
        work(*m_db);
        m_db->runPlain("COMMIT");
        if (std::exchange(m_db->m_hasErased, false) && !m_db->isPostgres())
            emptyLog();
        return {};
    } catch (const Abort& abort) {
        rollBack();
        return fail(abort.error);
    }
}

Result<> Store::outsideTransaction(const std::function<void(Db&)>& work)
{
    try {
        if (!m_db)
            connect();
        work(*m_db);
        return {};
    } catch (const Abort& abort) {
        return fail(abort.error);
    }
}

void Store::emptyLog()
{
    // It holds up other writers while it waits for readers, and the commit stands whatever comes of it.
    try {
        m_db->runPlain("PRAGMA busy_timeout = 500");
        m_db->runPlain("PRAGMA wal_checkpoint(TRUNCATE)");
        m_db->runPlain(QString("PRAGMA busy_timeout = %1").arg(busyTimeoutMs));
    } catch (const Abort&) {
        m_db.reset();
    }
}

void Store::rollBack()
{
    try {
        if (m_db)
            m_db->runPlain("ROLLBACK");
    } catch (const Abort&) {
        // The connection is lost or in doubt; the next transaction opens another.
        m_db.reset();
    }
}

} // namespace belay::store
