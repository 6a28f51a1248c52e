#pragma once

#include "models/store/leases.h"
#include "models/store/store.h"

#include <stop_token>

// Work that the holder of an instance's lease does beside the sync, each on a thread of its own.
namespace belay::engine {

/// One holder's time with a lease.
struct Shift {
    store::Lease lease;
    /// By `Db::now`.
    qint64 startedAt = 0;
    /// False while the engine is only there for one quick command.
    bool isSyncing = false;
    /// The engine of a window or of `watch`.
    bool isStanding = false;
};

struct Errand {
    /// Such as "gate 12". While one of that name is under way in this engine, no second starts.
    QString name;
    /// After an error the errand rests for a second.
    std::function<Result<>(store::Store&, const std::stop_token&)> run;
};
using Errands = std::vector<Errand>;

// The engine asks each of these ten times a second, so they must be quick. An errand is offered until the database
// shows it done, also to the next holder: it must find out for itself how far an earlier try came.
Errands traceErrands(store::Db& db, const Shift& shift);
Errands gateErrands(store::Db& db, const Shift& shift);
Errands workflowErrands(store::Db& db, const Shift& shift);
Errands batchErrands(store::Db& db, const Shift& shift);
Errands stopErrands(store::Db& db, const Shift& shift);
Errands stoppedRunErrands(store::Db& db, const Shift& shift);
Errands drillErrands(store::Db& db, const Shift& shift);

} // namespace belay::engine
