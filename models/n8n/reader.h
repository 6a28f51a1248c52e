#pragma once

#include "models/domain/runs/execution.h"

// Reads n8n's JSON into domain types. Odd shapes read as empty; nothing here fails.
namespace belay::n8n {

/// A list row, or the top of a whole execution.
domain::RunSummary readSummary(const Json& row);

/// Whether `body` can be an answer to `GET /executions/{id}`.
bool looksLikeExecution(const Json& body);

domain::Execution readExecution(std::shared_ptr<const Json> bodyAsRun);

/// Stands for a failed run whose data cannot be had. `why` is a sentence.
domain::Execution unreadableExecution(const domain::RunSummary& summary, const QString& why);

domain::CurrentWorkflow readCurrentWorkflow(std::shared_ptr<const Json> body);

} // namespace belay::n8n
