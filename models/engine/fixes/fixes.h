#pragma once

#include "models/engine/workflows/workflowid.h"
#include "models/n8n/fixes/departures.h"
#include "models/store/store.h"

#include <stop_token>

namespace belay::engine {

/// Either list of adjustments makes a `ChangeRequest`.
struct Fixes {
    /// Their text is redacted.
    std::vector<n8n::Departure> departures;
    /// What takes back the latest fixes, as far as they still stand.
    n8n::Adjustments undo;
};

/// Asks n8n, and writes nothing anywhere.
Result<Fixes> fixesFor(store::Store& store, const WorkflowId& workflow, const std::stop_token& stop = {});

} // namespace belay::engine
