#include "models/domain/cases/role.h"

namespace belay::domain {

Names namesOf(Role)
{
    static constexpr const char* names[] = {"viewer", "watcher", "operator", "approver", "admin"};
    return names;
}

Role roleFor(Event event)
{
    return event == Event::Approve || event == Event::Reject ? Role::Approver : Role::Operator;
}

} // namespace belay::domain
