#include "models/domain/errorclass.h"

namespace belay::domain {

Names namesOf(ErrorClass)
{
    static constexpr const char* names[] = {
        "rate_limit",  "quota",        "upstream",         "timeout",        "network",    "auth",
        "bad_request", "model_output", "context_overflow", "content_policy", "agent_loop", "runner",
        "crashed",     "workflow_bug", "business_rule",    "silent_failure", "unknown"};
    return names;
}

bool isTransient(ErrorClass errorClass)
{
    using enum ErrorClass;
    return errorClass == RateLimit || errorClass == Upstream || errorClass == Timeout || errorClass == Network;
}

} // namespace belay::domain
