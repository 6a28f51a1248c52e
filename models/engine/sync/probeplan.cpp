#include "models/engine/sync/probeplan.h"

namespace belay::engine {

using namespace domain;
using namespace std::chrono_literals;

bool ProbePlan::isResting(qint64 id) const
{
    const auto rest = m_restUntil.find(id);
    return rest != m_restUntil.end() && Clock::now() < rest->second;
}

bool ProbePlan::needsRunningList(const std::vector<qint64>& watched) const
{
    return std::ranges::any_of(watched, [&](qint64 id) { return !m_waiting.contains(id) && !isResting(id); });
}

bool ProbePlan::needsWaitingList(bool listsRunning) const
{
    // With nothing else going on, at every other look.
    return listsRunning ? Clock::now() >= m_nextWaitingList
                        : !m_waiting.empty() && Clock::now() >= m_nextWaitingList + 1200ms;
}

void ProbePlan::update(const std::vector<qint64>& watched, const std::vector<RunSummary>& listed, bool withWaiting)
{
    const Clock::time_point now = Clock::now();
    std::set<qint64> running;
    if (withWaiting)
        m_waiting.clear();
    for (const RunSummary& row : listed) {
        if (row.isUnfinished())
            (row.status == RunStatus::Waiting ? m_waiting : running).insert(row.id);
    }
    // Listing thousands of waiting runs each second would load the server.
    if (withWaiting)
        m_nextWaitingList = now + 2s * (m_waiting.size() / 250);

    // A list can go on showing a run that has ended, so even one listed as running is asked for now and then.
    const bool asksAtOnce = std::exchange(m_isFirstUpdate, false) && running.size() <= 25;
    std::erase_if(m_runningSince, [&](const auto& entry) { return !running.contains(entry.first); });
    for (const qint64 id : running) {
        Clock::time_point& since = m_runningSince.try_emplace(id, now).first->second;
        if (asksAtOnce || now - since > 10s + 100ms * running.size()) {
            since = now;
            add(id);
        }
    }

    std::erase_if(m_restUntil,
                  [&](const auto& entry) { return !std::ranges::binary_search(watched, entry.first, std::greater()); });
    for (const qint64 id : watched) {
        if (!running.contains(id) && !m_waiting.contains(id) && !isResting(id))
            add(id);
    }
}

void ProbePlan::noteAsked(qint64 id)
{
    m_due.erase(id);
    // Stands where no answer comes.
    m_restUntil[id] = Clock::now() + 1min + 1s * m_restUntil.size();
}

void ProbePlan::noteArrival(const Arrival& arrival)
{
    const qint64 id = arrival.run.id;
    if (arrival.isIncomplete) {
        m_due.erase(id);
        m_restUntil.try_emplace(id, Clock::now() + 10s);
    } else if (!arrival.run.isUnfinished() || arrival.isGone) {
        m_due.erase(id);
        m_restUntil.erase(id);
    } else if (const auto rest = m_restUntil.find(id); rest != m_restUntil.end()) {
        // However many runs no list shows, following them takes at most some twenty requests a second.
        rest->second = Clock::now() + 50ms * m_restUntil.size();
    }
}

} // namespace belay::engine
