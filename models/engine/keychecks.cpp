#include "models/engine/keychecks.h"

#include "models/engine/instancecommands.h"

namespace belay::engine {

std::optional<Result<>> KeyChecks::outcomeFor(const store::Instance& instance)
{
    Check& check = m_checks[instance.key];
    if (check.task && check.task->isDone()) {
        check.task.reset();
        check.outcome = check.found;
        check.nextTry.setRemainingTime(check.found ? -1 : 3000);
    }
    if (!check.task && (check.settings != instance.settings || check.nextTry.hasExpired())) {
        check.settings = instance.settings;
        check.task.emplace(
            [&check](const std::stop_token&) {
                check.found = connectionTo(check.settings).map([](const n8n::Connection&) {});
            },
            m_whenDone);
    }
    return check.outcome;
}

} // namespace belay::engine
