#include "models/store/connections.h"

#include "models/store/dialect.h"
#include "models/store/files.h"
#include "models/store/server.h"

#include <QElapsedTimer>
#include <QFileInfo>
#include <QSqlDatabase>
#include <QSqlDriver>
#include <QThread>
#include <QUrl>

#include <atomic>
#include <map>

namespace belay::store {
namespace {

constexpr int readersAtOnce = 3;
/// After this a reader opens one more connection, so that long scans do not hold up the rest.
constexpr std::chrono::milliseconds readersPatience{500};
constexpr std::chrono::seconds idleConnectionLife{20};

} // namespace

std::shared_ptr<Connections> Connections::to(const QString& location)
{
    if (!isServer(location))
        return std::make_shared<Connections>(location);
    static std::mutex mutex;
    static std::map<QString, std::weak_ptr<Connections>> byLocation;
    const std::scoped_lock lock(mutex);
    std::shared_ptr<Connections> shared = byLocation[location].lock();
    if (!shared)
        byLocation[location] = shared = std::make_shared<Connections>(location);
    return shared;
}

void Connections::requireFileInPlace()
{
    if (isServer(m_location))
        return;
    if (!m_file)
        m_file = OpenedFile::at(m_location);
    m_file->requireInPlace();
}

std::unique_ptr<Db> Connections::takeIdle()
{
    const std::scoped_lock lock(m_mutex);
    if (m_idle.empty())
        return {};
    std::unique_ptr<Db> db = std::move(m_idle.front().db);
    m_idle.pop_front();
    db->m_driver->moveToThread(QThread::currentThread());
    return db;
}

std::unique_ptr<Db> Connections::connect()
{
    if (const std::scoped_lock lock(m_mutex); !m_silentUntil.hasExpired())
        throw Abort{m_silence};

    static std::atomic<int> connections = 0;
    const Dialect& dialect = dialectAt(m_location);
    std::unique_ptr<Db> db(new Db(QString("belay-%1").arg(++connections), isServer(m_location)));
    QSqlDatabase database = QSqlDatabase::addDatabase(dialect.driver, db->m_connectionName);
    db->m_driver = database.driver();
    if (db->isPostgres()) {
        pointAtServer(database, withKeptPassword(m_location));
    } else {
        // Only an address can forbid SQLite to make the file, which may have gone since it was looked for.
        const QUrl file = QUrl::fromLocalFile(QFileInfo(m_location).absoluteFilePath());
        database.setConnectOptions("QSQLITE_OPEN_URI");
        database.setDatabaseName(file.toString(QUrl::FullyEncoded) + "?mode=rw");
    }
    QElapsedTimer took;
    took.start();
    if (!database.open()) {
        const std::scoped_lock lock(m_mutex);
        m_silence = {Error::Code::Failed, whyNotConnected(database)};
        m_silentUntil.setRemainingTime(took.elapsed() > 1000 ? 1000 : 0);
        throw Abort{m_silence};
    }
    runAll(*db, dialect.setUp);
    db->m_user = dialect.user(*db);
    return db;
}

Connections::Loan::Loan(Connections& owner, bool isWriter)
    : m_owner(owner), m_line(isWriter ? owner.m_writers : owner.m_readers)
{
    std::unique_lock lock(owner.m_mutex);
    m_place = m_line.emplace(m_line.end());
    const auto isItsTurn = [&] { return std::distance(m_line.begin(), m_place) < (isWriter ? 1 : readersAtOnce); };
    if (!owner.m_lineMoved.wait_for(lock, isWriter ? writersPatience : readersPatience, isItsTurn) && isWriter) {
        m_line.erase(m_place);
        throw Abort{{Error::Code::Failed, "The database has been locked by another write for 30 seconds. Try again."}};
    }
}

Connections::Loan::~Loan()
{
    // An exception may have left a transaction open.
    if (std::uncaught_exceptions() > m_exceptions)
        m_db.reset();
    std::list<Idle> unneeded;
    const std::scoped_lock lock(m_owner.m_mutex);
    std::list<Idle>& idle = m_owner.m_idle;
    // After a refusal all stay open, which keeps a removed file's inode from going to a new one.
    if (m_db) {
        // Qt lets any thread take up an object that belongs to none.
        m_db->m_driver->moveToThread(nullptr);
        idle.push_front({std::move(m_db), QDeadlineTimer(idleConnectionLife)});
        unneeded.splice(unneeded.end(), idle,
                        std::ranges::find_if(idle, [](const Idle& each) { return each.keptUntil.hasExpired(); }),
                        idle.end());
    }
    m_line.erase(m_place);
    m_owner.m_lineMoved.notify_all();
}

Db& Connections::Loan::db()
{
    m_owner.requireFileInPlace();
    if (!m_db)
        m_db = m_owner.takeIdle();
    if (!m_db)
        m_db = m_owner.connect();
    return *m_db;
}

bool Connections::Loan::tryToRun(const QStringList& statements)
{
    try {
        if (m_db)
            runAll(*m_db, statements);
    } catch (const Abort&) {
        m_db.reset();
        // Whatever cut this one has most likely cut them too.
        const std::scoped_lock lock(m_owner.m_mutex);
        m_owner.m_idle.clear();
    }
    return m_db != nullptr;
}

} // namespace belay::store
