#include "models/domain/verdict/verdict.h"

#include <algorithm>

namespace belay::domain {

Names namesOf(Safety)
{
    static constexpr const char* names[] = {"safe", "risky", "blocked"};
    return names;
}

Names namesOf(WorkflowChoice)
{
    static constexpr const char* names[] = {"original", "current"};
    return names;
}

Safety Verdict::safety() const
{
    // A run that nothing has judged is not safe.
    return checks.empty() ? Safety::Blocked : std::ranges::max(checks, {}, &Check::safety).safety;
}

QStringList Verdict::reasons() const
{
    const Safety worst = safety();
    QStringList details;
    for (const Check& check : checks) {
        if (check.safety == worst)
            details << check.detail;
    }
    return details;
}

} // namespace belay::domain
