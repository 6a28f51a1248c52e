#pragma once

#include "models/store/db.h"

namespace belay::engine {

/// Takes back all that a backup had yet to send, since its original has most likely sent it. Returns for how many
/// cases. What it shows as sent is left to the engine, which looks for the run and never sends again.
int withdrawPendingSends(store::Db& db);

} // namespace belay::engine
