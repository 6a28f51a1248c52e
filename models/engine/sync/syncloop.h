#pragma once

#include "models/engine/alarm.h"
#include "models/store/instances.h"
#include "models/store/leases.h"

namespace belay::engine {

/// Syncs an instance until `stop`, at a pace that n8n can bear, and keeps its `SyncStatus`. Returns early where it
/// cannot start, as when this process lacks the key.
void runSyncLoop(const QString& location, const store::Instance& instance, const store::Lease& lease, Alarm& alarm,
                 const std::stop_token& stop);

} // namespace belay::engine
