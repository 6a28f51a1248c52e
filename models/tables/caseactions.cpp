#include "models/tables/caseactions.h"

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

} // namespace

CaseActions::CaseActions(Session& session, OpenCase& openCase, QObject* parent)
    : QObject(parent), m_session(session), m_case(openCase)
{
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
    if (event == Event::TakeOver)
        return !isMine;
    return event != Event::Release || isMine;
}

bool CaseActions::allows(Event event) const
{
    return offers(event) && !isBusy() &&
           (event != Event::Replay || m_case.detail()->verdict.safety() != Safety::Blocked);
}

void CaseActions::begin(Event event, WorkflowChoice workflow)
{
    if (!allows(event))
        return;

    const store::CaseDetail& detail = *m_case.detail();
    const Decision decision{.row = detail.row, .event = event, .workflow = workflow};
    if (event == Event::Replay && (workflow == WorkflowChoice::Current || mayHideRisks(detail)))
        check(decision);
    else if (event == Event::Replay)
        judge(decision, detail.verdict);
    else if (domain::needsReason(event))
        emit reasonNeeded(decision);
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
                                            .acceptsRisk = !decision.risks.isEmpty(),
                                            .shownRisks = decision.risks,
                                            .reason = reason,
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
            return engine::previewReplay(store, decision.row.id, {decision.workflow}, stop)
                .map([](const domain::Plan& plan) { return plan.verdict; });
        },
        [this, decision](const Result<domain::Verdict>& verdict) {
            m_checkedKey = 0;
            if (verdict)
                judge(decision, *verdict);
            else
                emit failed(decision.row, verdict.error().message);
            emit changed();
        });
    emit changed();
}

void CaseActions::judge(Decision decision, const domain::Verdict& verdict)
{
    switch (verdict.safety()) {
    case Safety::Safe:
        carryOut(decision, {});
        break;
    case Safety::Risky:
        decision.risks = verdict.reasons();
        emit reasonNeeded(decision);
        break;
    case Safety::Blocked:
        emit failed(decision.row, tr("It cannot be replayed. %1").arg(verdict.reasons().join(' ')));
        break;
    }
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
