#pragma once

#include "models/domain/cases/casestate.h"

namespace belay::domain {

/// In order of urgency: a workflow that nobody has rated may matter more than one rated L4.
enum class Tier { L1, L2, L3, Unassigned, L4 };
Names namesOf(Tier);

/// Whether a replay waits for approval.
bool needsApproval(Tier tier);

/// What a case's place in the queue depends on. Times are milliseconds since 1970.
struct Standing {
    CaseState state = CaseState::PendingManual;
    Tier tier = Tier::Unassigned;
    qint64 failedAt = 0;
    /// 0 for none.
    qint64 deadline = 0;
    bool isUrgent = false;
};

/// Sorts the queue: open cases by tier, then urgent ones, then by deadline or else newest first; closed ones last,
/// newest first. The case's key fills the low bits, so that the least sort key of a group also names its first case.
qint64 sortKeyOf(const Standing& standing, qint64 caseKey);
qint64 caseKeyIn(qint64 sortKey);

/// The least sort key of a tier's open cases, and of the closed ones: bounds for an index scan.
qint64 firstSortKey(Tier tier);
qint64 firstClosedSortKey();

} // namespace belay::domain
