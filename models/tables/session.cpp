#include "models/tables/session.h"

#include "models/engine/engine.h"
#include "models/store/audit.h"
#include "models/store/people.h"
#include "models/tables/workers.h"

#include <QTimer>

using namespace std::chrono_literals;

namespace belay::tables {
namespace {

constexpr auto pollLane = static_cast<Lane>(4);

} // namespace

Session::Session(QString location, QObject* parent)
    : QObject(parent), m_location(std::move(location)),
      m_pollTimer(new QTimer(this)), m_workers{std::make_unique<Workers>(*this, 1, false),
                                               std::make_unique<Workers>(*this, 2, false),
                                               std::make_unique<Workers>(*this, 1, true),
                                               std::make_unique<Workers>(*this, 4, false),
                                               std::make_unique<Workers>(*this, 1, false)}
{
    m_pollTimer->setSingleShot(true);
    connect(m_pollTimer, &QTimer::timeout, this, &Session::poll);
    poll();
}

Session::~Session() = default;

void Session::startEngine()
{
    m_wantsEngine = true;
    if (isOpen() && !m_engine)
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
    if (std::exchange(m_isPolling, true))
        return;
    run(
        pollLane, this,
        [](store::Store& store, const std::stop_token&) {
            return store.read([](store::Db& db) {
                return Snapshot{store::revision(db), db.user(), store::instances(db), store::roleOf(db, db.user())};
            });
        },
        [this](Result<Snapshot> snapshot) {
            m_isPolling = false;
            m_pollTimer->start(snapshot ? 100ms : 2000ms);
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
    if (!before || before->instances != m_seen->instances)
        emit instancesChanged();
    // After an error, what failed to load meanwhile is loaded again.
    if (!before || before->revision != m_seen->revision || !earlierError.isEmpty())
        emit changed();
}

} // namespace belay::tables
