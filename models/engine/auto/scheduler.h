#pragma once

#include "models/engine/alarm.h"
#include "models/store/leases.h"

namespace belay::engine {

/// Acts on the policy for the instance of `lease` until it is stopped. It only queues replays, and rings `queued`
/// when it has.
void runScheduler(const QString& location, const store::Lease& lease, Alarm& queued, const std::stop_token& stop);

} // namespace belay::engine
