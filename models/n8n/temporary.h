#pragma once

#include "models/n8n/client.h"

// Requests for workflows that Belay makes for a moment, in the words of whichever n8n answers.
namespace belay::n8n {

/// A scope that making and removing one takes, and that the key lacks. Empty too where n8n does not tell.
QString missingScopeForTemporaries(Client& client);

/// For one that is not published.
WriteAnswer publishWorkflow(Client& client, const QString& id);
/// Unpublishes it, and keeps its runs.
WriteAnswer archiveWorkflow(Client& client, const QString& id);
/// With its runs. It must have been archived.
WriteAnswer deleteWorkflow(Client& client, const QString& id);

/// A list of the workflows whose names hold `name`.
ApiResult<std::shared_ptr<const Json>> workflowsNamed(Client& client, const QString& name);

} // namespace belay::n8n
