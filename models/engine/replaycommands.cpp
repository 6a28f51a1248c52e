#include "models/engine/replaycommands.h"

#include "models/domain/edit/editor.h"
#include "models/engine/access.h"
#include "models/engine/guards.h"
#include "models/engine/replay/preflight.h"
#include "models/engine/replay/preparation.h"
#include "models/engine/rulecommands.h"
#include "models/store/casedetail.h"
#include "models/store/clockchange.h"

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;
using store::ReplayStatus;

constexpr qint64 approvalWaitMs = 24 * 3'600'000;

/// Calls `use(findings, client)`.
template <typename Use>
auto askN8n(store::Store& store, const RunId& id, bool fromStart, const std::stop_token& stop, Use use)
{
    return store.read([&](store::Db& db) { return store::caseOf(db, id); }).and_then([&](const store::CaseRow& row) {
        return readerConnection(store, row.instanceKey).and_then([&](const n8n::Connection& connection) {
            n8n::Client client(connection, stop);
            return preflight(store, client, row, fromStart).and_then([&](const Findings& findings) {
                return use(findings, client);
            });
        });
    });
}

Result<Preparation> prepareWithN8n(store::Store& store, const RunId& id, const ReplayChoice& choice,
                                   const std::stop_token& stop)
{
    return checkEdit(choice.edit).and_then([&] {
        return askN8n(store, id, choice.fromStart, stop,
                      [&](const Findings& findings, n8n::Client& client) { return prepare(findings, choice, client); });
    });
}

CaseFile fileFor(store::Db& db, const ReplayRequest& request)
{
    store::CaseRow row = store::caseOf(db, request.id);
    return request.onBehalfOf.isEmpty() ? CaseFile(db, std::move(row), Actor::Person)
                                        : CaseFile(db, std::move(row), request.onBehalfOf);
}

/// The request for approval that stands in the way of a new one.
std::optional<store::Replay> waitingRequest(store::Db& db, const store::CaseRow& row)
{
    const std::optional<store::Replay> live = store::liveReplay(db, row.key);
    return live && live->status == ReplayStatus::AwaitingApproval ? live : std::nullopt;
}

enum class NeedOfN8n { None, IfItAnswers, Always };

NeedOfN8n needOfN8n(store::Db& db, const ReplayRequest& request)
{
    const CaseFile file = fileFor(db, request);
    const store::CaseRow& row = file.row();
    if (!whyNotOffered(db, file, waitingRequest(db, row) ? Event::Reject : Event::Replay, request.seenVersion)
             .isEmpty())
        return NeedOfN8n::None;
    if (request.choice != ReplayChoice() || needsApproval(row.tier))
        return NeedOfN8n::Always;
    // The stored verdict can be out of date: a retry has ended, or the rules changed.
    const Verdict stored = store::caseVerdict(db, row, store::attemptsOf(db, row.key));
    return whyNotAccepted(stored, request.acceptsRisk, {}).isEmpty() ? NeedOfN8n::None : NeedOfN8n::IfItAnswers;
}

/// Of several who decide at once, the slowest can come after the first replay has already failed again.
bool isDecisionUsedUp(store::Db& db, const store::CaseRow& row, const ReplayRequest& request)
{
    const auto age = std::chrono::steady_clock::now() - request.decidedAt;
    const qint64 decidedAt = db.now() - std::chrono::duration_cast<std::chrono::milliseconds>(age).count();
    const std::optional<store::Replay> last = store::latestReplay(db, row.key);
    return last && last->status != ReplayStatus::HeldBack && last->changedAt > decidedAt &&
           !store::isFromBeforeSetBack(db, last->changedAt);
}

QString wordsForLog(const QString& reason, const Plan& plan)
{
    constexpr size_t mostChanges = 50;
    QStringList edits;
    for (const Change& change : std::span(plan.edits).first(std::min(plan.edits.size(), mostChanges)))
        edits << describe(change);
    if (plan.edits.size() > mostChanges)
        edits << QString("and %1 more").arg(plan.edits.size() - mostChanges);
    QString words = reason + (plan.fromStart ? " (from the start)" : "");
    if (!edits.isEmpty())
        words += " (edited: " + edits.join("; ") + ')';
    if (plan.verdict.safety() == Safety::Risky)
        words += " (accepted the risk: " + plan.verdict.reasons().join(' ') + ')';
    return words.trimmed();
}

Result<qint64> decide(store::Db& db, const ReplayRequest& request, const std::optional<Preparation>& prepared)
{
    CaseFile file = fileFor(db, request);
    const store::CaseRow& row = file.row();
    const bool waits = needsApproval(row.tier);

    // Whoever could take a request back may also put another plan in its place.
    std::optional<store::Replay> replaced = waitingRequest(db, row);
    if (replaced &&
        (!prepared || (replaced->choice == request.choice && replaced->workflowVersion == prepared->workflowVersion)))
        replaced.reset();
    if (const QString why = whyNotOffered(db, file, replaced ? Event::Reject : Event::Replay, request.seenVersion);
        !why.isEmpty())
        return file.refuse("replay", why);
    if (isDecisionUsedUp(db, row, request))
        return file.refuse("replay", row.id.toString() + " has just been replayed. Look at the result first.");

    const Attempts attempts = store::attemptsOf(db, row.key);
    const Plan plan = prepared ? prepared->planFor(db, row) : Plan{.verdict = store::caseVerdict(db, row, attempts)};
    if (const QString why = whyNotAccepted(plan.verdict, request.acceptsRisk, request.shownRisks); !why.isEmpty())
        return file.refuse("replay", why);
    const qint64 execution = latestFailure(attempts)->run.id;
    if (prepared ? plan.execution != execution : waits || request.choice != ReplayChoice())
        return file.refuse("replay", row.id.toString() + " has changed in the meantime. Look again.");

    // An approver must see all that they approve, so their plan accepts no risk but those known now.
    const bool isRisky = plan.verdict.safety() == Safety::Risky;
    const bool dependsOnWorkflow = waits || request.choice.workflow == WorkflowChoice::Current;
    const store::Replay replay{.caseKey = row.key,
                               .execution = execution,
                               .choice = request.choice,
                               .workflowVersion = dependsOnWorkflow ? prepared->workflowVersion : QString(),
                               .acceptsRisk = request.acceptsRisk && (isRisky || !waits),
                               .requestedBy = file.person(),
                               .status = waits ? ReplayStatus::AwaitingApproval : ReplayStatus::Queued};
    const QStringList risks = waits && isRisky ? plan.verdict.reasons() : request.shownRisks;
    const QString reason = request.reason.trimmed();
    if (replaced)
        file.advance(*replaced, ReplayStatus::HeldBack, Event::ApprovalVoided, "Another plan has taken its place.");
    if (row.state != CaseState::TakenOver)
        file.apply(Event::TakeOver);
    file.apply(waits ? Event::RequestApproval : Event::Replay, wordsForLog(reason, plan),
               waits ? db.now() + approvalWaitMs : 0);
    const Redacted planText =
        prepared ? Redaction(currentRules(db).redactor).redact(toJson(plan)).derive(jsonText) : Redacted();
    const qint64 key = store::insertReplay(db, replay, {file.redact(reason), file.redact(risks.join('\n')), planText});
    if (request.onCommit)
        request.onCommit(db, key);
    return key;
}

} // namespace

Result<qint64> requestReplay(store::Store& store, const ReplayRequest& request, const std::stop_token& stop)
{
    const Result<NeedOfN8n> need = checkReason(request.reason, request.acceptsRisk).and_then([&] {
        return store.read([&](store::Db& db) { return needOfN8n(db, request); });
    });
    if (!need)
        return fail(need.error());
    std::optional<Preparation> prepared;
    if (*need != NeedOfN8n::None) {
        Result<Preparation> asked = prepareWithN8n(store, request.id, request.choice, stop);
        if (asked) {
            prepared = std::move(*asked);
        } else if (*need == NeedOfN8n::Always) {
            if (asked.error().code == Error::Code::BadInput)
                store.write([&](store::Db& db) { fileFor(db, request).refuse("replay", asked.error().message); });
            return fail(asked.error());
        }
    }
    return store.write([&](store::Db& db) { return decide(db, request, prepared); });
}

Result<Plan> previewReplay(store::Store& store, const RunId& id, const ReplayChoice& choice,
                           const std::stop_token& stop)
{
    return prepareWithN8n(store, id, choice, stop).and_then([&](const Preparation& prepared) {
        return store.read([&](store::Db& db) { return prepared.planFor(db, store::caseOf(db, id)); });
    });
}

Result<Editable> editableOf(store::Store& store, const RunId& id, const ReplayChoice& choice,
                            const std::stop_token& stop)
{
    return askN8n(store, id, choice.fromStart, stop, [&](const Findings& findings, n8n::Client&) -> Result<Editable> {
        const Workflow* workflow = workflowToRun(findings, choice.workflow);
        if (!findings.execution || !workflow)
            return Editable{.whyNoInput = "n8n no longer has the run, or Belay cannot read its workflow."};
        Editor editor(*findings.execution, *workflow, choice.fromStart, findings.rules.redactor);
        Editable editable{.whyNoInput = findings.rules.redactor.redact(editor.whyNoInput()).text()};
        for (const QString& node :
             editable.whyNoInput.isEmpty() ? QStringList{QString()} + editor.nodes() : editor.nodes())
            editable.parts.push_back({node, std::make_shared<const Json>(editor.shown(node).value())});
        return editable;
    });
}

} // namespace belay::engine
