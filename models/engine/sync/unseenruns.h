#pragma once

#include "models/engine/sync/lister.h"
#include "models/store/cases.h"

// For a replay, which cannot wait for the sync to catch up.
namespace belay::engine {

/// The sync has seen every run from the case's first up to this id.
qint64 seenUpTo(store::Db& db, const store::CaseRow& row);

/// The runs of a workflow that have not ended, and those above `seenUpTo`.
n8n::ApiResult<std::vector<domain::RunSummary>> unseenRuns(n8n::Client& client, const QString& workflowId,
                                                           qint64 seenUpTo);

} // namespace belay::engine
