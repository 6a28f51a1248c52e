#include "models/engine/peoplecommands.h"

#include "models/engine/guards.h"
#include "models/engine/rulecommands.h"
#include "models/store/audit.h"
#include "models/store/grants.h"
#include "models/store/people.h"

#include <QRegularExpression>

namespace belay::engine {
namespace {

using domain::Role;
using store::Db;
using store::Person;

/// None for a person who is not registered.
using Standing = std::optional<Role>;

const char* actionFor(Standing after)
{
    return after ? "role_set" : "person_remove";
}

void saveAndLog(Db& db, const QString& name, Standing before, Standing after)
{
    const domain::Redactor redactor = currentRules(db).redactor;
    const auto said = [&](Standing role) { return redactor.redact(role ? nameOf(*role) : QString()); };
    store::appendAudit(
        db,
        {.action = actionFor(after), .before = said(before), .after = said(after), .reason = redactor.redact(name)});
    // Last, since an admin who steps down loses the right to log it.
    after ? store::savePerson(db, {name, *after}) : store::removePerson(db, name);
}

void enforceAndLog(Db& db)
{
    store::setUpTeam(db);
    store::appendAudit(db, {.action = "team_init"});
}

/// On PostgreSQL, sees to it that the role will be the person's in the database too.
Result<> prepareLogin(Db& db, const QString& name, Role role)
{
    if (!db.isPostgres())
        return {};
    const store::Login login = store::loginNamed(db, name);
    if (!store::isTeam(db)) {
        // While only the owner has rights, enforcing the roles takes nothing from anybody.
        if (login == store::Login::Plain && store::isOwner(db) && !store::hasOtherWriters(db))
            enforceAndLog(db);
        return {};
    }
    if (login == store::Login::None) {
        return fail(Error::Code::NotFound,
                    QString("PostgreSQL has no login role of that name. Have it created first: CREATE ROLE \"%1\" "
                            "LOGIN PASSWORD '…';")
                        .arg(QString(name).replace('"', "\"\"")));
    }
    if (role == Role::Watcher && name == db.user())
        return fail(Error::Code::BadInput, "A watcher needs a login role of its own.");
    return {};
}

Result<> change(Db& db, const QString& name, Standing after)
{
    if (Result<> allowed = requireRole(db, Role::Admin, actionFor(after)); !allowed)
        return allowed;
    const std::vector<Person> people = store::people(db);
    const auto known = std::ranges::find(people, name, &Person::name);
    const Standing before = known == people.end() ? Standing() : known->role;
    if (!before && !after)
        return fail(Error::Code::NotFound, "Nobody of that name is registered.");

    const auto isOtherAdmin = [&](const Person& person) { return person.role == Role::Admin && person.name != name; };
    if (name == db.user() && after != Role::Admin && std::ranges::none_of(people, isOtherAdmin)) {
        const QString why = "That would leave Belay without an admin. Make someone else an admin first.";
        store::appendAudit(
            db, {.action = "refused", .reason = currentRules(db).redactor.redact(actionFor(after) + (": " + why))});
        return fail(Error::Code::HeldBack, why);
    }
    if (Result<> prepared = after ? prepareLogin(db, name, *after) : Result<>(); !prepared)
        return prepared;
    if (people.empty() && name != db.user())
        saveAndLog(db, db.user(), std::nullopt, Role::Admin);
    // A login role that was dropped and made anew has lost its grants.
    if (before != after || store::isTeam(db))
        saveAndLog(db, name, before, after);
    return {};
}

} // namespace

Result<> setRole(store::Store& store, const QString& name, Role role)
{
    static const QRegularExpression control("\\p{C}");
    const QString person = name.trimmed();
    if (person.isEmpty() || person.size() > maxPersonLength || person.contains(control) ||
        person == store::engineActor) {
        return fail(
            Error::Code::BadInput,
            QString("Give the name of an account or a login role, of at most %1 characters.").arg(maxPersonLength));
    }
    return store.write([&](Db& db) { return change(db, person, role); });
}

Result<> removePerson(store::Store& store, const QString& name)
{
    return store.write([&](Db& db) { return change(db, name.trimmed(), std::nullopt); });
}

Result<> initTeam(store::Store& store)
{
    return store.write([](Db& db) -> Result<> {
        if (!db.isPostgres())
            return fail(Error::Code::BadInput, "A team needs PostgreSQL. Name it with --db postgresql://….");
        if (!store::isOwner(db)) {
            const QString why = QString("This takes the database's owner, %1.").arg(store::ownerName(db));
            store::appendAudit(db,
                               {.action = "refused", .reason = currentRules(db).redactor.redact("team_init: " + why)});
            return fail(Error::Code::HeldBack, why);
        }
        // After a move from SQLite, the admins are accounts that may have no login role.
        const std::vector<Person> people = store::people(db);
        const bool hasAdmin = std::ranges::any_of(people, [&](const Person& person) {
            return person.role == Role::Admin && store::loginNamed(db, person.name) != store::Login::None;
        });
        enforceAndLog(db);
        if (const auto self = std::ranges::find(people, db.user(), &Person::name); !hasAdmin)
            saveAndLog(db, db.user(), self == people.end() ? Standing() : self->role, Role::Admin);
        return {};
    });
}

} // namespace belay::engine
