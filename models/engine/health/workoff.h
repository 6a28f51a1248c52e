#pragma once

#include "models/store/store.h"

namespace belay::engine {

/// Works off a backlog in short transactions while there is time. `step` returns whether some is left.
Result<> workOff(store::Store& store, const std::function<bool(store::Db&)>& hasBacklog,
                 const std::function<bool(store::Db&)>& step, const std::function<bool()>& hasTime);

} // namespace belay::engine
