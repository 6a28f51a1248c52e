#include "models/engine/peoplecommands.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/store/people.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

Json personJson(const store::Person& person)
{
    return {{"name", json::from(person.name)}, {"role", json::from(domain::nameOf(person.role))}};
}

Status listPeople(Call& call)
{
    const std::vector<store::Person> people = call.read(store::people);
    JsonList list;
    Table table({"NAME", "ROLE"});
    for (const store::Person& person : people)
        call.wantsJson() ? list.add(personJson(person)) : table.add({person.name, domain::nameOf(person.role)});
    call.wantsJson() ? list.end() : table.print();
    if (people.empty())
        printNotice("Nobody is registered, so everyone who can open the database is an admin.");
    return Status::Done;
}

Status setPerson(Call& call)
{
    const domain::Role role = call.choice<domain::Role>("ROLE").value_or(domain::Role::Viewer);
    must(engine::setRole(call.store(), call.text("NAME"), role));
    return listPeople(call);
}

Status dropPerson(Call& call)
{
    must(engine::removePerson(call.store(), call.text("NAME")));
    return listPeople(call);
}

Status whoami(Call& call)
{
    const store::Person self = call.read([](store::Db& db) {
        return store::Person{db.user(), store::roleOf(db, db.user())};
    });
    call.wantsJson() ? printJson(personJson(self)) : printLine(self.name + " (" + domain::nameOf(self.role) + ')');
    return Status::Done;
}

} // namespace

Commands peopleCommands()
{
    using enum Parameter::Count;
    const Parameter name{"NAME", "", "Their account on SQLite, their login role on PostgreSQL", Required};
    return {{.name = "people",
             .help = "Say who may do what",
             .subcommands = {{"list", "List the people and their roles", {}, listPeople},
                             {"set",
                              "Register a person, or change their role",
                              {name, {"ROLE", "", domain::allNames<domain::Role>(), Required}},
                              setPerson},
                             {"remove", "Take a person's role away, which leaves them a viewer", {name}, dropPerson}}},
            {"whoami", "Print who you act as, and your role", {}, whoami}};
}

} // namespace belay::cli
