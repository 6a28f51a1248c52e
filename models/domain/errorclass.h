#pragma once

#include "models/domain/names.h"

namespace belay::domain {

enum class ErrorClass {
    RateLimit,
    Quota,
    Upstream,
    Timeout,
    Network,
    Auth,
    BadRequest,
    ModelOutput,
    ContextOverflow,
    ContentPolicy,
    AgentLoop,
    Runner,
    Crashed,
    WorkflowBug,
    BusinessRule,
    SilentFailure,
    Unknown,
};
Names namesOf(ErrorClass);

/// Whether waiting alone can cure it.
bool isTransient(ErrorClass errorClass);

} // namespace belay::domain
