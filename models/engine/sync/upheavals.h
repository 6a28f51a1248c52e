#pragma once

#include "models/engine/sync/position.h"
#include "models/n8n/client.h"
#include "models/store/executions.h"
#include "models/store/leases.h"
#include "models/store/store.h"

// What makes stored ids or times wrong: see docs/faults.md. Where one of these functions finds it, it puts the database
// right, ends the lease and fails. So no thread goes on with what it had read before, and the next holder starts
// afresh.
namespace belay::engine {

/// The clock has been put back.
n8n::ApiResult<void> checkClock(store::Store& store, const store::Lease& lease);

/// n8n's database was reset, by the evidence of these rows of a list.
n8n::ApiResult<void> checkForReset(store::Store& store, n8n::Client& client, const store::Lease& lease,
                                   const std::vector<domain::RunSummary>& rows);

/// Likewise for n8n's newest run. Where that is news, it takes a request to tell whether the ids have started again.
n8n::ApiResult<void> checkNewestForReset(store::Store& store, n8n::Client& client, const store::Lease& lease,
                                         const domain::RunSummary& newest);

/// Whether n8n has given the known run's id to `run`.
bool reusesId(const domain::RunSummary& run, const store::KnownRun& known);

} // namespace belay::engine
