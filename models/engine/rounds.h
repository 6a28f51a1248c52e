#pragma once

#include "models/engine/errand.h"

// Checks that the holder of an instance's lease repeats, one after another. A one-shot sync runs each once, when it has
// read everything.
namespace belay::engine {

Result<> healthRound(store::Store& store, const Shift& shift, const std::stop_token& stop);
Result<> scheduleRound(store::Store& store, const Shift& shift, const std::stop_token& stop);
Result<> stuckRunRound(store::Store& store, const Shift& shift, const std::stop_token& stop);
Result<> zeroItemRound(store::Store& store, const Shift& shift, const std::stop_token& stop);
Result<> limitRound(store::Store& store, const Shift& shift, const std::stop_token& stop);
Result<> logTableRound(store::Store& store, const Shift& shift, const std::stop_token& stop);
Result<> reportRound(store::Store& store, const Shift& shift, const std::stop_token& stop);
Result<> retentionRound(store::Store& store, const Shift& shift, const std::stop_token& stop);

/// The rounds of a lane share a thread. An import can take minutes.
enum class RoundLane { Checks, Imports };

/// For a standing engine it returns on `stop`, and else after one turn.
void runRounds(const QString& location, const Shift& shift, RoundLane lane, const std::stop_token& stop);

} // namespace belay::engine
