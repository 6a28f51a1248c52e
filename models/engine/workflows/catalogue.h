#pragma once

#include "models/domain/json.h"
#include "models/store/store.h"

namespace belay::engine {

/// Stores what n8n's answer for one workflow says of it, with its survey, and raises its tier to what its tags and
/// gates demand. Writes nothing where nothing is new.
Result<> noteWorkflow(store::Store& store, qint64 workflowKey, const Json& workflow);

} // namespace belay::engine
