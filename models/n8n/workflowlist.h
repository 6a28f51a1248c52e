#pragma once

#include "models/domain/workflows/workflowfacts.h"
#include "models/n8n/client.h"

#include <QMap>

namespace belay::n8n {

/// From a row of the list, or from the answer for one workflow. Not redacted.
domain::WorkflowFacts readWorkflowFacts(const Json& workflow);

/// Adds each workflow that the key may see to `byId`. After an error it holds those read until then.
ApiResult<void> listWorkflows(Client& client, QMap<QString, domain::WorkflowFacts>& byId);

} // namespace belay::n8n
