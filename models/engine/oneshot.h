#pragma once

#include "models/store/instances.h"
#include "models/store/replays.h"
#include "models/store/store.h"

#include <stop_token>

// For commands that return when their work is done. Each runs an engine, which does the work if the lease is free;
// otherwise it waits for the holder's result. Where its engine may not or cannot and no watcher is alive, it says so.
namespace belay::engine {

/// Returns the instances once each has been read to the end or has failed: see `SyncStatus::error`.
/// `instanceKey` 0 syncs all. `progress` is called several times a second.
Result<std::vector<store::Instance>> syncOnce(store::Store& store, qint64 instanceKey, const std::stop_token& stop,
                                              const std::function<void(const store::Instance&)>& progress);

/// Returns once `isDone`, which is asked many times a second, or on `stop`. `instanceKey` 0 works for all.
/// The error is that nobody is there to do the work, which stays queued.
Result<> workUntil(store::Store& store, qint64 instanceKey, const std::function<bool(store::Db&)>& isDone,
                   const std::stop_token& stop);

/// Returns the replay once it has ended, or waits for approval, or its run waits in n8n, or its outcome stays unknown.
Result<store::Replay> awaitReplay(store::Store& store, qint64 replayKey, const std::stop_token& stop);

} // namespace belay::engine
