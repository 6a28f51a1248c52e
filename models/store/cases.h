#pragma once

#include "models/domain/cases/attempt.h"
#include "models/domain/cases/runid.h"
#include "models/domain/cases/tier.h"
#include "models/store/db.h"

namespace belay::store {

/// A case as the queue lists it. Node, class and message are those of its latest failure. Times are milliseconds
/// since 1970.
struct CaseRow {
    qint64 key = 0;
    domain::RunId id;
    qint64 instanceKey = 0;
    domain::CaseState state = domain::CaseState::PendingManual;
    domain::Tier tier = domain::Tier::Unassigned;
    domain::ErrorClass errorClass = domain::ErrorClass::Unknown;
    qint64 workflowKey = 0;
    QString workflowId;
    QString workflowName;
    QString failedNode;
    QString message;
    qint64 causeKey = 0;
    int attempts = 0;
    /// It began with a manual test run.
    bool isManual = false;
    qint64 failedAt = 0;
    /// Who has taken it over, and until when.
    QString owner;
    qint64 claimUntil = 0;
    /// Who should look at it: the person that it was assigned to, or else its workflow's owner.
    QString assignee;
    /// When a snooze ends, a retry is due, or a request for approval runs out; else 0.
    qint64 dueAt = 0;
    /// Grows with each change.
    qint64 version = 0;
    /// Raised by the policy's amount rule.
    bool isUrgent = false;
    /// By when a person should have answered; 0 where it is closed, or the policy sets no time.
    qint64 deadline = 0;

    bool operator==(const CaseRow&) const = default;
};

/// In the order of `keys`, without those that are gone: a sub-workflow's case goes when it joins its parent's.
std::vector<CaseRow> caseRows(Db& db, std::span<const qint64> keys);

/// Throws `Abort` where there is none.
CaseRow caseRow(Db& db, qint64 key);

/// The case that any of its executions belongs to. Throws `Abort` where there is none.
CaseRow caseOf(Db& db, const domain::RunId& execution);

/// A pending case without a headline yet. Returns its key.
qint64 insertCase(Db& db, qint64 instance, qint64 execution, qint64 workflowKey, bool isManual, qint64 failedAt);

/// Takes node, class, message and cause from the latest failure among the case's `attempts`.
void saveHeadline(Db& db, CaseRow& row, const domain::Attempts& attempts);

/// Saves state, tier, owner, claim and due time, provided that the case still has `row.version`; else throws `Abort`.
void saveState(Db& db, CaseRow& row);

/// Puts it first in its tier. The version stays.
void saveUrgent(Db& db, CaseRow& row);

/// Moves open cases to where their deadlines put them, after the policy's times to respond have changed.
void reorderCases(Db& db, qint64 workflowKey, domain::Tier tier);

void addSearchText(Db& db, qint64 key, const domain::Redacted& text);

/// Makes the executions of `child` sub-runs of `parent`, and deletes `child`.
void mergeCase(Db& db, qint64 child, qint64 parent);

/// Empty leaves the case to its workflow's owner.
void saveAssignee(Db& db, qint64 key, const domain::Redacted& assignee);

/// Those whose claim has run out, or whose due time has come.
std::vector<qint64> overdueCases(Db& db);

/// Its workflow's tier, or a stricter one that a sub-workflow of it has been given.
domain::Tier strictestTier(Db& db, const CaseRow& row);

/// Also those in which it ran as a sub-workflow.
std::vector<qint64> openCasesOfWorkflow(Db& db, qint64 workflowKey);

} // namespace belay::store
