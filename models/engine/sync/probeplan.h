#pragma once

#include "models/engine/sync/intake.h"

#include <chrono>
#include <map>
#include <set>

namespace belay::engine {

/// Decides which watched ids to ask for one by one, and when, so that following them stays light on n8n.
class ProbePlan {
public:
    using Clock = std::chrono::steady_clock;

    /// Whether the lists of running and of waiting runs would tell anything about `watched` now.
    bool needsRunningList(const std::vector<qint64>& watched) const;
    bool needsWaitingList(bool listsRunning) const;

    /// Plans a probe for each watched id, highest first, that `listed` does not show as unfinished.
    void update(const std::vector<qint64>& watched, const std::vector<domain::RunSummary>& listed, bool withWaiting);

    void add(qint64 id) { m_due.insert(id); }
    const std::set<qint64>& due() const { return m_due; }

    /// Call it for all that arrives, and for each id that was asked for.
    void noteArrival(const Arrival& arrival);
    void noteAsked(qint64 id);

private:
    bool isResting(qint64 id) const;

    std::set<qint64> m_due;
    std::map<qint64, Clock::time_point> m_restUntil;
    std::map<qint64, Clock::time_point> m_runningSince;
    std::set<qint64> m_waiting;
    Clock::time_point m_nextWaitingList;
    bool m_isFirstUpdate = true;
};

} // namespace belay::engine
