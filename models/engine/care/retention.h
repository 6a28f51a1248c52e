#pragma once

#include "models/store/store.h"

namespace belay::engine {

inline constexpr int maxRetentionDays = 36'500;

/// 0 keeps evidence for ever. It takes the role admin.
Result<> setRetention(store::Store& store, int days);

} // namespace belay::engine
