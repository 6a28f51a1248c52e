#pragma once

#include "models/domain/cases/role.h"
#include "models/store/db.h"

namespace belay::store {

struct Person {
    /// As `Db::user` gives it.
    QString name;
    domain::Role role = domain::Role::Viewer;

    bool operator==(const Person&) const = default;
};

/// By name.
std::vector<Person> people(Db& db);

/// While nobody is registered, everyone is an admin. From then on, whoever is not registered is a viewer.
domain::Role roleOf(Db& db, const QString& name);

/// How many registered people may approve, admins included.
int approverCount(Db& db);

void savePerson(Db& db, const Person& person);
void removePerson(Db& db, const QString& name);

} // namespace belay::store
