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

} // namespace belay::domain
