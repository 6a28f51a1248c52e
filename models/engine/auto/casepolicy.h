#pragma once

#include "models/domain/policy/decision.h"
#include "models/store/casedetail.h"
#include "models/store/schedules.h"

namespace belay::engine {

/// A decision, with what it takes to carry it out.
struct Ruling : domain::Decision {
    /// Empty unless it leads to a replay.
    std::optional<store::Step> step;
    domain::Edit edit;
    /// The failure is not the policy's, so nothing need be logged of it.
    bool isOutOfScope = false;

    /// Whether it leads to the replay that `schedule` stands for.
    bool bearsOut(const store::Schedule& schedule) const;
};

/// The current policy, applied to one case within one transaction. It changes nothing.
class CasePolicy {
public:
    /// `schedule` says what has been used, and must outlive it.
    CasePolicy(store::Db& db, const store::CaseRow& row, const store::Schedule& schedule);

    /// Null for a case without a failure.
    const domain::Attempt* latest() const { return domain::latestFailure(m_attempts); }
    const domain::TierRule& rule() const { return m_rule; }
    const domain::Situation& situation() const { return m_situation; }

    /// `random` as for `domain::decide`. With `skipsRetries` it decides as if they were used up.
    Ruling decide(double random = 0, bool skipsRetries = false) const;

    /// The failed node's host, or else the type of the node that makes its calls.
    QString service() const;

private:
    domain::Decision decideBy(const domain::TierRule& rule, double random, bool skipsRetries) const;
    Result<domain::Edit> editFor(const domain::Decision& decision) const;
    QString whyOutOfScope() const;
    QString whyAPersons() const;
    QString whyNoReplay(const Ruling& ruling) const;

    store::Db& m_db;
    store::CaseRow m_row;
    const store::Schedule& m_schedule;
    domain::Attempts m_attempts;
    domain::Situation m_situation;
    domain::TierRule m_rule;
};

bool isScheduled(domain::CaseState state);
bool isAutomatic(const store::Replay& replay);

/// For the transaction that commits the send of an automatic replay: why it must not go now; empty if it may.
QString whyNotSentByPolicy(store::Db& db, const store::CaseRow& row, const store::Replay& replay);

/// `store::caseDetail`, with the policy's decision.
store::CaseDetail caseDetailWithDecision(store::Db& db, qint64 key);

} // namespace belay::engine
