#include "models/engine/guards.h"

#include "models/engine/casecommands.h"
#include "models/engine/rulecommands.h"
#include "models/store/audit.h"
#include "models/store/gates.h"
#include "models/store/people.h"

namespace belay::engine {

using namespace domain;

Result<> checkReason(const QString& reason, bool isNeeded)
{
    if (reason.size() > maxReasonLength)
        return fail(Error::Code::BadInput, QString("The text is longer than %1 characters.").arg(maxReasonLength));
    if (isNeeded && reason.trimmed().isEmpty())
        return fail(Error::Code::BadInput, "Give a reason: it goes into the log.");
    return {};
}

QString whyNotAllowed(store::Db& db, const QString& person, Role role)
{
    const Role held = store::roleOf(db, person);
    return held >= role
               ? QString()
               : QString("This takes the role %1, and %2 has the role %3.").arg(nameOf(role), person, nameOf(held));
}

Result<> requireRole(store::Db& db, Role role, const QString& what)
{
    const QString why = whyNotAllowed(db, db.user(), role);
    if (why.isEmpty())
        return {};
    store::appendAudit(db, {.action = "refused", .reason = currentRules(db).redactor.redact(what + ": " + why)});
    return fail(Error::Code::HeldBack, why);
}

QString whyNotOffered(store::Db& db, const CaseFile& file, Event event, qint64 seenVersion)
{
    const store::CaseRow& row = file.row();
    const QString name = row.id.toString();
    // Whoever asked for an approval may take the request back.
    const auto request = event == Event::Reject ? store::liveReplay(db, row.key) : std::nullopt;
    const bool withdraws =
        request && request->status == store::ReplayStatus::AwaitingApproval && request->requestedBy == file.person();
    if (QString why = whyNotAllowed(db, file.person(), withdraws ? Role::Operator : roleFor(event)); !why.isEmpty())
        return why;
    const std::optional<store::Gate> gate = store::currentGate(db, row.key);
    if (gate && (event == Event::Replay || event == Event::RequestApproval) && isOpen(row.state))
        return "A run of " + name + " is at an approval gate, and a replay would not answer it.";
    if (!isOffered(row.state, event)) {
        if (row.state == CaseState::OutcomeUnknown && gate) {
            return "The approval of " + name +
                   " got no clear reply. Wait until Belay sees its run go on, or confirm that it was not sent.";
        }
        if (row.state == CaseState::OutcomeUnknown) {
            return "The last replay of " + name +
                   " got no clear answer. Wait until Belay finds its run, or confirm that it was not sent.";
        }
        const bool isTried = event == Event::Replay && row.state == CaseState::Replaying;
        return name + (isTried ? " is already " : " is ") + inWords(row.state) + '.';
    }
    if (seenVersion != 0 && seenVersion != row.version)
        return name + " has changed since you looked at it. Look again.";
    const bool isClaimedByAnother = row.claimUntil > db.now() && row.owner != file.person();
    if (isClaimedByAnother && event != Event::TakeOver)
        return row.owner + " is working on " + name + ". Take it over first.";
    return {};
}

QString whyNotAccepted(const Verdict& verdict, bool acceptsRisk, const QStringList& shownRisks)
{
    const QStringList reasons = verdict.reasons();
    switch (verdict.safety()) {
    case Safety::Safe:
        return {};
    case Safety::Blocked:
        return "The replay is blocked. " + reasons.join(' ');
    case Safety::Risky:
        break;
    }
    if (!acceptsRisk)
        return "The replay is risky. " + reasons.join(' ') + " To go on, accept the risk and give a reason.";
    const QString shown = shownRisks.join(' ').simplified();
    for (const QString& reason : reasons) {
        if (!shownRisks.isEmpty() && !shown.contains(reason.simplified()))
            return "There is a risk that was not shown when the replay was asked for. " + reason;
    }
    return {};
}

} // namespace belay::engine
