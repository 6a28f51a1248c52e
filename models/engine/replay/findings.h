#pragma once

#include "models/domain/cases/attempt.h"
#include "models/domain/rules.h"
#include "models/domain/runs/execution.h"

namespace belay::engine {

/// What n8n says about a case just before a replay. It is not redacted, and never stored.
struct Findings {
    domain::Rules rules;
    /// As they were known before n8n was asked.
    domain::Attempts attempts;
    /// The case's own workflow, which an attempt in a temporary copy is not of.
    QString workflowId;

    /// What stands in the way beyond the stored attempts, which have been brought up to date.
    QStringList obstacles;
    /// The run to go on from or, from the start, to take the trigger from. Empty where n8n no longer has it.
    std::optional<domain::Execution> execution;

    std::optional<domain::CurrentWorkflow> current;
    /// Without `current`: it has been deleted, or else the key may not read it.
    bool isWorkflowDeleted = false;
    /// The sub-workflows that the replay may call. They run as they are now, whichever workflow is chosen.
    std::vector<domain::CurrentWorkflow> called;
    /// The version of the workflow that the run was made from, and its content as it was saved; empty where n8n does
    /// not tell.
    QString versionThatRan;
    std::shared_ptr<const Json> workflowThatRan;
};

} // namespace belay::engine
