#include "models/engine/sync/syncer.h"

#include <numeric>

namespace belay::engine {
namespace {

using namespace domain;
using namespace std::chrono_literals;
using n8n::ApiResult;

constexpr qint64 probesPerStep = 25;
/// Where ids must be asked for one by one, this many missing in a row are taken for the end of the history.
constexpr int missesBeforeEnd = 500;

/// The ids that a step has covered without listing them. Most are runs that n8n does not save, but some servers hide
/// a waiting run, and every server hides a run for a moment as it ends. Older gaps are left to the sweep.
std::vector<qint64> gapsIn(const Lister::Step& step, const Walk& walk, bool isTrusted)
{
    const qint64 depth = isTrusted ? 200 : 5000;
    const qint64 lowest = step.isLast ? step.lowest - (isTrusted ? 10 : 200) : step.lowest;
    std::set<qint64> listed;
    for (const RunSummary& row : step.rows)
        listed.insert(row.id);
    std::vector<qint64> gaps;
    for (qint64 id = std::max({lowest, walk.floor + 1, walk.top - depth}); id < step.above; ++id) {
        if (!listed.contains(id))
            gaps.push_back(id);
    }
    return gaps;
}

/// The runs of open cases that a sweep should have listed, and did not.
std::vector<qint64> missingIn(store::Db& db, qint64 instance, const Lister::Step& step, const Walk& walk)
{
    std::vector<qint64> held = store::heldRunsOfOpenCases(db, instance, walk.status.value_or(RunStatus::Error),
                                                          step.isLast ? 0 : step.lowest, step.above - 1);
    std::erase_if(held, [&](qint64 id) { return std::ranges::count(step.rows, id, &RunSummary::id) > 0; });
    return held;
}

} // namespace

Syncer::Syncer(store::Store& store, n8n::Client& client, store::Lease lease)
    : m_store(store), m_lease(lease), m_client(client), m_lister(client), m_fetcher(store, client, lease.instance)
{
}

ApiResult<void> Syncer::look()
{
    qint64 now = 0;
    const auto watched = asApiResult(m_store.read([&](store::Db& db) {
        now = db.now();
        m_position = SyncPosition::parse(store::syncPosition(db, m_lease.instance));
        return store::watchedRuns(db, m_lease.instance);
    }));
    if (!watched)
        return tl::unexpected(watched.error());
    auto rows = m_client.listExecutions({.limit = 1}).map(summariesOf);
    if (!rows)
        return tl::unexpected(rows.error());

    SyncPosition position = m_position;
    planSweep(position, now);
    if (!rows->empty()) {
        const RunSummary newest = std::ranges::max(*rows, {}, &RunSummary::id);
        if (auto same = checkSameInstance(newest); !same)
            return same;
        if (newest.id > position.top) {
            position.walks.insert(position.walks.begin(),
                                  {.top = newest.id, .floor = position.top, .below = newest.id + 1});
            position.top = newest.id;
            rows->clear();
        }
    }

    // A walk does not list what is running. Whatever had not ended before it starts is therefore noted now.
    if (position.top > m_position.top || !watched->empty() || !m_hasLooked) {
        const bool withWaiting = Clock::now() >= m_nextWaitingList;
        const auto unfinished = m_lister.unfinished(withWaiting);
        if (!unfinished)
            return tl::unexpected(unfinished.error());
        planProbes(*watched, *unfinished, withWaiting);
        std::ranges::copy(*unfinished, std::back_inserter(*rows));
    }
    return m_fetcher.news(*rows)
        .and_then([&](std::vector<Arrival> arrivals) { return commit(std::move(position), std::move(arrivals)); })
        .map([&] { m_hasLooked = true; });
}

ApiResult<void> Syncer::checkSameInstance(const RunSummary& newest)
{
    return asApiResult(m_store.read([&](store::Db& db) -> Result<> {
        const auto known = store::knownRun(db, m_lease.instance, newest.id);
        if (known && !newest.isSameRunAs(known->run)) {
            return fail(Error::Code::Failed,
                        QString("Execution %1 is not the run that Belay knows by that id: n8n's database was reset or "
                                "replaced. Remove this instance, and add it again under a new name.")
                            .arg(newest.id));
        }
        return {};
    }));
}

void Syncer::planProbes(const std::vector<qint64>& watched, const std::vector<RunSummary>& listed, bool withWaiting)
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

    std::erase_if(m_nextProbe,
                  [&](const auto& entry) { return !std::ranges::binary_search(watched, entry.first, std::greater()); });
    // A list can go on showing a run that has ended, so even one listed as running is asked for now and then.
    std::erase_if(m_listedSince, [&](const auto& entry) { return !running.contains(entry.first); });
    std::set<qint64> due(m_toProbe.begin(), m_toProbe.end());
    for (const qint64 id : running) {
        Clock::time_point& since = m_listedSince.try_emplace(id, now).first->second;
        if ((!m_hasLooked && std::ssize(running) <= probesPerStep) || now - since > 10s + 100ms * running.size()) {
            since = now;
            due.insert(id);
        }
    }
    for (const qint64 id : watched) {
        const auto next = m_nextProbe.find(id);
        if (!running.contains(id) && !m_waiting.contains(id) && (next == m_nextProbe.end() || now >= next->second))
            due.insert(id);
    }
    m_toProbe.assign(due.begin(), due.end());
}

void Syncer::planSweep(SyncPosition& position, qint64 now) const
{
    const bool isCheap = position.sweepPages <= 6;
    const bool isDue = now - position.sweptAt >= std::max(5 * 60'000, position.sweepPages * 5'000);
    if (position.top == 0)
        position.sweptAt = now;
    if (position.top == 0 || !position.walks.empty() || !(isDue || (isCheap && !m_hasLooked)))
        return;
    position.sweptAt = now;
    position.sweepPages = 0;
    for (const RunStatus status : {RunStatus::Error, RunStatus::Crashed, RunStatus::Canceled})
        position.walks.push_back({.top = position.top, .below = position.top + 1, .isSweep = true, .status = status});
}

ApiResult<void> Syncer::work()
{
    // The newest page often answers what the probes would ask.
    const bool isFreshWalk =
        !m_position.walks.empty() && !m_position.walks.front().isSweep && m_position.walks.front().cursor.isEmpty();
    if (!m_toProbe.empty() && !isFreshWalk)
        return probe();
    return m_position.walks.front().singleTries > 0 ? walkSingly() : walkPage();
}

ApiResult<void> Syncer::probe()
{
    const auto first = m_toProbe.end() - std::min<qint64>(probesPerStep, std::ssize(m_toProbe));
    const std::vector<qint64> ids(first, m_toProbe.end());
    auto arrivals = m_fetcher.probe(ids);
    if (!arrivals)
        return tl::unexpected(arrivals.error());

    m_toProbe.erase(first, m_toProbe.end());
    const Clock::time_point now = Clock::now();
    for (const qint64 id : ids)
        m_nextProbe[id] = now + 1min;
    // However many runs must be followed this way, they take at most some twenty requests a second.
    for (const Arrival& arrival : *arrivals) {
        if (!arrival.isIncomplete)
            m_nextProbe[arrival.run.id] = now + 50ms * m_nextProbe.size();
    }
    return commit(m_position, std::move(*arrivals));
}

ApiResult<void> Syncer::walkPage()
{
    SyncPosition position = m_position;
    Walk& next = position.walks.front();
    const auto step = m_lister.step(next);
    if (!step)
        return tl::unexpected(step.error());
    auto arrivals = m_fetcher.news(step->rows);
    if (!arrivals)
        return tl::unexpected(arrivals.error());

    const Walk walk = next;
    position.sweepPages += walk.isSweep ? 1 : 0;
    if (step->isStuck && !walk.isSweep)
        next.singleTries = missesBeforeEnd;
    else if (step->isLast || step->isStuck)
        position.walks.erase(position.walks.begin());
    return commit(std::move(position), std::move(*arrivals), [&](store::Db& db) {
        if (walk.isSweep)
            return missingIn(db, m_lease.instance, *step, walk);
        std::vector<qint64> gaps = gapsIn(*step, walk, m_lister.isTrusted());
        std::erase_if(gaps, [&](qint64 id) { return store::knownRun(db, m_lease.instance, id).has_value(); });
        return gaps;
    });
}

ApiResult<void> Syncer::walkSingly()
{
    SyncPosition position = m_position;
    Walk& walk = position.walks.front();
    std::vector<qint64> ids(std::min(probesPerStep, walk.below - walk.floor - 1));
    walk.below -= std::ssize(ids);
    std::iota(ids.begin(), ids.end(), walk.below);
    auto arrivals = m_fetcher.probe(ids);
    if (!arrivals)
        return tl::unexpected(arrivals.error());

    // An id that got no answer stays watched.
    std::erase_if(ids, [&](qint64 id) {
        return std::ranges::any_of(*arrivals, [&](const Arrival& arrival) { return arrival.run.id == id; });
    });
    const bool foundNone = std::ranges::all_of(*arrivals, &Arrival::isGone);
    walk.singleTries =
        foundNone && walk.floor == 0 ? walk.singleTries - static_cast<int>(probesPerStep) : missesBeforeEnd;
    if (walk.singleTries <= 0 || walk.below <= walk.floor + 1)
        position.walks.erase(position.walks.begin());
    return commit(std::move(position), std::move(*arrivals), [&](store::Db&) { return ids; });
}

/// `doubtful` gives ids to watch and to ask for next.
ApiResult<void> Syncer::commit(SyncPosition position, std::vector<Arrival> arrivals,
                               const std::function<std::vector<qint64>(store::Db&)>& doubtful)
{
    const QString saved = position.toString();
    if (arrivals.empty() && !doubtful && saved == m_position.toString())
        return {};

    std::set<qint64> toProbe(m_toProbe.begin(), m_toProbe.end());
    for (const Arrival& arrival : arrivals) {
        if (!arrival.run.isUnfinished())
            toProbe.erase(arrival.run.id);
        if (arrival.isIncomplete)
            m_nextProbe.try_emplace(arrival.run.id, Clock::now() + 10s);
    }
    return asApiResult(m_store.write([&](store::Db& db) {
               store::requireLease(db, m_lease);
               admit(db, m_lease.instance, std::move(arrivals));
               for (const qint64 id : doubtful ? doubtful(db) : std::vector<qint64>()) {
                   store::watchRun(db, m_lease.instance, id);
                   toProbe.insert(id);
               }
               store::saveSyncPosition(db, m_lease.instance, saved);
           }))
        .map([&] {
            m_position = std::move(position);
            m_toProbe.assign(toProbe.begin(), toProbe.end());
        });
}

std::pair<qint64, qint64> Syncer::progress() const
{
    std::pair<qint64, qint64> sum;
    for (const Walk& walk : m_position.walks) {
        if (!walk.isSweep && walk.top - walk.floor > 250) {
            sum.first += walk.top + 1 - walk.below;
            sum.second += walk.top - walk.floor;
        }
    }
    return sum;
}

} // namespace belay::engine
