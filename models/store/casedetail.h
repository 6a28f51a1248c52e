#pragma once

#include "models/domain/cases/attempt.h"
#include "models/store/audit.h"
#include "models/store/cases.h"
#include "models/store/replays.h"

namespace belay::store {

/// All of a case but its runs' data: quick to load, whatever their size.
struct CaseDetail {
    CaseRow row;
    domain::Attempts attempts;
    domain::Verdict verdict;
    /// Oldest first; notes are entries with the action "note".
    std::vector<AuditEntry> history;
    std::optional<Replay> latestReplay;
    QString instanceUrl;
    /// Which rule of the policy decided it, and when its next retry is due. Only the engine's reading fills them.
    QString decision;
    qint64 nextRetryAt = 0;

    /// Where n8n's editor shows that attempt.
    QString linkTo(const domain::Attempt& attempt) const;
};

CaseDetail caseDetail(Db& db, qint64 key);

/// As in `CaseDetail`, for the case's `attempts`.
domain::Verdict caseVerdict(Db& db, const CaseRow& row, const domain::Attempts& attempts);
domain::CaseFacts caseFacts(Db& db, const CaseRow& row);

/// The redacted data of a failed attempt: see `domain::rundata`. It can be tens of megabytes.
std::shared_ptr<const Json> runData(Db& db, qint64 instanceKey, qint64 execution);

} // namespace belay::store
