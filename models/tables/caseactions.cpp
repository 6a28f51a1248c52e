#include "models/tables/caseactions.h"

#include "models/domain/language.h"
#include "models/domain/verdict/caseverdict.h"
#include "models/domain/watch/flagged.h"
#include "models/engine/casecommands.h"
#include "models/engine/replaycommands.h"

namespace belay::tables {
namespace {

using domain::Event;
using domain::Safety;
using domain::WorkflowChoice;

/// The stored verdict lacks what the engine finds only in n8n, such as a changed sub-workflow.
bool mayHideRisks(const store::CaseDetail& detail)
{
    const std::optional<store::Replay>& last = detail.latestReplay;
    return last && (last->status == store::ReplayStatus::HeldBack || last->acceptsRisk);
}

bool isWorthALook(const domain::Plan& plan)
{
    return plan.verdict.safety() != Safety::Safe || !plan.failsAgain.isEmpty() ||
           (plan.workflow == WorkflowChoice::Current && !plan.drift.empty());
}

} // namespace

QString whyNotInRole(const Session& session, domain::Role needed)
{
    if (session.role() >= needed)
        return {};
    return CaseActions::tr("This takes the role %1, and you have the role %2.")
        .arg(domain::translated(domain::nameOf(needed)), domain::translated(domain::nameOf(session.role())));
}

CaseActions::CaseActions(Session& session, OpenCase& openCase, QObject* parent)
    : QObject(parent), m_session(session), m_case(openCase)
{
    // The role is known once the database has opened.
    connect(&session, &Session::instancesChanged, this, &CaseActions::changed);
    connect(&openCase, &OpenCase::changed, this, [this] {
        if (m_checkedKey != m_case.key())
            stopChecking();
        emit changed();
    });
}

CaseActions::~CaseActions()
{
    m_checkJob.cancel();
}

bool CaseActions::offers(Event event) const
{
    const store::CaseDetail* detail = m_case.detail();
    if (!detail || !domain::isOffered(detail->row.state, event))
        return false;
    const bool isMine = detail->row.state == domain::CaseState::TakenOver && detail->row.owner == m_session.user();
    switch (event) {
    case Event::TakeOver:
        return !isMine;
    case Event::Release:
        return isMine;
    case Event::Replay:
        return domain::latestFailure(detail->attempts) &&
               !domain::isOnlyFlagged(domain::latestFailure(detail->attempts));
    default:
        return true;
    }
}

QString CaseActions::whyNot(Event event) const
{
    const bool withdraws = event == Event::Reject && isOwnRequest();
    if (event == Event::Approve && isOwnRequest() && m_case.approverCount() > 1)
        return tr("You asked for this replay, so another approver must approve it.");
    return whyNotInRole(m_session, withdraws ? domain::Role::Operator : domain::roleFor(event));
}

QString CaseActions::whyNot(ReplayWay way) const
{
    const store::CaseDetail* detail = m_case.detail();
    if (QString why = whyNot(Event::Replay); !why.isEmpty() || !detail)
        return why;
    const bool goesOn = way == ReplayWay::Plain || way == ReplayWay::Current;
    const bool isBlocked = detail->verdict.safety() == Safety::Blocked && (goesOn || !needsFreshStart());
    return isBlocked ? domain::translated(detail->verdict.reasons().join('\n')) : QString();
}

bool CaseActions::needsFreshStart() const
{
    const store::CaseDetail* detail = m_case.detail();
    const domain::Attempt* latest = detail ? domain::latestFailure(detail->attempts) : nullptr;
    if (!latest || detail->verdict.safety() != Safety::Blocked)
        return false;
    if (latest->isPruned)
        return domain::verdictOfCase(detail->attempts, {}, {.fromStart = true}).safety() != Safety::Blocked;
    // Nothing but the way in which the run itself ended stands in the way.
    return latest->failure->outline.verdict.reasons() == detail->verdict.reasons();
}

const store::Replay* CaseActions::request() const
{
    const store::CaseDetail* detail = m_case.detail();
    const bool waits =
        detail && detail->latestReplay && detail->latestReplay->status == store::ReplayStatus::AwaitingApproval;
    return waits ? &*detail->latestReplay : nullptr;
}

bool CaseActions::isOwnRequest() const
{
    return request() && request()->requestedBy == m_session.user();
}

void CaseActions::begin(Event event)
{
    if (!allows(event))
        return;
    const Decision decision{.row = m_case.detail()->row, .event = event};
    if (domain::needsReason(event))
        emit reasonNeeded(decision);
    else
        carryOut(decision, {});
}

void CaseActions::begin(ReplayWay way)
{
    if (!allows(way))
        return;
    const store::CaseDetail& detail = *m_case.detail();
    const WorkflowChoice workflow = way == ReplayWay::Current ? WorkflowChoice::Current : WorkflowChoice::Original;
    const Decision decision{.row = detail.row, .event = Event::Replay, .workflow = workflow};
    const bool isPlain = way == ReplayWay::Plain || way == ReplayWay::Current;
    const bool isRoutine = detail.verdict.safety() == Safety::Safe && !detail.verdict.find(domain::outcomeTitle);
    if (!isPlain || !isRoutine || domain::needsApproval(detail.row.tier))
        emit planNeeded(detail.row, {workflow, way == ReplayWay::FromStart || needsFreshStart()},
                        way == ReplayWay::Edited);
    else if (way == ReplayWay::Current || mayHideRisks(detail))
        check(decision);
    else
        carryOut(decision, {});
}

void CaseActions::carryOut(const Decision& decision, const QString& reason)
{
    const auto work = [decision, reason](store::Store& store, const std::stop_token& stop) -> Result<> {
        if (decision.event != Event::Replay)
            return engine::act(store, decision.row.id, decision.event, reason, decision.row.version);
        const engine::ReplayRequest request{.id = decision.row.id,
                                            .choice = {decision.workflow},
                                            .decidedAt = decision.at,
                                            .seenVersion = decision.row.version};
        return engine::requestReplay(store, request, stop).map([](qint64) {});
    };
    command(decision.workflow == WorkflowChoice::Current ? Lane::Network : Lane::Command, decision.row, work,
            [this, row = decision.row] { emit succeeded(row); });
}

void CaseActions::stopChecking()
{
    m_checkJob.cancel();
    if (std::exchange(m_checkedKey, 0) != 0)
        emit changed();
}

void CaseActions::addNote(const QString& text)
{
    if (isBusy())
        return;
    const store::CaseRow row = m_case.detail()->row;
    command(
        Lane::Command, row,
        [id = row.id, text](store::Store& store, const std::stop_token&) { return engine::addNote(store, id, text); },
        [this, key = row.key, text] { emit noteAdded(key, text); });
}

void CaseActions::check(const Decision& decision)
{
    m_checkedKey = decision.row.key;
    m_checkJob = m_session.run(
        Lane::Network, this,
        [decision](store::Store& store, const std::stop_token& stop) {
            return engine::previewReplay(store, decision.row.id, {decision.workflow}, stop);
        },
        [this, decision](const Result<domain::Plan>& plan) {
            m_checkedKey = 0;
            if (!plan)
                emit failed(decision.row, plan.error().message);
            else if (plan->verdict.safety() == Safety::Blocked)
                emit failed(decision.row,
                            tr("It cannot be replayed. %1").arg(domain::translated(plan->verdict.reasons().join(' '))));
            else if (isWorthALook(*plan))
                emit planNeeded(decision.row, {decision.workflow}, false);
            else
                carryOut(decision, {});
            emit changed();
        });
    emit changed();
}

void CaseActions::command(Lane lane, const store::CaseRow& row,
                          const std::function<Result<>(store::Store&, const std::stop_token&)>& work,
                          const std::function<void()>& onSuccess)
{
    m_busyKeys.insert(row.key);
    m_session.run(lane, this, work, [this, row, onSuccess](const Result<>& done) {
        m_busyKeys.remove(row.key);
        if (row.key == m_case.key())
            m_case.reload();
        if (done)
            onSuccess();
        else
            emit failed(row, done.error().message);
    });
    emit changed();
}

} // namespace belay::tables
