#pragma once

#include "models/n8n/client.h"

// Which version of its workflow an execution ran. n8n 1.x tells less, and in other places.
namespace belay::n8n {

/// For an execution with its data. Empty for the retry of a snapshot, and on 1.x for a test run and for the run of an
/// inactive workflow.
QString versionOfRun(const Json& execution);

/// With as much as `versionOfRun` needs; null where n8n does not give it.
std::shared_ptr<const Json> runWithVersion(Client& client, qint64 id);

/// Null where n8n no longer has it.
std::shared_ptr<const Json> savedVersion(Client& client, const QString& workflowId, const QString& versionId);

} // namespace belay::n8n
