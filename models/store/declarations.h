#pragma once

#include "models/domain/cases/attempt.h"
#include "models/store/db.h"

namespace belay::store {

std::vector<domain::IdempotentNode> idempotentNodes(Db& db, qint64 workflowKey);

} // namespace belay::store
