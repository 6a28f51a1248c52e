#pragma once

#include "models/store/db.h"

#include <stop_token>

namespace belay::store {

struct AuditEntry {
    /// 1, 2, 3 and so on, with no gaps.
    qint64 seq = 0;
    /// Milliseconds since 1970.
    qint64 at = 0;
    QString actor;
    QString action;
    /// "prod/1234", or empty for an entry that is not about a case.
    QString caseName;
    QString before;
    QString after;
    QString reason;
    QString previousHash;
    QString hash;

    bool operator==(const AuditEntry&) const = default;
};

/// The actor of what no person did. No account or role can be taken for it.
inline constexpr char engineActor[] = "(belay)";

struct NewAuditEntry {
    /// By the engine, rather than by `Db::user`. What follows from a command of a role that may not run the engine is
    /// logged in that role's name all the same.
    bool isByEngine = false;
    QString action;
    QString caseName;
    domain::Redacted before;
    domain::Redacted after;
    domain::Redacted reason;
};

/// Call it in the transaction that makes the change.
void appendAudit(Db& db, const NewAuditEntry& entry);

/// The newest entry's number. Every change is logged, so it also tells whether anything has changed.
qint64 revision(Db& db);

/// Whatever is empty or 0 does not filter.
struct AuditFilter {
    QString actor;
    QString action;
    QStringList caseNames;
    /// From `since`, and before `until`.
    qint64 since = 0;
    qint64 until = 0;
    /// Words in any field, or the start of a hash: see `domain::searchTerms`.
    QString search;
    bool onlyPeople = false;

    bool operator==(const AuditFilter&) const = default;
};

enum class AuditOrder { OldestFirst, NewestFirst };

/// The next `limit` entries past the one numbered `past`, in that order. A `past` of 0 starts at the end.
std::vector<AuditEntry> auditEntries(Db& db, const AuditFilter& filter, AuditOrder order, qint64 past, int limit);

/// The values that occur, sorted, for filters.
QStringList auditActors(Db& db);
QStringList auditActions(Db& db);

struct AuditVerification {
    enum class Problem { None, Altered, Removed, Reordered, TailCut };

    Problem problem = Problem::None;
    /// The first entry that is wrong or missing.
    qint64 seq = 0;
    qint64 entries = 0;
    /// The newest entry's hash.
    QString head;
    /// A sentence for a person, also where all is well.
    QString message;
};

/// Walks the whole chain. `knownHead`, if given, is a hash noted earlier, which the log must still hold.
/// Throws `Abort` where that is not a hash.
AuditVerification verifyAudit(Db& db, const QString& knownHead, const std::stop_token& stop = {});

} // namespace belay::store
