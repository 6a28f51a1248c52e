#include "models/tables/session.h"

#include "models/engine/engine.h"
#include "models/store/audit.h"
#include "models/store/dialect.h"
#include "models/store/people.h"
#include "models/tables/workers.h"

#include <QTimer>

#ifdef __GLIBC__
#include <malloc.h>
#endif

using namespace std::chrono_literals;

namespace belay::tables {
namespace {

constexpr auto pollLane = static_cast<Lane>(4);

/// Left alone, glibc keeps several freed lists of all cases for each thread: 130 MiB at a million executions.
void returnLargeBlocksToSystem()
{
#ifdef __GLIBC__
    mallopt(M_MMAP_THRESHOLD, 1 << 20);
#endif
}

} // namespace

Session::Session(QString location, QObject* parent)
    : QObject(parent), m_location(std::move(location)), m_pollTimer(new QTimer(this)),
      m_silenceTimer(new QTimer(this)), m_workers{std::make_unique<Workers>(*this, 1, false),
                                                  std::make_unique<Workers>(*this, 2, false),
                                                  std::make_unique<Workers>(*this, 1, true),
                                                  std::make_unique<Workers>(*this, 4, false),
                                                  std::make_unique<Workers>(*this, 1, false)}
{
    returnLargeBlocksToSystem();
    m_pollTimer->setSingleShot(true);
    connect(m_pollTimer, &QTimer::timeout, this, &Session::poll);
    // A connection that hangs reports nothing for a long time.
    m_silenceTimer->setSingleShot(true);
    connect(m_silenceTimer, &QTimer::timeout, this, [this] {
        if (isOpen() && m_error.isEmpty())
            absorb(fail(Error::Code::Failed, tr("The database does not answer.")));
    });
    poll();
}

Session::~Session()
{
    close();
}

void Session::close()
{
    if (std::exchange(m_isClosed, true))
        return;
    m_silenceTimer->stop();
    m_engineCloser = std::jthread([engine = std::move(m_engine)]() mutable { engine.reset(); });
    for (const std::unique_ptr<Workers>& workers : m_workers)
        workers->close();
}

void Session::startEngine()
{
    m_wantsEngine = true;
    if (isOpen() && !m_engine && !m_isClosed)
        m_engine = std::make_unique<engine::Engine>(m_location, engine::Engine::Options{.isStanding = true});
}

QString Session::user() const
{
    return m_seen ? m_seen->user : QString();
}

const std::vector<store::Instance>& Session::instances() const
{
    static const std::vector<store::Instance> none;
    return m_seen ? m_seen->instances : none;
}

const std::vector<store::Watcher>& Session::watchers() const
{
    static const std::vector<store::Watcher> none;
    return m_seen ? m_seen->watchers : none;
}

Job Session::submit(Lane lane, QObject* receiver, std::shared_ptr<Task> task)
{
    task->receiver = receiver;
    Job job(task->stop);
    m_workers.at(static_cast<size_t>(lane))->add(std::move(task));
    return job;
}

void Session::finish(Task& task, bool isCommand)
{
    if (isCommand) {
        if (m_engine)
            m_engine->wake();
        poll();
    }
    if (task.receiver && !task.stop.stop_requested())
        task.deliver();
}

void Session::poll()
{
    if (m_isClosed || std::exchange(m_isPolling, true))
        return;
    m_silenceTimer->start(3s);
    run(
        pollLane, this,
        [](store::Store& store, const std::stop_token&) {
            return store.read([](store::Db& db) {
                return Snapshot{store::revision(db), db.user(), store::instances(db), store::roleOf(db, db.user()),
                                store::watchers(db)};
            });
        },
        [this](Result<Snapshot> snapshot) {
            m_isPolling = false;
            m_silenceTimer->stop();
            m_pollTimer->start(snapshot ? store::dialectAt(m_location).quietInterval : 1s);
            absorb(std::move(snapshot));
        });
}

void Session::absorb(Result<Snapshot> snapshot)
{
    const QString earlierError = std::exchange(m_error, snapshot ? QString() : snapshot.error().message);
    if (m_error != earlierError)
        emit databaseError(m_error);
    if (!snapshot)
        return;

    const std::optional<Snapshot> before = std::exchange(m_seen, std::move(*snapshot));
    if (m_wantsEngine)
        startEngine();
    if (!before || before->instances != m_seen->instances || before->watchers != m_seen->watchers)
        emit instancesChanged();
    // After an error, what failed to load meanwhile is loaded again.
    if (!before || before->revision != m_seen->revision || !earlierError.isEmpty())
        emit changed();
}

} // namespace belay::tables
