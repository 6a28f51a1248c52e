#pragma once

#include "models/engine/auto/breakers.h"
#include "models/engine/auto/casepolicy.h"
#include "models/engine/casefile.h"

namespace belay::engine {

/// A case and its schedule within one write transaction: the steps by which the policy takes it from its failure to
/// its end. Each saves the schedule.
class ScheduleFile {
public:
    ScheduleFile(store::Db& db, const store::CaseRow& row);

    const store::Schedule& schedule() const { return m_schedule; }

    /// For a failure that is new: applies the amount rule, and counts it for its breaker and its service.
    void admit();
    /// Schedules it, or ends it. What is scheduled keeps its time where the decision stays the same.
    void decide();
    /// For a case that is due while its breaker is open. It may take a fallback instead.
    void hold();
    /// Queues its replay if the decision still stands, and returns whether it has.
    bool release(bool isProbe);
    /// Books the replay that has ended.
    void land();
    /// Its replay waits in n8n, at a later node.
    void notePassed();

private:
    const store::CaseRow& row() const { return m_file.row(); }
    CasePolicy policy() const { return {m_db, row(), m_schedule}; }
    BreakerFile breakerFile() const { return {m_db, m_schedule.workflowKey, m_schedule.node}; }

    /// Gives the ruling where the case is scheduled and stays so; else it has dealt with the case.
    std::optional<Ruling> confirm();
    void carryOut(const CasePolicy& policy, const Ruling& ruling, bool isEarly);
    void end(const Ruling& ruling);
    void noteFailure(const CasePolicy& policy);
    void landFailure();
    void landUnsent(const store::Replay& replay);
    void charge();
    void save(store::Phase phase);

    store::Db& m_db;
    CaseFile m_file;
    store::Schedule m_schedule;
};

/// With this many failed in a row, an open breaker holds fallbacks too.
constexpr int maxFallbackFailures = 3;

inline bool holdsFallbacks(const store::Breaker& breaker)
{
    return breaker.mode == store::BreakerMode::ForcedOpen || breaker.fallbackFailures >= maxFallbackFailures;
}

} // namespace belay::engine
