#include "models/engine/engine.h"

#include "models/engine/alerts/alertservice.h"
#include "models/engine/auto/casepolicy.h"
#include "models/engine/auto/scheduler.h"
#include "models/engine/errand.h"
#include "models/engine/holder.h"
#include "models/engine/replay/sender.h"
#include "models/engine/replay/settlement.h"
#include "models/engine/rounds.h"
#include "models/engine/sync/syncloop.h"
#include "models/engine/task.h"

#include <map>

namespace belay::engine {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;
using domain::Event;
using store::ReplayStatus;

constexpr qint64 leaseMs = 6000;
constexpr qint64 answerOverdueMs = 120'000;
constexpr Clock::duration renewalInterval = 1s;
constexpr Clock::duration turnInterval = 100ms;
/// Each waits for its run to end, so a few slow runs must not hold up the rest.
constexpr size_t maxReplaysAtOnce = 16;
constexpr size_t maxErrandsAtOnce = 16;

/// The work for one instance whose lease this engine holds.
struct Post {
    store::Lease lease;
    qint64 takenAt = 0;
    Clock::time_point renewedAt;
    store::InstanceSettings settings;
    Alarm syncAlarm;
    std::optional<Task> sync;
    std::optional<Task> scheduler;
    std::map<RoundLane, Task> rounds;
};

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

private:
    void run(const std::stop_token& stop)
    {
        std::jthread alerts;
        if (m_options.isStanding)
            alerts = std::jthread([&] { runAlertService(m_location, stop); });
        while (!stop.stop_requested()) {
            if (!m_store)
                m_store = store::Store::open(m_location).value_or(nullptr);
            // A database that fails shows in whatever reads it; the engine just tries again.
            const bool isWell = m_store && turn();
            m_alarm.sleep(isWell ? turnInterval : 1s, stop);
        }
        shutDown();
    }

    Result<> turn()
    {
        const bool wantsRounds = m_wantsRounds;
        const auto instances = m_store->read(store::instances);
        if (!instances) {
            m_areRoundsDone = wantsRounds;
            return fail(instances.error());
        }
        for (auto post = m_posts.begin(); post != m_posts.end();) {
            const bool stays =
                std::ranges::count(*instances, post->first, &store::Instance::key) > 0 && keep(post->second);
            post = stays ? std::next(post) : m_posts.erase(post);
        }
        const bool isWoken = m_isWoken.exchange(false);
        for (const store::Instance& instance : *instances) {
            const bool isOurs = m_options.instance == 0 || m_options.instance == instance.key;
            if (isOurs && (m_posts.contains(instance.key) || tryToTake(instance)))
                serve(m_posts.at(instance.key), instance, isWoken);
        }
        m_areRoundsDone =
            wantsRounds && std::ranges::all_of(m_posts, [](const auto& post) {
                return std::ranges::all_of(post.second.rounds, [](const auto& lane) { return lane.second.isDone(); });
            });
        return endOverdueStates();
    }

    bool tryToTake(const store::Instance& instance)
    {
        if (const auto rest = m_restUntil.find(instance.key); rest != m_restUntil.end() && Clock::now() < rest->second)
            return false;
        const auto isFree = [&](store::Db& db) {
            const QString holder = store::leaseHolder(db, instance.key);
            return holder.isEmpty() || hasHolderDied(holder);
        };
        if (!m_store->read(isFree).value_or(false))
            return false;
        qint64 now = 0;
        const auto lease = m_store->writeLightly([&](store::Db& db) {
            now = db.now();
            return isFree(db) ? store::takeLease(db, instance.key, ownHolderName(), leaseMs) : store::Lease();
        });
        if (!lease || lease->epoch == 0)
            return false;
        Post& post = m_posts[instance.key];
        post.lease = *lease;
        post.takenAt = now;
        post.renewedAt = Clock::now();
        return true;
    }

    /// Renews the lease. False where it is lost or given up.
    bool keep(Post& post)
    {
        // A sync ends by itself only where it cannot start. Another process may have the key that this one lacks.
        if (post.sync && post.sync->isDone() && !hasReplaysUnderWay()) {
            release(post);
            m_restUntil[post.lease.instance] = Clock::now() + 3s;
            return false;
        }
        if (Clock::now() - post.renewedAt < renewalInterval)
            return true;
        post.renewedAt = Clock::now();
        return m_store->writeLightly([&](store::Db& db) { return store::renewLease(db, post.lease, leaseMs); })
            .value_or(true);
    }

    void release(const Post& post)
    {
        m_store->writeLightly([&](store::Db& db) { store::releaseLease(db, post.lease); });
    }

    void serve(Post& post, const store::Instance& instance, bool isWoken)
    {
        const bool isSyncing = Clock::now() >= m_startedAt + m_options.syncDelay;
        superviseScheduler(post);
        superviseReplays(post.lease);
        const Shift shift{post.lease, post.takenAt, isSyncing, m_options.isStanding};
        startErrands(shift);
        if (m_options.isStanding || m_wantsRounds)
            startRounds(post, shift);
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

    bool hasReplaysUnderWay()
    {
        const std::scoped_lock lock(m_tasksMutex);
        std::erase_if(m_replays, [](const auto& entry) { return entry.second.isDone(); });
        return !m_replays.empty();
    }

    std::vector<store::Replay> replaysWith(ReplayStatus status, const store::Lease& lease)
    {
        return m_store->read([&](store::Db& db) { return store::replaysWithStatus(db, lease.instance, status); })
            .value_or(std::vector<store::Replay>());
    }

    void superviseReplays(const store::Lease& lease)
    {
        hasReplaysUnderWay();
        const qint64 now = m_store->read(std::mem_fn(&store::Db::now)).value_or(0);
        for (const store::Replay& sent : replaysWith(ReplayStatus::Sent, lease)) {
            const bool hasSender = m_replays.contains(sent.key);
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
        // An answer that a proxy has swallowed would keep its sender waiting for ever.
        for (auto& entry : m_replays) {
            const auto replay = m_store->read([&](store::Db& db) { return store::replay(db, entry.first); });
            const bool isLost = replay && replay->status == ReplayStatus::Unknown && now - replay->changedAt > 5000;
            if (isLost || (replay && hasEnded(replay->status)))
                entry.second.requestStop();
        }

        const std::vector<store::Replay> queued = replaysWith(ReplayStatus::Queued, lease);
        const std::scoped_lock lock(m_tasksMutex);
        for (const store::Replay& replay : queued) {
            if (m_isDraining || m_replays.size() == maxReplaysAtOnce)
                break;
            if (isAutomatic(replay) && !m_options.isStanding)
                continue;
            const auto send = [lease, key = replay.key](store::Store& store, const std::stop_token& stop) {
                return carryOutReplay(store, lease, key, stop);
            };
            m_replays.try_emplace(replay.key, withOwnStore(send), m_alarm);
        }
    }

    void startErrands(const Shift& shift)
    {
        Errands due;
        {
            // Before the database is read, or an errand that ends in between would be taken to be still due.
            const std::scoped_lock lock(m_tasksMutex);
            std::erase_if(m_errands, [](const auto& entry) { return entry.second.isDone(); });
        }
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

    Result<> endOverdueStates()
    {
        const auto overdue = m_store->read(store::overdueCases);
        if (!overdue || overdue->empty())
            return overdue.map([](const auto&) {});
        return m_store->write([](store::Db& db) {
            for (store::CaseRow& row : store::caseRows(db, store::overdueCases(db))) {
                CaseFile file(db, std::move(row), Actor::Engine);
                if (const auto replay = store::liveReplay(db, file.row().key);
                    replay && file.allows(Event::ApprovalVoided))
                    file.advance(*replay, ReplayStatus::HeldBack, Event::ApprovalVoided, "Nobody approved it in time.");
                else
                    file.apply(file.allows(Event::Wake) ? Event::Wake : Event::ClaimExpired);
            }
        });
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
        for (auto& entry : m_posts) {
            entry.second.sync.reset();
            release(entry.second);
        }
        m_store.reset();
    }

    const QString m_location;
    const Options m_options;
    const Clock::time_point m_startedAt = Clock::now();
    Alarm m_alarm;
    std::atomic<bool> m_isWoken = false;
    std::atomic<bool> m_wantsRounds = false;
    std::atomic<bool> m_areRoundsDone = false;

    // Only the supervisor's thread changes these; `drain` reads the tasks, under the mutex.
    std::unique_ptr<store::Store> m_store;
    std::map<qint64, Post> m_posts;
    std::map<qint64, Clock::time_point> m_restUntil;
    std::mutex m_tasksMutex;
    std::map<qint64, Task> m_replays;
    std::map<std::pair<qint64, QString>, Task> m_errands;
    bool m_isDraining = false;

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

} // namespace belay::engine
