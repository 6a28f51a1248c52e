#pragma once

#include "models/store/db.h"

namespace belay::store {

inline constexpr int usualRetentionDays = 90;

/// For how many days a closed case keeps its evidence; 0 for ever.
int retentionDays(Db& db);
void saveRetentionDays(Db& db, int days);

/// Those that were closed before that time and still have evidence.
std::vector<qint64> casesPastRetention(Db& db, qint64 closedBefore);

/// Takes out the data of its runs, what its gates were to approve, and its search text. False, with nothing changed,
/// unless it was closed before that time.
bool removeEvidence(Db& db, qint64 caseKey, qint64 closedBefore);

/// Whether the run had evidence, or a gate's request, that has been removed.
bool hasLostEvidence(Db& db, qint64 instance, qint64 execution);

} // namespace belay::store
