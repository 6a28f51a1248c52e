#pragma once

#include "models/domain/cases/role.h"
#include "models/store/store.h"

// Who may do what. Both take an admin, log what they did or why they refused, and never leave Belay without an admin.
namespace belay::engine {

constexpr qsizetype maxPersonLength = 128;

/// `name` is an account or a login role, as in the log. Whoever registers the first person is registered as an admin.
Result<> setRole(store::Store& store, const QString& name, domain::Role role);

/// They are a viewer from then on.
Result<> removePerson(store::Store& store, const QString& name);

} // namespace belay::engine
