#pragma once

#include "models/engine/replay/findings.h"
#include "models/n8n/client.h"
#include "models/store/cases.h"
#include "models/store/store.h"

namespace belay::engine {

/// Reads into `findings` the sub-workflows that the replay may call, and theirs. One in L1 puts the case there.
n8n::ApiResult<void> readCalledWorkflows(store::Store& store, n8n::Client& client, const store::CaseRow& row,
                                         bool fromStart, Findings& findings);

} // namespace belay::engine
