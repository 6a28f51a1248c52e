#pragma once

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

/// Newest first, down to the default.
std::vector<PolicyVersion> policyVersions(Db& db);

/// Who has paused all automatic action; empty while it runs.
QString pausedBy(Db& db);

} // namespace belay::store
