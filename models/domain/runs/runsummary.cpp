#include "models/domain/runs/runsummary.h"

namespace belay::domain {

Names namesOf(RunStatus)
{
    static constexpr const char* names[] = {"new",   "running", "waiting",  "success",
                                            "error", "crashed", "canceled", "unknown"};
    return names;
}

bool RunSummary::isUnfinished() const
{
    using enum RunStatus;
    return status == New || status == Running || status == Waiting || (status == Unknown && stoppedAt == 0);
}

bool RunSummary::isSameRunAs(const RunSummary& earlier) const
{
    // The start is final only once the run has ended; the answer to a retry has no end, and a later start.
    const bool hasFinalStart = earlier.startedAt != 0 && earlier.stoppedAt != 0 && !earlier.isUnfinished();
    return workflowId == earlier.workflowId && (!hasFinalStart || startedAt <= earlier.stoppedAt);
}

} // namespace belay::domain
