#pragma once

#include "models/engine/replay/findings.h"
#include "models/n8n/client.h"
#include "models/store/cases.h"
#include "models/store/store.h"

namespace belay::engine {

/// Reads the run and its workflow again, looks for retries and redeliveries that Belay has not seen, and stores those.
Result<Findings> preflight(store::Store& store, n8n::Client& client, const store::CaseRow& row, bool fromStart);

} // namespace belay::engine
