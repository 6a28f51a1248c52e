#pragma once

#include "models/store/leases.h"
#include "models/store/store.h"

#include <stop_token>

namespace belay::engine {

/// For the holder of the lease: expires a gate whose time is up, or sends the answer that a person has decided on.
/// An answer that may have left is never sent again.
Result<> attendToGate(store::Store& store, const store::Lease& lease, qint64 gateKey, const std::stop_token& stop);

} // namespace belay::engine
