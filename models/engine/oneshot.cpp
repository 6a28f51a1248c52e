#include "models/engine/oneshot.h"

#include "models/engine/alarm.h"
#include "models/engine/engine.h"
#include "models/store/cases.h"
#include "models/store/executions.h"

#include <map>

namespace belay::engine {
namespace {

using namespace std::chrono_literals;
using store::ReplayStatus;

/// False once `stop` is requested.
bool pause(const std::stop_token& stop)
{
    Alarm().sleep(10ms, stop);
    return !stop.stop_requested();
}

/// Whether waiting longer for a replay that has no sender would tell any more.
bool isWorthFollowing(store::Db& db, const store::Replay& replay, qint64 since)
{
    const store::CaseRow row = store::caseRow(db, replay.caseKey);
    const store::SyncStatus sync = store::instanceWithKey(db, row.instanceKey).sync;
    if (sync.failedAt >= since)
        return false;
    if (replay.status == ReplayStatus::Unknown) {
        // n8n may list the run a little after the connection broke.
        return sync.completeAt < std::max(since, replay.changedAt + 2000) && db.now() < since + 30'000;
    }
    const domain::Attempts attempts = store::attemptsOf(db, row.key);
    return replay.status == ReplayStatus::Running && std::ranges::none_of(attempts, [](const domain::Attempt& attempt) {
               return attempt.run.status == domain::RunStatus::Waiting;
           });
}

} // namespace

Result<std::vector<store::Instance>> syncOnce(store::Store& store, qint64 instanceKey, const std::stop_token& stop,
                                              const std::function<void(const store::Instance&)>& progress)
{
    const Result<qint64> start = store.read(std::mem_fn(&store::Db::now));
    if (!start)
        return fail(start.error());
    const Engine engine(store.location(), {.replays = false, .instance = instanceKey});
    // The engine goes on polling the instances that are done, and a later error is not this sync's.
    std::map<qint64, store::Instance> done;
    while (pause(stop)) {
        auto instances = store.read(store::instances);
        if (!instances)
            return instances;
        std::erase_if(*instances,
                      [&](const store::Instance& each) { return instanceKey != 0 && each.key != instanceKey; });
        bool isAllDone = true;
        for (store::Instance& instance : *instances) {
            if (instance.sync.completeAt >= *start || instance.sync.failedAt >= *start)
                done.try_emplace(instance.key, instance);
            if (done.contains(instance.key)) {
                instance = done.at(instance.key);
            } else {
                isAllDone = false;
                if (progress)
                    progress(instance);
            }
        }
        if (isAllDone)
            return instances;
    }
    return fail(Error::Code::Failed, "The sync was interrupted. The next one goes on from here.");
}

Result<store::Replay> awaitReplay(store::Store& store, qint64 replayKey, const std::stop_token& stop)
{
    const auto current = [&] { return store.read([&](store::Db& db) { return store::replay(db, replayKey); }); };
    const auto isWithSender = [](const store::Replay& replay) {
        return replay.status == ReplayStatus::Queued || replay.status == ReplayStatus::Sent;
    };
    const auto instance = current().and_then([&](const store::Replay& replay) {
        return store.read([&](store::Db& db) {
            return store::instanceWithKey(db, store::caseRow(db, replay.caseKey).instanceKey).key;
        });
    });
    if (!instance)
        return fail(instance.error());

    if (current().map(isWithSender).value_or(false)) {
        Engine engine(store.location(), {.syncs = false, .instance = *instance});
        while (current().map(isWithSender).value_or(false) && pause(stop)) {
        }
        // It may have taken up the replays of other commands too.
        while (!engine.drain() && pause(stop)) {
        }
    }

    const qint64 since = store.read(std::mem_fn(&store::Db::now)).value_or(0);
    const auto isOpen = [&](store::Db& db) { return isWorthFollowing(db, store::replay(db, replayKey), since); };
    if (!stop.stop_requested() && store.read(isOpen).value_or(false)) {
        const Engine engine(store.location(), {.replays = false, .instance = *instance});
        while (store.read(isOpen).value_or(false) && pause(stop)) {
        }
    }
    return current();
}

} // namespace belay::engine
