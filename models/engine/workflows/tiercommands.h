#pragma once

#include "models/domain/cases/tier.h"
#include "models/engine/workflows/workflowid.h"
#include "models/store/store.h"

// Open cases follow their workflow's tier, except that a case once in L1 stays there.
namespace belay::engine {

/// Raising takes an operator. Lowering takes an admin, and is refused below what a tag or a gate demands. A workflow
/// that is refused does not stop the others.
Result<> setTiers(store::Store& store, const WorkflowIds& workflows, domain::Tier tier, const QString& reason);
Result<> setTier(store::Store& store, const QString& instance, const QString& workflowId, domain::Tier tier);

/// The engine's act, in a write transaction. Leaves a workflow alone whose tier is as strict already.
void raiseTier(store::Db& db, qint64 workflowKey, domain::Tier tier, const QString& why);

} // namespace belay::engine
