#include "models/engine/oneshot.h"

#include "models/engine/alarm.h"
#include "models/engine/engine.h"
#include "models/engine/roster.h"
#include "models/store/cases.h"
#include "models/store/clockchange.h"
#include "models/store/dialect.h"
#include "models/store/executions.h"
#include "models/store/traces.h"

#include <QDeadlineTimer>

#include <map>

namespace belay::engine {
namespace {

using namespace std::chrono_literals;
using store::ReplayStatus;

/// False once `stop` is requested.
bool pause(const std::stop_token& stop, std::chrono::milliseconds time = 10ms)
{
    Alarm().sleep(time, stop);
    return !stop.stop_requested();
}

std::chrono::milliseconds lookIntervalOf(const store::Store& store)
{
    return store::dialectAt(store.location()).quietInterval / 10;
}

/// Notices that a command would wait for ever.
class Vigil {
public:
    Vigil(store::Store& store, Engine& engine) : m_store(store), m_engine(engine) {}

    /// Empty while this engine or another can do that instance's work.
    QString whyUnattended(const store::Instance& instance)
    {
        const QString obstacle = m_engine.obstacle(instance.key);
        // Long enough for a lease to change hands.
        QDeadlineTimer& patience = m_patience.try_emplace(instance.key, 3s).first->second;
        const auto isAttended = [&](store::Db& db) { return rosterIn(db).isAttended(instance.key); };
        if (obstacle.isEmpty() || m_store.read(isAttended).value_or(true))
            patience.setRemainingTime(3s);
        return patience.hasExpired() ? QString("No watcher is alive for %1. %2").arg(instance.settings.name, obstacle)
                                     : QString();
    }

    /// Likewise for one instance, or with 0 for all.
    QString whyAllUnattended(qint64 instanceKey)
    {
        if (!m_nextLook.hasExpired())
            return {};
        m_nextLook.setRemainingTime(500ms);
        QStringList reasons;
        for (const store::Instance& instance :
             m_store.read(store::instances).value_or(std::vector<store::Instance>())) {
            if (instanceKey == 0 || instanceKey == instance.key)
                reasons << whyUnattended(instance);
        }
        return reasons.contains(QString()) ? QString() : reasons.join(' ');
    }

private:
    store::Store& m_store;
    Engine& m_engine;
    std::map<qint64, QDeadlineTimer> m_patience;
    QDeadlineTimer m_nextLook{500ms};
};

/// An engine can have taken up the replays of other commands too.
void finish(Engine& engine, const std::stop_token& stop)
{
    while (!engine.drain() && pause(stop)) {
    }
}

/// Whether waiting longer would tell any more of a replay that has been awaited `since` then.
bool isWorthAwaiting(store::Db& db, const store::Replay& replay, qint64 since)
{
    const store::CaseRow row = store::caseRow(db, replay.caseKey);
    const auto isBeingTidied = [&](const store::Trace& trace) {
        return trace.caseName == row.id.toString() && trace.kind != store::Trace::Kind::DraftSavedOver &&
               !trace.written.isEmpty() && db.now() < std::max(since, trace.openedAt) + 5000;
    };
    if (std::ranges::any_of(store::traces(db, row.instanceKey), isBeingTidied))
        return true;
    if (hasEnded(replay.status) || replay.status == ReplayStatus::AwaitingApproval)
        return false;
    const store::SyncStatus sync = store::instanceWithKey(db, row.instanceKey).sync;
    since = std::max(since, replay.changedAt);
    if (replay.status == ReplayStatus::Queued || replay.status == ReplayStatus::Sent)
        return true;
    if (sync.failedAt >= since)
        return false;
    if (replay.status == ReplayStatus::Unknown) {
        // n8n may list the run a little after the connection broke.
        return sync.completeAt < std::max(since, replay.changedAt + 2000) && db.now() < since + 30'000;
    }
    return std::ranges::none_of(store::attemptsOf(db, row.key), [](const domain::Attempt& attempt) {
        return attempt.run.status == domain::RunStatus::Waiting;
    });
}

} // namespace

Result<std::vector<store::Instance>> syncOnce(store::Store& store, qint64 instanceKey, const std::stop_token& stop,
                                              const std::function<void(const store::Instance&)>& progress)
{
    Result<qint64> start = store.read(std::mem_fn(&store::Db::now));
    if (!start)
        return fail(start.error());
    Engine engine(store.location(), {.instance = instanceKey});
    // The engine goes on polling the instances that are done, and a later error is not this sync's.
    std::map<qint64, store::Instance> done;
    Vigil vigil(store, engine);
    while (pause(stop, lookIntervalOf(store))) {
        bool isSetBack = false;
        auto instances = store.read([&](store::Db& db) {
            // Until the engine has seen to that, an earlier sync looks like this one.
            isSetBack = store::clockSetBackBy(db) > 0;
            start = std::min(*start, db.now());
            return store::instances(db);
        });
        if (!instances)
            return instances;
        std::erase_if(*instances,
                      [&](const store::Instance& each) { return instanceKey != 0 && each.key != instanceKey; });
        bool isAllDone = true;
        for (store::Instance& instance : *instances) {
            const bool hasEnded = !isSetBack && std::max(instance.sync.completeAt, instance.sync.failedAt) >= *start;
            const QString unattended = vigil.whyUnattended(instance);
            if (!unattended.isEmpty())
                instance.sync.error = unattended;
            if (hasEnded || !unattended.isEmpty())
                done.try_emplace(instance.key, instance);
            if (done.contains(instance.key)) {
                instance = done.at(instance.key);
            } else {
                isAllDone = false;
                if (progress)
                    progress(instance);
            }
        }
        if (isAllDone) {
            while (!engine.finishRounds() && pause(stop)) {
            }
            finish(engine, stop);
            return instances;
        }
    }
    return fail(Error::Code::Failed, "The sync was interrupted. The next one goes on from here.");
}

Result<> workUntil(store::Store& store, qint64 instanceKey, const std::function<bool(store::Db&)>& isDone,
                   const std::stop_token& stop)
{
    if (store.read(isDone).value_or(true))
        return {};
    Engine engine(store.location(), {.instance = instanceKey, .syncDelay = 1s});
    Vigil vigil(store, engine);
    QString unattended;
    while (unattended.isEmpty() && !store.read(isDone).value_or(true) && pause(stop, lookIntervalOf(store)))
        unattended = vigil.whyAllUnattended(instanceKey);
    finish(engine, stop);
    if (!unattended.isEmpty())
        return fail(Error::Code::HeldBack, unattended + " What you asked for stays queued.");
    return {};
}

Result<store::Replay> awaitReplay(store::Store& store, qint64 replayKey, const std::stop_token& stop)
{
    qint64 since = 0;
    const auto instance = store.read([&](store::Db& db) {
        since = db.now();
        return store::caseRow(db, store::replay(db, replayKey).caseKey).instanceKey;
    });
    if (!instance)
        return fail(instance.error());

    const Result<> worked = workUntil(
        store, *instance, [&](store::Db& db) { return !isWorthAwaiting(db, store::replay(db, replayKey), since); },
        stop);
    Result<store::Replay> replay = store.read([&](store::Db& db) { return store::replay(db, replayKey); });
    if (!worked && replay && replay->status == ReplayStatus::Queued)
        return fail(worked.error());
    return replay;
}

} // namespace belay::engine
