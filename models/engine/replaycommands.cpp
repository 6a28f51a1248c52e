#include "models/engine/replaycommands.h"

#include "models/engine/guards.h"
#include "models/engine/replay/preflight.h"
#include "models/store/executions.h"

namespace belay::engine {
namespace {

using namespace domain;
using store::ReplayStatus;

Result<Preflight> askN8n(store::Store& store, const RunId& id, WorkflowChoice workflow, const std::stop_token& stop)
{
    return store.read([&](store::Db& db) { return store::caseOf(db, id); }).and_then([&](const store::CaseRow& row) {
        return connectionTo(store, row.instanceKey).and_then([&](const n8n::Connection& connection) {
            n8n::Client client(connection, stop);
            return preflight(store, client, row, workflow);
        });
    });
}

/// Whether the stored verdict alone stands in the way. It can be out of date: a retry has ended, or the rules changed.
bool isHeldByStoredVerdict(store::Db& db, const ReplayRequest& request)
{
    const store::CaseRow row = store::caseOf(db, request.id);
    const Verdict verdict = Preflight().verdict(db, row.key);
    return isOffered(row.state, Event::Replay) && !whyNotAccepted(verdict, request.acceptsRisk, {}).isEmpty();
}

/// Of several who decide at once, the slowest can come after the first replay has already failed again.
bool isDecisionUsedUp(store::Db& db, const store::CaseRow& row, qint64 decidedAt)
{
    const std::optional<store::Replay> last = store::latestReplay(db, row.key);
    return last && last->status != ReplayStatus::HeldBack && last->changedAt > decidedAt;
}

Result<qint64> decide(store::Db& db, const ReplayRequest& request, const Preflight& preflight)
{
    const auto age = std::chrono::steady_clock::now() - request.decidedAt;
    const qint64 decidedAt = db.now() - std::chrono::duration_cast<std::chrono::milliseconds>(age).count();
    CaseFile file = request.onBehalfOf.isEmpty() ? CaseFile(db, store::caseOf(db, request.id), Actor::Person)
                                                 : CaseFile(db, store::caseOf(db, request.id), request.onBehalfOf);
    const store::CaseRow& row = file.row();

    if (const QString why = whyNotOffered(db, file, Event::Replay, request.seenVersion); !why.isEmpty())
        return file.refuse("replay", why);
    if (isDecisionUsedUp(db, row, decidedAt))
        return file.refuse("replay", row.id.toString() + " has just been replayed. Look at the result first.");

    const Attempts attempts = store::attemptsOf(db, row.key);
    const Verdict verdict = preflight.verdict(db, row.key);
    if (const QString why = whyNotAccepted(verdict, request.acceptsRisk, request.shownRisks); !why.isEmpty())
        return file.refuse("replay", why);

    // An approver must see all that they approve, so their plan accepts no risk but those known now.
    const bool waits = needsApproval(row.tier);
    const bool isRisky = verdict.safety() == Safety::Risky;
    const store::Replay replay{.caseKey = row.key,
                               .execution = latestFailure(attempts)->run.id,
                               .choice = request.choice,
                               .workflowVersion = preflight.workflowVersion,
                               .acceptsRisk = request.acceptsRisk && (isRisky || !waits),
                               .requestedBy = file.person(),
                               .status = waits ? ReplayStatus::AwaitingApproval : ReplayStatus::Queued};
    const QStringList risks = waits && isRisky ? verdict.reasons() : request.shownRisks;
    const QString reason = request.reason.trimmed();
    if (row.state != CaseState::TakenOver)
        file.apply(Event::TakeOver);
    file.apply(waits ? Event::RequestApproval : Event::Replay,
               isRisky ? reason + " (accepted the risk: " + verdict.reasons().join(' ') + ')' : reason);
    const qint64 key = store::insertReplay(db, replay, {file.redact(reason), file.redact(risks.join('\n'))});
    if (request.onCommit)
        request.onCommit(db, key);
    return key;
}

} // namespace

Result<qint64> requestReplay(store::Store& store, const ReplayRequest& request, const std::stop_token& stop)
{
    if (const Result<> checked = checkReason(request.reason, request.acceptsRisk); !checked)
        return fail(checked.error());

    Result<Preflight> preflight;
    if (request.choice.workflow == WorkflowChoice::Current)
        preflight = askN8n(store, request.id, request.choice.workflow, stop);
    else if (store.read([&](store::Db& db) { return isHeldByStoredVerdict(db, request); }).value_or(false))
        preflight = askN8n(store, request.id, request.choice.workflow, stop).value_or(Preflight());
    if (!preflight)
        return fail(preflight.error());
    return store.write([&](store::Db& db) { return decide(db, request, *preflight); });
}

Result<Plan> previewReplay(store::Store& store, const RunId& id, const ReplayChoice& choice,
                           const std::stop_token& stop)
{
    return askN8n(store, id, choice.workflow, stop).and_then([&](const Preflight& preflight) {
        return store.read(
            [&](store::Db& db) { return Plan{.verdict = preflight.verdict(db, store::caseOf(db, id).key)}; });
    });
}

Result<Editable> editableOf(store::Store&, const RunId&, const ReplayChoice&, const std::stop_token&)
{
    return fail(Error::Code::Failed, "Edits are not available yet.");
}

Result<> openStoppedRun(store::Store&, const RunId&, const std::stop_token&)
{
    return fail(Error::Code::Failed, "Replays from the start are not available yet.");
}

} // namespace belay::engine
