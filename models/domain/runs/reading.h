#pragma once

#include "models/domain/cases/attempt.h"
#include "models/domain/rules.h"
#include "models/domain/runs/execution.h"

namespace belay::domain {

/// All that Belay keeps of an execution.
struct RunReading {
    /// Empty for a run that did not fail.
    std::optional<ErrorClass> errorClass;
    Redacted workflowName;
    Redacted failedNode;
    Redacted message;
    Redacted advice;
    /// JSON text: see `outlineFromJson` and `rundata`.
    Redacted outline;
    Redacted data;
    /// Folded for search, one value a line.
    Redacted searchText;
    /// The id of the workflow that the failed node calls; `anyWorkflow` where an expression names it; else empty.
    Redacted calledWorkflow;
};

inline constexpr char anyWorkflow[] = "*";

/// Judges, redacts and classifies.
RunReading readingOf(const Execution& execution, const Rules& rules);

/// The outline and the data as one document, as `show` and `explain` print it.
Json evidenceDocument(Json outline, Json data);

} // namespace belay::domain
