#pragma once

#include "models/domain/cases/runid.h"
#include "models/store/audit.h"

#include <set>

// What a reset of n8n's database changes in Belay's: see `domain/cases/lostruns.h`.
namespace belay::store {

/// The run with the highest id that n8n was seen to end; 0 without one.
qint64 lastEndedRun(Db& db, qint64 instance);

/// The runs from `first` on that something may be waiting for: they had not ended, or their case is in hand.
std::vector<qint64> awaitedRunsFrom(Db& db, qint64 instance, qint64 first);

struct LostRuns {
    /// 1 for the instance's first reset.
    qint64 reset = 0;
    qint64 count = 0;
};

/// Gives the runs from `first` on, except the `kept` ones, the ids of lost runs, wherever they are referred to. The
/// next audit entry is taken to be the one that tells of it.
LostRuns setRunsAside(Db& db, qint64 instance, qint64 first, const std::set<qint64>& kept);

/// The log cannot be rewritten, so the name of a lost run stands in it for two runs, one after the other.
class RunInLog {
public:
    RunInLog(Db& db, qint64 instance, const domain::RunId& id);

    /// Those under which it may be logged.
    QStringList names() const;
    bool isMeantBy(const QString& caseName, qint64 seq) const;

private:
    QString m_name;
    /// Its name in n8n, which it had in the entries between these two.
    QString m_firstName;
    qint64 m_after = 0;
    qint64 m_before = std::numeric_limits<qint64>::max();
};

} // namespace belay::store
