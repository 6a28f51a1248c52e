#include "models/engine/peoplecommands.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/store/grants.h"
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
    if (const store::TeamStatus team = call.read(store::teamStatus); !team.isEnforced && !team.owner.isEmpty())
        printNotice("PostgreSQL does not enforce these roles yet: see `belay-cli team init`.");
    return listPeople(call);
}

Status dropPerson(Call& call)
{
    must(engine::removePerson(call.store(), call.text("NAME")));
    // Whoever has left a team can read no more.
    const bool hasLeft = call.text("NAME").trimmed() == call.store().user() && !call.store().read(store::people);
    return hasLeft ? Status::Done : listPeople(call);
}

Status showTeam(Call& call)
{
    const store::TeamStatus team = call.read(store::teamStatus);
    if (call.wantsJson()) {
        printJson(
            {{"enforced", team.isEnforced}, {"owner", textOrNull(team.owner)}, {"flaws", json::from(team.flaws)}});
    } else if (team.owner.isEmpty()) {
        printLine("This is a SQLite file: the roles bind only those who go through Belay.");
    } else {
        printLine(team.isEnforced
                      ? QString("PostgreSQL enforces the roles. The database's owner is %1.").arg(team.owner)
                      : QString("The roles bind only those who go through Belay. To have PostgreSQL enforce them, run "
                                "`belay-cli team init` as %1.")
                            .arg(team.owner));
        for (const QString& flaw : team.flaws)
            printLine(flaw);
    }
    return Status::Done;
}

Status startTeam(Call& call)
{
    must(engine::initTeam(call.store()));
    return showTeam(call);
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
                             {"remove", "Take a person's role away, and in a team their access", {name}, dropPerson}}},
            {.name = "team",
             .help = "Have PostgreSQL itself enforce the roles",
             .subcommands = {{"init", "Set the database's rights up, or mend them. It takes the owner", {}, startTeam},
                             {"status", "Say whether the rights are in place", {}, showTeam}}},
            {"whoami", "Print who you act as, and your role", {}, whoami}};
}

} // namespace belay::cli
