#pragma once

#include "models/domain/runs/execution.h"
#include "models/n8n/fixes/departures.h"
#include "models/store/workflowchanges.h"

#include <functional>

// What each kind of confirmed change does.
namespace belay::engine {

/// The whole workflow in n8n's form, changed. `credential` gives the id of the gates' credential, and is asked only
/// where one is needed.
Result<Json> changedWorkflow(const Json& workflow, store::ChangeKind kind, const QString& node, qint64 amount,
                             const n8n::Adjustments& adjustments, const std::function<Result<QString>()>& credential);

/// What a person should know before they confirm it, besides the diff.
QStringList notesOnChange(const domain::Workflow& workflow, store::ChangeKind kind, int node, qint64 amount);

/// In the transaction that records it as done.
void afterChange(store::Db& db, const store::WorkflowChange& change);

} // namespace belay::engine
