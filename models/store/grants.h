#pragma once

#include "models/store/db.h"

// What PostgreSQL itself lets each login role do; the rules are in `resources/team`. On SQLite, whoever can write to
// the file may do everything.
namespace belay::store {

/// Whether this connection may hold leases, store what n8n shows and write as the engine. Any other leaves that work
/// to a watcher.
bool mayRunEngine(Db& db);

/// False only for a viewer whom the database keeps to reading.
bool mayWorkOnCases(Db& db);

/// Whether the database enforces the roles of `people`.
bool isTeam(Db& db);

/// Whether this connection has the rights of whoever owns Belay's tables, as a superuser has. True on SQLite.
bool isOwner(Db& db);
/// Empty on SQLite.
QString ownerName(Db& db);

/// Throws `Abort`, with what to ask for, where this login role may not read the database.
void requireAccess(Db& db);

/// A sentence for each way in which a team's rights are not in place.
QStringList flawsInRights(Db& db);

struct TeamStatus {
    bool isEnforced = false;
    /// Empty on SQLite.
    QString owner;
    /// This connection is the owner of a database on PostgreSQL.
    bool isOwn = false;
    QStringList flaws;
};
TeamStatus teamStatus(Db& db);

/// Gives a team's rights anew, after `people` was replaced whole. Does nothing elsewhere. It takes the owner.
void applyRights(Db& db);

/// Ends a migration from `version`. A team gets its rights anew; elsewhere the new tables take the grants that were
/// made by hand on the cases.
void extendRights(Db& db, int version);

// The rest is for PostgreSQL only.

/// Replaces all rights to write with those that follow from `people`, and keeps them so. It takes the owner.
void setUpTeam(Db& db);

enum class Login { None, Plain, Owner };
Login loginNamed(Db& db, const QString& name);

/// Whether any role but the owner was granted more than reading.
bool hasOtherWriters(Db& db);

} // namespace belay::store
