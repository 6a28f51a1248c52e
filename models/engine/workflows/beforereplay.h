#pragma once

#include "models/domain/runs/execution.h"
#include "models/n8n/client.h"
#include "models/store/cases.h"
#include "models/store/store.h"

namespace belay::engine {

/// Brings up to date what a replay of the case depends on: the tier that the workflow's tags and gates give it, and
/// the business keys of later runs. `current` is null where the workflow cannot be read.
n8n::ApiResult<void> refreshWorkflowFacts(store::Store& store, n8n::Client& client, const store::CaseRow& row,
                                          const domain::CurrentWorkflow* current);

} // namespace belay::engine
