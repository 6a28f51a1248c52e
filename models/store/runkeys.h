#pragma once

#include "models/domain/runs/runsummary.h"
#include "models/store/workflows.h"

// The index of business keys: which runs of a workflow are for the same piece of work.
namespace belay::store {

/// Forgets what was read for the key before it. An empty `node` leaves the workflow without a key.
void saveBusinessKey(Db& db, qint64 workflowKey, const domain::Redacted& node, const domain::Redacted& pointer);

/// The workflows with a business key for which `runsWithUnreadKey` has something.
std::vector<qint64> workflowsWithUnreadKeys(Db& db, qint64 instance);

/// Only ids and statuses, newest first, from three days before the workflow's oldest open case: callers go on
/// sending for about that long.
std::vector<domain::RunSummary> runsWithUnreadKey(Db& db, qint64 workflowKey, int limit);

/// The ids of its stored runs that had not ended when Belay last looked.
std::vector<qint64> unfinishedRuns(Db& db, const WorkflowRow& workflow);

struct RunKeys {
    /// As `runsWithUnreadKey` gave it.
    domain::RunSummary run;
    /// None where its data could not be had.
    std::optional<QStringList> hashes;
};

/// Does nothing if the business key is no longer that of `workflow`.
void saveRunKeys(Db& db, const WorkflowRow& workflow, const std::vector<RunKeys>& runs);

} // namespace belay::store
