#include "models/engine/engine.h"

#include "models/engine/alerts/alertservice.h"
#include "models/engine/auto/casepolicy.h"
#include "models/engine/auto/scheduler.h"
#include "models/engine/errand.h"
#include "models/engine/holder.h"
#include "models/engine/keychecks.h"
#include "models/engine/pace.h"
#include "models/engine/replay/sender.h"
#include "models/engine/replay/settlement.h"
#include "models/engine/roster.h"
#include "models/engine/rounds.h"
#include "models/engine/sync/syncloop.h"
#include "models/engine/task.h"
#include "models/store/grants.h"
#include "models/store/server.h"

#include <QSysInfo>

#include <map>

namespace belay::engine {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using domain::Event;
using store::ReplayStatus;

constexpr qint64 leaseMs = 6000;
constexpr qint64 answerOverdueMs = 120'000;
constexpr std::chrono::milliseconds renewalInterval = 1s;
constexpr std::chrono::milliseconds turnInterval = 100ms;
/// Each waits for its run to end, so a few slow runs must not hold up the rest.
constexpr size_t maxReplaysAtOnce = 16;
constexpr size_t maxErrandsAtOnce = 16;

/// The work for one instance whose lease this engine holds.
struct Post {
    store::Lease lease;
    qint64 takenAt = 0;
    store::InstanceSettings settings;
    Alarm syncAlarm;
    std::optional<Task> sync;
    std::optional<Task> scheduler;
    std::map<RoundLane, Task> rounds;
};

/// What one turn starts from.
struct Outlook {
    bool mayRun = false;
    std::vector<store::Instance> instances;
    Roster roster;
    qint64 revision = 0;
    bool hasOverdueCases = false;
};

Outlook outlookIn(store::Db& db)
{
    if (!store::mayRunEngine(db))
        return {};
    return {true, store::instances(db), rosterIn(db), store::revision(db), !store::overdueCases(db).empty()};
}

void endOverdueStates(store::Db& db)
{
    for (store::CaseRow& row : store::caseRows(db, store::overdueCases(db))) {
        CaseFile file(db, std::move(row), Actor::Engine);
        if (const auto replay = store::liveReplay(db, file.row().key); replay && file.allows(Event::ApprovalVoided))
            file.advance(*replay, ReplayStatus::HeldBack, Event::ApprovalVoided, "Nobody approved it in time.");
        else
            file.apply(file.allows(Event::Wake) ? Event::Wake : Event::ClaimExpired);
    }
}

} // namespace

class Engine::Supervisor {
public:
    Supervisor(QString location, Options options) : m_location(std::move(location)), m_options(options) {}

    void wake()
    {
        m_isWoken = true;
        m_alarm.ring();
    }

    bool finishRounds()
    {
        if (!m_wantsRounds.exchange(true))
            m_alarm.ring();
        return m_areRoundsDone;
    }

    bool drain()
    {
        const std::scoped_lock lock(m_tasksMutex);
        m_isDraining = true;
        const auto isDone = [](const auto& entry) { return entry.second.isDone(); };
        return std::ranges::all_of(m_replays, isDone) && std::ranges::all_of(m_errands, isDone);
    }

    QString obstacle(qint64 instance)
    {
        const std::scoped_lock lock(m_tasksMutex);
        if (!m_mayRun)
            return "This role may not do a watcher's work.";
        const auto lack = m_keyLacks.find(instance);
        return lack == m_keyLacks.end() ? m_writeProblem : lack->second;
    }

private:
    void run(const std::stop_token& stop)
    {
        Pace pace(m_location, turnInterval);
        while (!stop.stop_requested()) {
            if (!m_store)
                m_store = store::Store::open(m_location).value_or(nullptr);
            const qint64 revision = m_revision;
            // A database that fails shows in whatever reads it; the engine just tries again.
            const bool isWell = m_store && turn(stop);
            const bool isBystander = m_isOnServer && m_options.isStanding && !m_options.isWatcher && m_posts.empty();
            const auto rest = pace.rest(!m_options.isStanding || revision != m_revision);
            m_alarm.sleep(isWell && !isBystander ? rest : 1000ms, stop);
        }
        shutDown();
    }

    Result<> turn(const std::stop_token& stop)
    {
        const bool wantsRounds = m_wantsRounds;
        Result<Outlook> outlook = m_store->read(outlookIn);
        if (!outlook) {
            m_areRoundsDone = wantsRounds;
            return fail(outlook.error());
        }
        m_revision = outlook->revision;
        std::erase_if(outlook->instances, [this](const store::Instance& instance) {
            return m_options.instance != 0 && m_options.instance != instance.key;
        });
        const std::map<qint64, bool> keys = lookForKeys(*outlook);
        std::erase_if(m_posts, [&](const auto& post) {
            return std::ranges::count(outlook->instances, post.first, &store::Instance::key) == 0;
        });
        if (outlook->mayRun)
            renew(keys);
        std::erase_if(m_posts, [&](const auto& post) { return letsGo(post.second, outlook->roster); });

        const bool isWoken = m_isWoken.exchange(false);
        for (const store::Instance& instance : outlook->instances) {
            const auto key = keys.find(instance.key);
            const bool hasKey = key != keys.end() && key->second;
            // A watcher without the key takes a lease that nobody wants, to record why nothing is synced.
            const bool mayTake = hasKey || (key != keys.end() && m_options.isWatcher);
            if (m_posts.contains(instance.key) || (mayTake && tryToTake(instance.key, outlook->roster)))
                serve(m_posts.at(instance.key), instance, isWoken, hasKey || !m_isOnServer);
        }
        m_areRoundsDone =
            wantsRounds && std::ranges::all_of(m_posts, [](const auto& post) {
                return std::ranges::all_of(post.second.rounds, [](const auto& lane) { return lane.second.isDone(); });
            });

        // A console that has no instance's key has no channel's secret either.
        const bool mayAlert = outlook->mayRun && m_options.isStanding &&
                              (!m_isOnServer || m_options.isWatcher || !m_posts.empty() || outlook->instances.empty());
        if (mayAlert && !m_alerts.joinable())
            m_alerts = std::jthread([this, stop] { runAlertService(m_location, stop); });
        return outlook->hasOverdueCases ? m_store->write(&endOverdueStates) : Result<>();
    }

    /// By instance, whether this process can read its secrets, where that is known by now.
    std::map<qint64, bool> lookForKeys(const Outlook& outlook)
    {
        // With a file there is one user, who is told of a missing key by the work that fails.
        const bool checks = m_isOnServer || m_options.isWatcher;
        std::map<qint64, bool> keys;
        std::map<qint64, QString> lacks;
        for (const store::Instance& instance : outlook.instances) {
            const std::optional<Result<>> found = checks ? m_keyChecks.outcomeFor(instance) : Result<>();
            if (found)
                keys[instance.key] = found->has_value();
            if (found && !*found)
                lacks[instance.key] = found->error().message;
        }
        const std::scoped_lock lock(m_tasksMutex);
        m_mayRun = outlook.mayRun;
        m_keyLacks = std::move(lacks);
        return keys;
    }

    /// Renews the leases and a watcher's sign of life, and drops the posts that are lost.
    void renew(const std::map<qint64, bool>& keys)
    {
        store::Watcher self{ownHolderName(), QSysInfo::machineHostName()};
        for (const auto& key : keys) {
            if (key.second && m_options.isWatcher && !m_isDraining)
                self.canServe << key.first;
        }
        const bool isDue = Clock::now() - m_renewedAt >= renewalInterval || self.canServe != m_offered;
        if (!isDue || (m_posts.empty() && !m_options.isWatcher))
            return;
        m_renewedAt = Clock::now();
        m_offered = self.canServe;
        QList<qint64> lost;
        const Result<> renewed = m_store->writeLightly([&](store::Db& db) {
            if (m_options.isWatcher)
                store::saveWatcher(db, self, leaseMs);
            for (const auto& post : m_posts) {
                if (!store::renewLease(db, post.second.lease, leaseMs))
                    lost << post.first;
            }
        });
        noteWriteProblem(renewed);
        for (const qint64 instance : lost)
            m_posts.erase(instance);
    }

    void noteWriteProblem(const Result<>& written)
    {
        const std::scoped_lock lock(m_tasksMutex);
        m_writeProblem = written ? QString() : written.error().message;
    }

    bool tryToTake(qint64 instance, Roster& roster)
    {
        const QString self = ownHolderName();
        if (m_isDraining || Clock::now() < m_restUntil[instance] || !roster.isTurnToTake(self, instance))
            return false;
        qint64 now = 0;
        const auto lease = m_store->writeLightly([&](store::Db& db) {
            now = db.now();
            roster = rosterIn(db);
            return roster.isTurnToTake(self, instance) ? store::takeLease(db, instance, self, leaseMs) : store::Lease();
        });
        noteWriteProblem(lease.map([](const store::Lease&) {}));
        if (!lease || lease->epoch == 0)
            return false;
        roster.holders[instance] = self;
        Post& post = m_posts[instance];
        post.lease = *lease;
        post.takenAt = now;
        return true;
    }

    /// Frees the lease where another should have it, at a moment when nothing is under way.
    bool letsGo(const Post& post, Roster& roster)
    {
        const qint64 instance = post.lease.instance;
        // A sync ends by itself only where it cannot start. Another process may have the key that this one lacks.
        const bool isUnable = post.sync && post.sync->isDone();
        if ((!isUnable && !roster.isTurnToYield(ownHolderName(), instance)) || hasWorkUnderWay(instance))
            return false;
        if (isUnable) {
            m_restUntil[instance] = Clock::now() + 3s;
            m_keyChecks.forget(instance);
        }
        m_store->writeLightly([&](store::Db& db) { store::releaseLease(db, post.lease); });
        roster.holders.erase(instance);
        return true;
    }

    void serve(Post& post, const store::Instance& instance, bool isWoken, bool mayAct)
    {
        const bool isSyncing = Clock::now() >= m_startedAt + m_options.syncDelay;
        const Shift shift{post.lease, post.takenAt, isSyncing, m_options.isStanding};
        if (mayAct) {
            superviseScheduler(post);
            dropEndedTasks();
            superviseReplays(post.lease);
            startErrands(shift);
            if (m_options.isStanding || m_wantsRounds)
                startRounds(post, shift);
        }
        if (isSyncing && (!post.sync || post.settings != instance.settings)) {
            post.settings = instance.settings;
            post.sync.emplace(
                [this, instance, shift, &post](const std::stop_token& stop) {
                    runSyncLoop(m_location, instance, shift, post.syncAlarm, stop);
                },
                m_alarm);
        } else if (isWoken) {
            post.syncAlarm.ring();
        }
    }

    void startRounds(Post& post, const Shift& shift)
    {
        for (const RoundLane lane : {RoundLane::Checks, RoundLane::Imports}) {
            post.rounds.try_emplace(
                lane, [this, shift, lane](const std::stop_token& stop) { runRounds(m_location, shift, lane, stop); },
                m_alarm);
        }
    }

    void superviseScheduler(Post& post)
    {
        const std::scoped_lock lock(m_tasksMutex);
        if (m_isDraining && post.scheduler) {
            post.scheduler->requestStop();
        } else if (m_options.isStanding && !m_isDraining && !post.scheduler) {
            post.scheduler.emplace([this, lease = post.lease](
                                       const std::stop_token& stop) { runScheduler(m_location, lease, m_alarm, stop); },
                                   m_alarm);
        }
    }

    /// Before the database is read, or work that ends in between would be taken to be still due.
    void dropEndedTasks()
    {
        const std::scoped_lock lock(m_tasksMutex);
        const auto isDone = [](const auto& entry) { return entry.second.isDone(); };
        std::erase_if(m_replays, isDone);
        std::erase_if(m_errands, isDone);
    }

    bool hasWorkUnderWay(qint64 instance) const
    {
        const auto isUnderWay = [&](const auto& entry) {
            return entry.first.first == instance && !entry.second.isDone();
        };
        return std::ranges::any_of(m_replays, isUnderWay) || std::ranges::any_of(m_errands, isUnderWay);
    }

    void superviseReplays(const store::Lease& lease)
    {
        qint64 now = 0;
        std::vector<store::Replay> unanswered;
        std::vector<store::Replay> queued;
        m_store->read([&](store::Db& db) {
            now = db.now();
            unanswered = store::replaysWithStatus(db, lease.instance, ReplayStatus::Sent);
            queued = store::replaysWithStatus(db, lease.instance, ReplayStatus::Queued);
            // An answer that a proxy has swallowed would keep its sender waiting for ever.
            for (auto& entry : m_replays) {
                const store::Replay replay = store::replay(db, entry.first.second);
                if (hasEnded(replay.status) ||
                    (replay.status == ReplayStatus::Unknown && now - replay.changedAt > 5000))
                    entry.second.requestStop();
            }
        });
        for (const store::Replay& sent : unanswered) {
            const bool hasSender = m_replays.contains({lease.instance, sent.key});
            if (hasSender && now - sent.changedAt < answerOverdueMs)
                continue;
            m_store->write([&](store::Db& db) {
                store::requireLease(db, lease);
                CaseFile file(db, store::caseRow(db, sent.caseKey), Actor::Engine);
                markUnanswered(db, file, sent,
                               hasSender ? "n8n has not answered for two minutes, and lists no run for it."
                                         : "The program that sent it stopped before it had n8n's answer.");
            });
        }

        const std::scoped_lock lock(m_tasksMutex);
        for (const store::Replay& replay : queued) {
            if (m_isDraining || m_replays.size() == maxReplaysAtOnce)
                break;
            if (isAutomatic(replay) && !m_options.isStanding)
                continue;
            const auto send = [lease, key = replay.key](store::Store& store, const std::stop_token& stop) {
                return carryOutReplay(store, lease, key, stop);
            };
            m_replays.try_emplace({lease.instance, replay.key}, withOwnStore(send), m_alarm);
        }
    }

    void startErrands(const Shift& shift)
    {
        Errands due;
        m_store->read([&](store::Db& db) {
            for (const auto source : {traceErrands, gateErrands, workflowErrands, batchErrands, stopErrands,
                                      stoppedRunErrands, drillErrands})
                std::ranges::move(source(db, shift), std::back_inserter(due));
        });
        const std::scoped_lock lock(m_tasksMutex);
        for (const Errand& errand : due) {
            if (!m_isDraining && m_errands.size() < maxErrandsAtOnce)
                m_errands.try_emplace({shift.lease.instance, errand.name}, withOwnStore(errand.run), m_alarm);
        }
    }

    std::function<void(const std::stop_token&)> withOwnStore(decltype(Errand::run) work) const
    {
        return [location = m_location, work = std::move(work)](const std::stop_token& stop) {
            const auto store = store::Store::open(location);
            if (!store || !work(**store, stop))
                Alarm().sleep(1s, stop);
        };
    }

    void shutDown()
    {
        for (auto& entry : m_posts) {
            if (entry.second.sync)
                entry.second.sync->requestStop();
            entry.second.scheduler.reset();
            entry.second.rounds.clear();
        }
        {
            const std::scoped_lock lock(m_tasksMutex);
            for (auto& entry : m_replays)
                entry.second.requestStop();
            for (auto& entry : m_errands)
                entry.second.requestStop();
            m_replays.clear();
            m_errands.clear();
        }
        for (auto& entry : m_posts)
            entry.second.sync.reset();
        if (m_store && (m_options.isWatcher || !m_posts.empty())) {
            m_store->writeLightly([&](store::Db& db) {
                store::removeWatcher(db, ownHolderName());
                for (const auto& entry : m_posts)
                    store::releaseLease(db, entry.second.lease);
            });
        }
        m_store.reset();
    }

    const QString m_location;
    const Options m_options;
    const bool m_isOnServer = store::isServer(m_location);
    const Clock::time_point m_startedAt = Clock::now();
    Alarm m_alarm;
    std::atomic<bool> m_isWoken = false;
    std::atomic<bool> m_isDraining = false;
    std::atomic<bool> m_wantsRounds = false;
    std::atomic<bool> m_areRoundsDone = false;

    // Only the supervisor's thread changes these; others read those after the mutex, under it.
    std::unique_ptr<store::Store> m_store;
    std::map<qint64, Post> m_posts;
    std::map<qint64, Clock::time_point> m_restUntil;
    KeyChecks m_keyChecks{m_alarm};
    Clock::time_point m_renewedAt;
    QList<qint64> m_offered;
    qint64 m_revision = 0;
    std::jthread m_alerts;
    std::mutex m_tasksMutex;
    /// Both by instance first.
    std::map<std::pair<qint64, qint64>, Task> m_replays;
    std::map<std::pair<qint64, QString>, Task> m_errands;
    bool m_mayRun = true;
    QString m_writeProblem;
    std::map<qint64, QString> m_keyLacks;

    std::jthread m_thread{[this](const std::stop_token& stop) { run(stop); }};
};

Engine::Engine(QString location, Options options)
    : m_supervisor(std::make_unique<Supervisor>(std::move(location), options))
{
}

Engine::~Engine() = default;

void Engine::wake()
{
    m_supervisor->wake();
}

bool Engine::finishRounds()
{
    return m_supervisor->finishRounds();
}

bool Engine::drain()
{
    return m_supervisor->drain();
}

QString Engine::obstacle(qint64 instance)
{
    return m_supervisor->obstacle(instance);
}

} // namespace belay::engine
