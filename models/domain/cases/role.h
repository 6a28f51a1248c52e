#pragma once

#include "models/domain/cases/casestate.h"

namespace belay::domain {

/// Each may do all that the ones before it may.
enum class Role { Viewer, Operator, Approver, Admin };
Names namesOf(Role);

/// The least role that may bring it about.
Role roleFor(Event event);

} // namespace belay::domain
