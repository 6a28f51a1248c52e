#include "models/engine/peoplecommands.h"

#include "models/engine/guards.h"
#include "models/engine/rulecommands.h"
#include "models/store/audit.h"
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
    after ? store::savePerson(db, {name, *after}) : store::removePerson(db, name);
    const domain::Redactor redactor = currentRules(db).redactor;
    const auto said = [&](Standing role) { return redactor.redact(role ? nameOf(*role) : QString()); };
    store::appendAudit(
        db,
        {.action = actionFor(after), .before = said(before), .after = said(after), .reason = redactor.redact(name)});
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
    if (people.empty() && name != db.user())
        saveAndLog(db, db.user(), std::nullopt, Role::Admin);
    if (before != after)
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

} // namespace belay::engine
