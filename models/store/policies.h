#pragma once

#include "models/domain/cases/attempt.h"
#include "models/domain/policy/policy.h"
#include "models/store/db.h"

namespace belay::store {

struct PolicyVersion {
    /// 0 for the default policy, which holds until one is saved.
    qint64 number = 0;
    qint64 savedAt = 0;
    QString savedBy;
    QString reason;
    domain::Policy policy;
};

PolicyVersion currentPolicy(Db& db);

/// Throws `Abort` where there is none.
PolicyVersion policyVersion(Db& db, qint64 number);

/// Of the current policy.
std::shared_ptr<const domain::ResponseTimes> responseTimes(Db& db);

/// Adds the next version, and reorders the queue where deadlines have moved. Returns its number.
qint64 insertPolicy(Db& db, const domain::Policy& policy, const domain::Redacted& reason);

/// Newest first, down to the default.
std::vector<PolicyVersion> policyVersions(Db& db);

/// Who has paused all automatic action; empty while it runs.
QString pausedBy(Db& db);
void savePausedBy(Db& db, const QString& person);

/// When the case's workflow, or one of its sub-workflows, last got a tier.
qint64 tierSince(Db& db, qint64 caseKey);

/// The failure that opened a case.
struct FirstFailure {
    /// "INSTANCE/WORKFLOW_ID"
    QString workflow;
    /// The one that its workflow has now.
    domain::Tier tier = domain::Tier::Unassigned;
    bool isUrgent = false;
    domain::Failure failure;
};

/// Without manual test runs. `visit` must not use the database.
void forEachFirstFailure(Db& db, qint64 since, const std::function<void(const FirstFailure&)>& visit);

} // namespace belay::store
