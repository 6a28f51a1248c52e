#pragma once

#include "models/domain/cases/role.h"
#include "models/store/store.h"

// Who may do what. These take an admin, log what they did or why they refused, and never leave Belay without an admin.
namespace belay::engine {

constexpr qsizetype maxPersonLength = 128;

/// `name` is an account or a login role, as in the log. Whoever registers the first person is registered as an admin.
/// The first plain login role that the owner registers makes the database a team's, unless it has grants by hand.
Result<> setRole(store::Store& store, const QString& name, domain::Role role);

/// They are a viewer from then on; a team's database no longer lets them in.
Result<> removePerson(store::Store& store, const QString& name);

/// Has PostgreSQL enforce the roles, or mends its rights. It takes the database's owner, who becomes an admin if no
/// admin can log in.
Result<> initTeam(store::Store& store);

} // namespace belay::engine
