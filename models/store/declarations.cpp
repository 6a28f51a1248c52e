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

void saveDeclaration(Db& db, qint64 workflowKey, const NewDeclaration& declaration)
{
    removeDeclaration(db, workflowKey, declaration.node);
    db.run(
        "INSERT INTO idempotent_nodes (workflow_id, node, node_type, action, reason, declared_by, declared_at) "
        "VALUES (?, ?, ?, ?, ?, ?, ?)",
        {workflowKey, declaration.node, declaration.type, declaration.action, declaration.reason, db.user(), db.now()});
}

bool removeDeclaration(Db& db, qint64 workflowKey, const domain::Redacted& node)
{
    return db.run("DELETE FROM idempotent_nodes WHERE workflow_id = ? AND node = ?", {workflowKey, node}) > 0;
}

} // namespace belay::store
