#include "models/engine/sync/syncer.h"

#include "models/engine/sync/upheavals.h"

#include <numeric>

namespace belay::engine {
namespace {

using namespace domain;

using n8n::ApiResult;

constexpr qint64 probesPerStep = 10;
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

/// Leaves the ids that got no answer, which are then watched.
void eraseAnswered(std::vector<qint64>& ids, const std::vector<Arrival>& arrivals)
{
    std::erase_if(ids, [&](qint64 id) {
        return std::ranges::any_of(arrivals, [&](const Arrival& arrival) { return arrival.run.id == id; });
    });
}

bool isLongWalk(const Walk& walk)
{
    return !walk.isSweep && walk.top - walk.floor > 250;
}

} // namespace

Syncer::Syncer(store::Store& store, n8n::Client& client, store::Lease lease, ReadAhead* readAhead)
    : m_store(store), m_lease(lease), m_client(client), m_lister(client), m_fetcher(store, client, lease.instance),
      m_readAhead(readAhead)
{
}

ApiResult<void> Syncer::look()
{
    if (auto steady = checkClock(m_store, m_lease); !steady)
        return steady;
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
        if (auto same = checkNewestForReset(m_store, m_client, m_lease, newest); !same)
            return same;
        if (newest.id > position.top) {
            position.walkFrom(newest.id);
            rows->clear();
        }
    }

    // A walk does not list what is running. Whatever had not ended before it starts is therefore noted now.
    const bool withRunning = position.top > m_position.top || m_lookedAt == 0 || m_probes.needsRunningList(*watched);
    const bool withWaiting = m_probes.needsWaitingList(withRunning);
    const auto unfinished = m_lister.unfinished(withRunning || !m_lister.isTrusted(), withWaiting);
    if (!unfinished)
        return tl::unexpected(unfinished.error());
    m_probes.update(*watched, *unfinished, withWaiting);
    std::ranges::copy(*unfinished, std::back_inserter(*rows));
    if (auto added = addHiddenRuns(position, *watched, *rows); !added)
        return added;

    return m_fetcher.news(*rows)
        .and_then([&](std::vector<Arrival> arrivals) { return commit(std::move(position), std::move(arrivals)); })
        .map([&] {
            m_lookedAt = now;
            if (!m_goal)
                m_goal = {now, m_position.top, m_probes.due(), m_position.highestSeen};
            checkGoal();
        });
}

ApiResult<void> Syncer::addHiddenRuns(SyncPosition& position, std::vector<qint64> watched,
                                      std::vector<RunSummary>& rows)
{
    if (m_lister.isTrusted()) {
        position.askedUpTo = position.highestSeen = 0;
        return {};
    }
    std::ranges::transform(rows, std::back_inserter(watched), &RunSummary::id);
    return lookAhead(m_client, position, m_position.top, watched, m_looksAhead)
        .map([&](const std::vector<RunSummary>& found) {
            rows.insert(rows.end(), found.begin(), found.end());
            ++m_looksAhead;
        });
}

ApiResult<void> Syncer::askForUnlisted()
{
    SyncPosition position = m_position;
    auto ids = asApiResult(m_store.read([&](store::Db& db) { return takeUnaskedIds(db, m_lease.instance, position); }));
    if (!ids)
        return tl::unexpected(ids.error());
    return m_fetcher.probe(*ids).and_then([&](std::vector<Arrival> arrivals) {
        eraseAnswered(*ids, arrivals);
        return commit(std::move(position), std::move(arrivals), [&](store::Db&) { return *ids; });
    });
}

void Syncer::checkGoal()
{
    if (!m_goal)
        return;
    std::erase_if(m_goal->probes, [&](qint64 id) { return !m_probes.due().contains(id); });
    const auto isOwed = [&](const Walk& walk) { return walk.isNeededUpTo(m_goal->top); };
    const bool hasAsked = m_position.askedUpTo >= std::min(m_goal->highestSeen, m_position.highestSeen);
    if (hasAsked && m_goal->probes.empty() && std::ranges::none_of(m_position.walks, isOwed)) {
        m_completeAt = hasWork() ? m_goal->lookedAt : m_lookedAt;
        m_goal.reset();
    }
}

void Syncer::planSweep(SyncPosition& position, qint64 now) const
{
    const bool isCheap = position.sweepPages <= 6;
    const bool isDue = qAbs(now - position.sweptAt) >= std::max(5 * 60'000, position.sweepPages * 5'000);
    if (position.top == 0)
        position.sweptAt = now;
    if (position.top == 0 || !position.walks.empty() || (!isDue && (!isCheap || m_lookedAt != 0)))
        return;
    position.sweptAt = now;
    position.sweepPages = 0;
    for (const RunStatus status : {RunStatus::Error, RunStatus::Crashed, RunStatus::Canceled})
        position.walks.push_back({.top = position.top, .below = position.top + 1, .isSweep = true, .status = status});
}

ApiResult<void> Syncer::work()
{
    const Walk* walk = m_position.walks.empty() ? nullptr : &m_position.walks.front();
    const bool isNew = walk && !walk->isSweep && walk->cursor.isEmpty() && walk->top == m_position.top;
    const bool hasOtherWork = walk || !m_probes.due().empty();
    if (!isNew && hasUnaskedIds(m_position) && (!hasOtherWork || std::exchange(m_isUnlistedsTurn, !m_isUnlistedsTurn)))
        return askForUnlisted().map([&] { checkGoal(); });
    const bool probes = !walk || (!isNew && !m_probes.due().empty() && std::exchange(m_isProbesTurn, !m_isProbesTurn));
    return (probes                  ? probe()
            : walk->singleTries > 0 ? walkSingly()
                                    : walkPage())
        .map([&] {
            checkGoal();
            if (m_readAhead && !isCatchingUp())
                m_readAhead->rest();
        });
}

ApiResult<void> Syncer::probe()
{
    // Half for the goal and half for the newest, so that neither waits for the other without end.
    std::set<qint64> chosen;
    const auto fillUpTo = [&](size_t count, const std::set<qint64>& ids) {
        for (auto id = ids.rbegin(); id != ids.rend() && chosen.size() < count; ++id)
            chosen.insert(*id);
    };
    if (m_goal)
        fillUpTo(probesPerStep / 2, m_goal->probes);
    fillUpTo(probesPerStep, m_probes.due());

    return m_fetcher.probe({chosen.begin(), chosen.end()}).and_then([&](std::vector<Arrival> arrivals) {
        for (const qint64 id : chosen)
            m_probes.noteAsked(id);
        return commit(m_position, std::move(arrivals));
    });
}

ApiResult<ReadAhead::Page> Syncer::nextPage(Walk& walk)
{
    // Not for the first page, which people are waiting for.
    if (m_readAhead && isLongWalk(walk) && !walk.cursor.isEmpty()) {
        if (std::optional<ReadAhead::Page> page = m_readAhead->next(m_lister, walk))
            return std::move(*page);
    }
    return m_lister.step(walk).and_then([&](const Lister::Step& step) {
        return m_fetcher.news(step.rows).map([&](std::vector<Arrival> arrivals) {
            return ReadAhead::Page{step, std::move(arrivals)};
        });
    });
}

ApiResult<void> Syncer::walkPage()
{
    SyncPosition position = m_position;
    Walk& next = position.walks.front();
    auto page = nextPage(next);
    if (!page)
        return tl::unexpected(page.error());

    const Lister::Step& step = page->step;
    // A long walk covers new ground, and the sweep follows it.
    if (!isLongWalk(next)) {
        if (auto same = checkForReset(m_store, m_client, m_lease, step.rows); !same)
            return same;
    }

    const Walk walk = next;
    position.sweepPages += walk.isSweep ? 1 : 0;
    if (step.isStuck && !walk.isSweep)
        next.singleTries = missesBeforeEnd;
    else if (step.isLast || step.isStuck)
        position.walks.erase(position.walks.begin());
    return commit(std::move(position), std::move(page->arrivals), [&](store::Db& db) {
        std::vector<qint64> ids =
            walk.isSweep ? missingIn(db, m_lease.instance, step, walk) : gapsToProbe(db, step, walk);
        if (m_goal && walk.isNeededUpTo(m_goal->top))
            m_goal->probes.insert(ids.begin(), ids.end());
        return ids;
    });
}

std::vector<qint64> Syncer::gapsToProbe(store::Db& db, const Lister::Step& step, const Walk& walk) const
{
    // `askForUnlisted` gets to each of these.
    if (!m_lister.isTrusted() && walk.floor > 0 && walk.floor >= m_position.askedUpTo)
        return {};
    std::vector<qint64> gaps = gapsIn(step, walk, m_lister.isTrusted());
    std::erase_if(gaps, [&](qint64 id) { return store::knownRun(db, m_lease.instance, id).has_value(); });
    // Where most runs are not saved, probes could not keep up with the gaps. The sweep stands in for the rest.
    const qint64 room = (m_lister.isTrusted() ? 20 : 1000) - std::ssize(m_probes.due());
    gaps.erase(gaps.begin(), gaps.end() - std::clamp<qint64>(room, 0, std::ssize(gaps)));
    return gaps;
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

    eraseAnswered(ids, *arrivals);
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

    for (const Arrival& arrival : arrivals)
        m_probes.noteArrival(arrival);
    return asApiResult(m_store.write([&](store::Db& db) {
               store::requireLease(db, m_lease);
               admit(db, m_lease.instance, std::move(arrivals));
               for (const qint64 id : doubtful ? doubtful(db) : std::vector<qint64>()) {
                   store::watchRun(db, m_lease.instance, id);
                   m_probes.add(id);
               }
               store::saveSyncPosition(db, m_lease.instance, saved);
           }))
        .map([&] { m_position = std::move(position); });
}

bool Syncer::isCatchingUp() const
{
    return std::ranges::any_of(m_position.walks, isLongWalk);
}

void Syncer::report(store::SyncStatus& status) const
{
    status.syncedAt = m_lookedAt;
    status.completeAt = std::max(status.completeAt, m_completeAt);
    status.done = status.total = 0;
    for (const Walk& walk : m_position.walks) {
        if (isLongWalk(walk)) {
            status.done += walk.top + 1 - walk.below;
            status.total += walk.top - walk.floor;
        }
    }
}

} // namespace belay::engine
