#include "models/store/people.h"

namespace belay::store {

using domain::Role;

std::vector<Person> people(Db& db)
{
    return db.list("SELECT name, role FROM people ORDER BY name", {}, [](Row& row) {
        return Person{row.text(), row.named<Role>()};
    });
}

Role roleOf(Db& db, const QString& name)
{
    if (const auto role = db.first("SELECT role FROM people WHERE name = ?", {name}, &Row::named<Role>))
        return *role;
    return db.integer("SELECT COUNT(*) FROM people") == 0 ? Role::Admin : Role::Viewer;
}

int approverCount(Db& db)
{
    return static_cast<int>(
        db.integer("SELECT COUNT(*) FROM people WHERE role IN (?, ?)", {Role::Approver, Role::Admin}));
}

void savePerson(Db& db, const Person& person)
{
    db.run("INSERT INTO people (name, role) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET role = excluded.role",
           {person.name, person.role});
}

void removePerson(Db& db, const QString& name)
{
    db.run("DELETE FROM people WHERE name = ?", {name});
}

} // namespace belay::store
