#pragma once

#include "models/domain/cases/casestate.h"

namespace belay::domain {

/// Each may give all the commands that the ones before it may. A watcher gives only a viewer's; it is there to run the
/// engine, which on a team's PostgreSQL no other role can.
enum class Role { Viewer, Watcher, Operator, Approver, Admin };
Names namesOf(Role);

/// The least role that may bring it about.
Role roleFor(Event event);

} // namespace belay::domain
