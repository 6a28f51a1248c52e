#include "models/store/declarations.h"

namespace belay::store {

std::vector<domain::IdempotentNode> idempotentNodes(Db& db, qint64 workflowKey)
{
    return db.list("SELECT node, node_type, action, reason, declared_by FROM idempotent_nodes WHERE workflow_id = ? "
                   "ORDER BY node",
                   {workflowKey}, [](Row& row) {
                       return domain::IdempotentNode{row.text(), row.text(), row.text(), row.text(), row.text()};
                   });
}

} // namespace belay::store
