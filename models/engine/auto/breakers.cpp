#include "models/engine/auto/breakers.h"

#include "models/domain/cases/lostruns.h"
#include "models/domain/durations.h"
#include "models/engine/guards.h"
#include "models/engine/rulecommands.h"
#include "models/engine/workflows/commandparts.h"

#include <limits>

namespace belay::engine {
namespace {

using namespace domain;
using store::BreakerMode;

constexpr qsizetype maxNodeLength = 500;

BreakerState stateOf(const store::Breaker& breaker)
{
    if (breaker.mode == BreakerMode::Auto)
        return breaker.isTripped ? BreakerState::Open : BreakerState::Closed;
    return breaker.isOpen() ? BreakerState::ForcedOpen : BreakerState::ForcedClosed;
}

/// Saves a breaker that was in the state `before`.
void saveChange(store::Db& db, store::Breaker& breaker, BreakerState before, LoggedChange change)
{
    if (const BreakerState after = stateOf(breaker); after != before) {
        breaker.since = db.now();
        change.before = nameOf(before);
        change.after = nameOf(after);
        change.reason = "Node " + breaker.node + ". " + change.reason;
        logChange(db, store::workflow(db, breaker.workflowKey), change);
        if (!breaker.isOpen())
            store::freeHeldCases(db, breaker);
    }
    store::saveBreaker(db, breaker);
}

} // namespace

Names namesOf(BreakerState)
{
    static constexpr const char* names[] = {"open", "forced_open", "forced_closed", "closed"};
    return names;
}

std::vector<BreakerRow> breakers(store::Db& db)
{
    std::vector<store::Breaker> all = store::breakersInPlay(db, 0);
    std::ranges::move(store::breakersClosedSince(db, db.now() - dayMs), std::back_inserter(all));
    std::vector<BreakerRow> rows;
    for (const store::Breaker& breaker : all) {
        const store::WorkflowRow workflow = store::workflow(db, breaker.workflowKey);
        const qint64 waiting = store::casesWaitingAt(db, breaker, std::numeric_limits<int>::max());
        const BreakerState state = stateOf(breaker);
        rows.push_back({.workflow = {workflow.instance, workflow.id},
                        .workflowName = workflow.name.isEmpty() ? workflow.id : workflow.name,
                        .node = breaker.node,
                        .state = state,
                        .since = breaker.since,
                        .waitingCases = waiting,
                        .nextProbeAt = state == BreakerState::Open && waiting > 0 ? breaker.nextProbeAt : 0});
    }
    std::ranges::sort(rows, {}, [](const BreakerRow& row) { return std::tie(row.state, row.workflowName, row.node); });
    return rows;
}

Result<> forceBreaker(store::Store& store, const WorkflowId& workflow, const QString& node, BreakerMode mode,
                      const QString& reason)
{
    if (node.trimmed().isEmpty() || node.size() > maxNodeLength)
        return fail(Error::Code::BadInput, "Give the name of a node, as n8n's editor shows it.");
    const auto force = [&](store::Db& db, const store::WorkflowRow& row) -> Result<> {
        store::Breaker breaker = store::breaker(db, row.key, currentRules(db).redactor.redact(node).text());
        const BreakerState before = stateOf(breaker);
        // Whoever closes it says that the service is back, so the count starts afresh.
        if (mode == BreakerMode::ForcedClosed)
            breaker = {.workflowKey = row.key, .node = breaker.node, .since = breaker.since};
        breaker.mode = mode;
        saveChange(db, breaker, before, {.action = "breaker_set", .reason = reason});
        return {};
    };
    return checkReason(reason, false).and_then([&] {
        return changeEach(store, {workflow}, Role::Operator, "breaker_set", force);
    });
}

BreakerFile::BreakerFile(store::Db& db, qint64 workflowKey, const QString& node)
    : m_db(db), m_breaker(store::breaker(db, workflowKey, node)), m_loggedState(stateOf(m_breaker))
{
}

void BreakerFile::noteFailure(qint64 execution, bool isNewCase, int opensAfter, qint64 probeAfterMs)
{
    if (opensAfter == 0 || m_breaker.mode == BreakerMode::ForcedClosed || domain::isLostRun(execution))
        return;
    const qint64 instance = store::workflow(m_db, m_breaker.workflowKey).instanceKey;
    if (!m_breaker.isTripped && m_breaker.failures > 0 &&
        store::hasSuccessBetween(m_db, instance, m_breaker.workflowKey, m_breaker.lastFailure, execution))
        m_breaker.failures = 0;
    m_breaker.lastFailure = std::max(m_breaker.lastFailure, execution);
    m_breaker.failures += isNewCase ? 1 : 0;
    if (m_breaker.failures >= opensAfter && !std::exchange(m_breaker.isTripped, true))
        m_breaker.nextProbeAt = m_db.now() + probeAfterMs;
    save("breaker_opened", QString("%1 cases in a row have failed there.").arg(m_breaker.failures));
}

void BreakerFile::close(const QString& why)
{
    if (m_breaker.failures == 0)
        return;
    m_breaker = {
        .workflowKey = m_breaker.workflowKey, .node = m_breaker.node, .mode = m_breaker.mode, .since = m_breaker.since};
    save("breaker_closed", why);
}

void BreakerFile::noteFallback(bool hasWorked)
{
    if (!m_breaker.isTripped)
        return;
    if (hasWorked && m_breaker.fallbackFailures > 0)
        store::freeHeldCases(m_db, m_breaker);
    m_breaker.fallbackFailures = hasWorked ? 0 : m_breaker.fallbackFailures + 1;
    store::saveBreaker(m_db, m_breaker);
}

void BreakerFile::probeAt(qint64 time)
{
    m_breaker.nextProbeAt = time;
    store::saveBreaker(m_db, m_breaker);
}

void BreakerFile::noteLiveSuccess()
{
    if (store::casesWaitingAt(m_db, m_breaker, 1) == 0)
        return close("A run of the workflow has succeeded.");
    m_breaker.hasProbedEarly = true;
    probeAt(m_db.now());
}

void BreakerFile::save(const QString& action, const QString& why)
{
    saveChange(m_db, m_breaker, std::exchange(m_loggedState, stateOf(m_breaker)),
               {.action = action, .reason = why, .actor = Actor::Engine});
}

} // namespace belay::engine
