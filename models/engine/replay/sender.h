#pragma once

#include "models/store/leases.h"
#include "models/store/store.h"

#include <stop_token>

namespace belay::engine {

/// How the outcome starts where a replay could not be worked out. If it was held back, its edit did not fit.
inline constexpr char nothingReplayed[] = "Nothing was replayed. ";

/// Checks a queued replay against n8n, commits the intent, sends it once and records the answer. This is the only
/// place that asks n8n to retry. An error is the database's; the replay is then left queued or sent.
Result<> carryOutReplay(store::Store& store, const store::Lease& lease, qint64 replayKey, const std::stop_token& stop);

} // namespace belay::engine
