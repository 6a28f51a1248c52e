#pragma once

#include "models/domain/workflows/businesskey.h"
#include "models/engine/workflows/workflowid.h"
#include "models/store/store.h"

#include <stop_token>

// What people say of workflows, beside their tiers. Each command blocks, and logs what it did or why it refused.
namespace belay::engine {

constexpr qsizetype maxOwnerLength = 100;

/// Takes an operator. An empty `owner` leaves them without one.
Result<> setOwner(store::Store& store, const WorkflowIds& workflows, const QString& owner);

/// Takes an operator. A `key` that is not set leaves them without one.
Result<> setBusinessKey(store::Store& store, const WorkflowIds& workflows, const domain::BusinessKey& key);

/// Takes an admin. It holds for what the node does now, which n8n is asked for.
Result<> declareIdempotent(store::Store& store, const WorkflowId& workflow, const QString& node, const QString& reason,
                           const std::stop_token& stop = {});
Result<> withdrawIdempotent(store::Store& store, const WorkflowId& workflow, const QString& node,
                            const QString& reason);

} // namespace belay::engine
