#include "models/engine/auto/scheduler.h"

#include "models/engine/auto/schedulefile.h"
#include "models/engine/holder.h"
#include "models/engine/pace.h"
#include "models/store/policies.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>

namespace belay::engine {
namespace {

using namespace std::chrono_literals;
using store::Schedule;

constexpr qsizetype maxInFlight = 8;
constexpr qsizetype maxInFlightToService = 4;
/// A run that takes longer is most likely past the node that failed, and no longer keeps others back.
constexpr qint64 inFlightMs = 120'000;
/// Between any two retries, whatever their services, so that what is overdue does not go at once.
constexpr qint64 spacingMs = 100;
constexpr qint64 reviewIntervalMs = 500;

/// One write transaction's work: the same step for a few cases.
struct Chore {
    std::vector<qint64> cases;
    std::function<void(ScheduleFile&)> step;
};

void perform(store::Db& db, const Chore& chore)
{
    // Others wait to write.
    const QDeadlineTimer patience(50ms);
    for (const qint64 key : chore.cases) {
        if (const std::vector<store::CaseRow> rows = store::caseRows(db, {&key, 1}); rows.empty()) {
            store::removeSchedule(db, key);
        } else {
            ScheduleFile file(db, rows.front());
            chore.step(file);
        }
        if (patience.hasExpired())
            return;
    }
}

/// What comes before anything is sent, in this order, so that a breaker knows of every failure.
Chore newsIn(store::Db& db, qint64 instance)
{
    if (auto cases = store::landedCases(db, instance); !cases.empty())
        return {std::move(cases), &ScheduleFile::land};
    if (auto cases = store::unseenCases(db, instance); !cases.empty())
        return {std::move(cases), &ScheduleFile::admit};
    if (auto cases = store::undecidedCases(db, instance); !cases.empty() && store::pausedBy(db).isEmpty())
        return {std::move(cases), &ScheduleFile::decide};
    return {};
}

class Scheduler {
public:
    Scheduler(store::Store& store, const store::Lease& lease) : m_store(store), m_lease(lease) {}

    /// Returns whether there was anything to do.
    Result<bool> turn()
    {
        const Result<bool> hasWork = m_store.read([&](store::Db& db) { return choreIn(db).step != nullptr; });
        if (!hasWork.value_or(false))
            return hasWork;
        // A replay that is queued here is not sent before a commit that waits for the disk.
        return m_store.writeLightly([&](store::Db& db) {
            store::requireLease(db, m_lease);
            perform(db, choreIn(db));
            return true;
        });
    }

    bool takeHasQueued() { return std::exchange(m_hasQueued, false); }

private:
    Chore choreIn(store::Db& db)
    {
        const qint64 instance = m_lease.instance;
        if (Chore chore = newsIn(db, instance); chore.step || !store::pausedBy(db).isEmpty())
            return chore;
        if (auto cases = outdatedCases(db); !cases.empty())
            return {std::move(cases), &ScheduleFile::decide};

        const std::vector<Schedule> inFlight = store::schedulesInFlight(db, instance, db.now() - inFlightMs);
        for (const store::Breaker& breaker : store::breakersInPlay(db, instance)) {
            if (Chore chore = breaker.isOpen() ? choreAt(db, breaker, inFlight) : Chore(); chore.step)
                return chore;
        }
        return nextRelease(db, inFlight);
    }

    /// Each is checked again when it is due. This hands a case to a person without that wait.
    std::vector<qint64> outdatedCases(store::Db& db)
    {
        const qint64 revision = store::revision(db);
        if (revision == m_reviewedRevision || !m_nextReview.hasExpired())
            return {};
        QElapsedTimer took;
        took.start();
        std::vector<qint64> cases = store::outdatedCases(db, m_lease.instance, store::currentPolicy(db).number);
        if (cases.empty()) {
            m_reviewedRevision = revision;
            m_nextReview.setRemainingTime(std::max(reviewIntervalMs, 20 * took.elapsed()));
        }
        return cases;
    }

    Chore choreAt(store::Db& db, const store::Breaker& breaker, const std::vector<Schedule>& inFlight)
    {
        if (auto passed = store::casesWaitingPast(db, breaker.workflowKey, breaker.node, breaker.since);
            breaker.isTripped && !passed.empty())
            return {std::move(passed), &ScheduleFile::notePassed};
        const bool isProbing = std::ranges::any_of(inFlight, [&](const Schedule& each) {
            return each.workflowKey == breaker.workflowKey && each.node == breaker.node &&
                   (each.isProbe || each.step != store::Step::Fallback);
        });
        const bool isAuto = breaker.mode == store::BreakerMode::Auto;
        std::vector<qint64> due = store::casesDueAt(db, breaker, holdsFallbacks(breaker));
        if (isAuto && !isProbing && breaker.nextProbeAt <= db.now()) {
            const qint64 held = store::nextProbeOf(db, breaker);
            const auto probe = store::schedule(db, held != 0 || due.empty() ? held : due.front());
            if (probe && store::serviceTurn(db, probe->service).isFreeAt(db.now()) && hasRoom(*probe, inFlight))
                return release(probe->caseKey, true);
        }
        if (!due.empty())
            return {std::move(due), &ScheduleFile::hold};
        return {};
    }

    bool hasRoom(const Schedule& schedule, const std::vector<Schedule>& inFlight) const
    {
        return m_nextRelease.hasExpired() && std::ssize(inFlight) < maxInFlight &&
               std::ranges::count(inFlight, schedule.service, &Schedule::service) < maxInFlightToService;
    }

    Chore nextRelease(store::Db& db, const std::vector<Schedule>& inFlight)
    {
        for (const qint64 key : store::dueCases(db, m_lease.instance)) {
            if (hasRoom(store::schedule(db, key).value_or(Schedule()), inFlight))
                return release(key, false);
        }
        return {};
    }

    Chore release(qint64 caseKey, bool isProbe)
    {
        return {{caseKey}, [this, isProbe](ScheduleFile& file) {
                    if (file.release(isProbe)) {
                        m_hasQueued = true;
                        m_nextRelease.setRemainingTime(spacingMs, Qt::PreciseTimer);
                    }
                }};
    }

    store::Store& m_store;
    store::Lease m_lease;
    bool m_hasQueued = false;
    qint64 m_reviewedRevision = -1;
    QDeadlineTimer m_nextReview;
    QDeadlineTimer m_nextRelease;
};

/// The open breakers for which live traffic has succeeded since their last failure.
std::vector<store::Breaker> breakersWithLiveSuccess(store::Db& db, qint64 instance)
{
    std::vector<store::Breaker> breakers = store::breakersInPlay(db, instance);
    std::erase_if(breakers, [&](const store::Breaker& breaker) {
        return !breaker.isTripped || (breaker.hasProbedEarly && store::casesWaitingAt(db, breaker, 1) > 0) ||
               !store::hasSuccessBetween(db, instance, breaker.workflowKey, breaker.lastFailure,
                                         store::newestExecution(db, instance) + 1);
    });
    return breakers;
}

void noteLiveSuccesses(store::Store& store, const store::Lease& lease)
{
    if (!store.read([&](store::Db& db) { return !breakersWithLiveSuccess(db, lease.instance).empty(); })
             .value_or(false))
        return;
    store.writeLightly([&](store::Db& db) {
        store::requireLease(db, lease);
        // The failure that they follow may not have been counted yet.
        if (!store::unseenCases(db, lease.instance).empty())
            return;
        for (const store::Breaker& breaker : breakersWithLiveSuccess(db, lease.instance))
            BreakerFile(db, breaker.workflowKey, breaker.node).noteLiveSuccess();
    });
}

} // namespace

void runScheduler(const QString& location, const store::Lease& lease, Alarm& queued, const std::stop_token& stop)
{
    auto store = store::Store::open(location);
    for (; !store && !stop.stop_requested(); store = store::Store::open(location))
        Alarm().sleep(1s, stop);
    if (!store)
        return;
    (*store)->writeLightly([&](store::Db& db) {
        store::requireLease(db, lease);
        store::saveStanding(db, lease.instance);
    });
    Scheduler scheduler(**store, lease);
    Pace pace(location, 50ms);
    for (QDeadlineTimer nextLook; !stop.stop_requested();) {
        const Result<bool> hasWorked = scheduler.turn();
        if (scheduler.takeHasQueued())
            queued.ring();
        if (nextLook.hasExpired()) {
            noteLiveSuccesses(**store, lease);
            nextLook.setRemainingTime(1s);
        }
        const std::chrono::milliseconds rest = pace.rest(hasWorked.value_or(false));
        Alarm().sleep(!hasWorked ? 1000ms : *hasWorked ? 5ms : rest, stop);
    }
}

void decideArrivals(store::Db& db, qint64 instance)
{
    if (!store::isStandingHolder(db, instance, ownHolderName()))
        return;
    // One round for each kind of news.
    for (int round = 0; round < 3; ++round)
        perform(db, newsIn(db, instance));
}

} // namespace belay::engine
