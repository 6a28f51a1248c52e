#include "models/engine/care/careparts.h"

#include "models/engine/guards.h"
#include "models/engine/rulecommands.h"
#include "models/store/audit.h"
#include "models/store/grants.h"
#include "models/store/migration.h"
#include "models/store/people.h"

namespace belay::engine {

Result<Copied> attemptCare(const QString& failed, const std::function<Copied()>& work)
{
    try {
        return work();
    } catch (const store::Abort& abort) {
        return fail(abort.error.code, failed + ' ' + abort.error.message);
    }
}

void requireAdminFor(store::Store& store, const QString& what)
{
    store::orAbort(store.write([&](store::Db& db) { return requireRole(db, domain::Role::Admin, what); }));
}

void requireNoEngine(store::Store& store)
{
    if (store::hasRunningEngine(store)) {
        throw store::Abort{{Error::Code::HeldBack,
                            "Belay is running on this database. Close its windows and stop its watchers first."}};
    }
}

void logCare(store::Db& db, const QString& action, const QString& reason)
{
    store::appendAudit(db, {.action = action, .reason = currentRules(db).redactor.redact(reason)});
}

Copied checkedLog(store::Db& db, bool acceptsBroken)
{
    const store::AuditVerification log = store::verifyAudit(db, {});
    Copied copied{.logEntries = log.entries, .head = log.head};
    if (log.problem != store::AuditVerification::Problem::None) {
        copied.notes << "The audit log does not verify. " + log.message;
        if (!acceptsBroken)
            throw store::Abort{{Error::Code::HeldBack, copied.notes.first()}};
    }
    return copied;
}

void bringToLife(store::Db& db, Copied& copied)
{
    store::saveSeal(db, {});
    store::voidLeases(db);
    // People are accounts on SQLite and login roles on PostgreSQL, so the list can lock everyone out.
    if (store::roleOf(db, db.user()) != domain::Role::Admin) {
        store::savePerson(db, {db.user(), domain::Role::Admin});
        copied.notes
            << QString("%1 has been made an admin. Check the others with `belay-cli people list`.").arg(db.user());
        store::appendAudit(db, {.action = "role_set",
                                .after = domain::Redacted::literal("admin"),
                                .reason = currentRules(db).redactor.redact(db.user())});
    }
    store::applyRights(db);
}

} // namespace belay::engine
