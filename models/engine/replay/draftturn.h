#pragma once

#include "models/store/leases.h"
#include "models/store/store.h"

#include <stop_token>

namespace belay::engine {

/// While it lives, nothing else in the engine changes that workflow in n8n, or has n8n run its draft.
using DraftTurn = std::shared_ptr<void>;

/// For the holder of the lease. Waits for the turn, and then takes out any edit that a replay has left in the draft.
Result<DraftTurn> takeDraftTurn(store::Store& store, const store::Lease& lease, qint64 workflowKey,
                                const std::stop_token& stop);

} // namespace belay::engine
