#pragma once

#include "models/engine/alarm.h"
#include "models/store/leases.h"

namespace belay::engine {

/// Acts on the policy for the instance of `lease` until it is stopped. It only queues replays, and rings `queued`
/// when it has.
void runScheduler(const QString& location, const store::Lease& lease, Alarm& queued, const std::stop_token& stop);

/// For the transaction that admits failures, so that a case which will be retried never shows as a person's. It does
/// nothing unless the scheduler runs in this process, and leaves to it what takes long.
void decideArrivals(store::Db& db, qint64 instance);

} // namespace belay::engine
