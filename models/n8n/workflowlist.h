#pragma once

#include "models/domain/workflows/workflowfacts.h"
#include "models/n8n/client.h"

#include <QMap>

namespace belay::n8n {

/// From a row of the list, or from the answer for one workflow. Not redacted.
domain::WorkflowFacts readWorkflowFacts(const Json& workflow);

using RowVisitor = std::function<void(const QString& id, const Json& row)>;

/// Adds each workflow that the key may see to `byId`, and shows its row to `visit`, perhaps more than once. After an
/// error `byId` holds those read until then.
ApiResult<void> listWorkflows(Client& client, QMap<QString, domain::WorkflowFacts>& byId, const RowVisitor& visit);

} // namespace belay::n8n
