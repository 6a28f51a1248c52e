#pragma once

#include "models/store/db.h"

// What lets a search skip most text. A sieve is a Bloom filter of the short byte sequences in a block of cases or of
// audit entries: it can rule the block out, never in. A block without one is read, so results do not depend on them.
namespace belay::store {

constexpr int casesPerSieve = 32;
constexpr int auditEntriesPerSieve = 256;

/// Call it whenever a case's search text is written or deleted.
void dropCaseSieve(Db& db, qint64 caseKey);

bool areSievesMissing(Db& db);
/// Makes missing ones for a fraction of a second. Returns whether some are left.
bool makeSieves(Db& db);

/// Holds for a row of `case_sieves` or `audit_sieves` whose block may have all the terms.
struct SieveTest {
    SieveTest(const Db& db, const QStringList& foldedTerms);

    QString sql;
    Values values;
};

/// The audit entries numbered above `after` and below `before`.
struct AuditSpan {
    qint64 after = 0;
    qint64 before = 0;
};

/// In rising order. No entry outside them has all the terms and lies from `since` and before `until`, where 0 is no
/// bound: a sieve of the log also has the times of its block.
std::vector<AuditSpan> auditSpansToRead(Db& db, QStringList foldedTerms, qint64 since, qint64 until);

} // namespace belay::store
