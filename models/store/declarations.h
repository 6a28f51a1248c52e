#pragma once

#include "models/domain/cases/attempt.h"
#include "models/store/db.h"

namespace belay::store {

std::vector<domain::IdempotentNode> idempotentNodes(Db& db, qint64 workflowKey);

/// As in `domain::IdempotentNode`.
struct NewDeclaration {
    domain::Redacted node;
    domain::Redacted type;
    domain::Redacted action;
    domain::Redacted reason;
};

/// By `Db::user`, in place of an earlier one for that node.
void saveDeclaration(Db& db, qint64 workflowKey, const NewDeclaration& declaration);

/// False where there was none.
bool removeDeclaration(Db& db, qint64 workflowKey, const domain::Redacted& node);

} // namespace belay::store
