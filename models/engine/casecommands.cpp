#include "models/engine/casecommands.h"

#include "models/engine/gates/gatefile.h"
#include "models/engine/guards.h"
#include "models/store/approvals.h"
#include "models/store/clockchange.h"
#include "models/store/people.h"

namespace belay::engine {
namespace {

using namespace domain;
using store::ReplayStatus;

/// What a person's `event` does to the replay that has not ended. Returns words to add to their reason.
QString decideReplay(store::Db& db, CaseFile& file, store::Replay replay, Event event)
{
    if (event == Event::Approve) {
        replay.approvedBy = db.user();
        replay.approvedDigest = replay.digest();
        file.advance(replay, ReplayStatus::Queued, "Approved by " + db.user() + '.');
        return replay.requestedBy == db.user() ? " (approved their own request)" : "";
    }
    if (event == Event::Reject)
        file.advance(replay, ReplayStatus::HeldBack, "Rejected by " + db.user() + '.');
    else if (event == Event::ConfirmNotSent)
        file.advance(replay, ReplayStatus::NotSent, db.user() + " confirmed that it was not sent.");
    else if (replay.status == ReplayStatus::Unknown)
        file.advance(replay, ReplayStatus::Abandoned, "The case was closed while its outcome was unknown.");
    else if (replay.status == ReplayStatus::AwaitingApproval || replay.status == ReplayStatus::Queued)
        file.advance(replay, ReplayStatus::HeldBack, "The case was closed before it was sent.");
    return {};
}

/// Why the person may not decide on `approval`; empty if they may.
QString whyNotDecided(store::Db& db, const store::Approval& approval, Event event, const QString& digest,
                      qint64 decidedAt)
{
    const QString name = approval.row.id.toString();
    if (!approval.digest().startsWith(digest))
        return name + " waits for approval of something else, with the digest " + approval.digest().left(12) + '.';
    const qint64 askedAt = approval.gate ? approval.gate->changedAt : approval.replay->requestedAt;
    if (askedAt > decidedAt && !store::isFromBeforeSetBack(db, askedAt))
        return name + " has asked for approval anew since you decided. Look at it first.";
    if (event == Event::Reject)
        return {};
    if (approval.deadline() > 0 && approval.deadline() <= db.now())
        return "The time to approve " + name + " has run out.";
    if (approval.replay && approval.replay->requestedBy == db.user() && store::approverCount(db) > 1)
        return "You asked for this replay, so another approver must approve it.";
    return {};
}

Result<> carryOut(store::Db& db, const RunId& id, Event event, QString why, qint64 seenVersion,
                  const SeenApproval& seen)
{
    const auto age = std::chrono::steady_clock::now() - seen.decidedAt;
    const qint64 decidedAt = db.now() - std::chrono::duration_cast<std::chrono::milliseconds>(age).count();
    CaseFile file(db, store::caseOf(db, id), Actor::Person);
    QString refusal = whyNotOffered(db, file, event, seenVersion);
    const std::optional<store::Approval> approval = store::approvalOf(db, file.row());
    const bool decides = event == Event::Approve || event == Event::Reject;
    if (refusal.isEmpty() && decides)
        refusal = approval ? whyNotDecided(db, *approval, event, seen.digest, decidedAt)
                           : "Nothing of it waits for approval.";
    const auto gate = store::currentGate(db, file.row().key);
    const auto replay = store::liveReplay(db, file.row().key);
    if (refusal.isEmpty() && event == Event::Reopen && replay && !gate)
        refusal = "Its last replay has not ended.";
    if (!refusal.isEmpty())
        return file.refuse(inWords(event), refusal);

    // A replay whose run is at a gate has been sent, and what the person says is about the gate.
    const bool isAboutGate =
        gate && (decides ? approval->gate.has_value() : gate->status == store::GateStatus::Unknown);
    if (replay && !isAboutGate && event != Event::Reopen)
        why += decideReplay(db, file, *replay, event);
    if (gate && (isAboutGate || !decides))
        event = decideGate(db, file, *gate, event);
    if (decides)
        why += QString(" (%1 %2)").arg(isAboutGate ? "gate" : "plan", approval->digest().left(12));
    if (event == Event::TakeOver && !file.row().owner.isEmpty() && file.row().owner != db.user())
        why = (why + " (from " + file.row().owner + ')').trimmed();
    file.apply(event, why);
    // Closed cases do not follow their workflow's tier.
    if (event == Event::Reopen)
        file.followTier();
    askIfGateWaits(db, file);
    return {};
}

} // namespace

Result<> act(store::Store& store, const RunId& id, Event event, const QString& reason, qint64 seenVersion)
{
    Q_ASSERT(event <= Event::Reopen && event != Event::Replay && event != Event::RequestApproval);
    return checkReason(reason, needsReason(event)).and_then([&] {
        return store.write([&](store::Db& db) { return carryOut(db, id, event, reason.trimmed(), seenVersion, {}); });
    });
}

Result<> decideApproval(store::Store& store, const RunId& id, Event event, const QString& reason,
                        const SeenApproval& seen)
{
    Q_ASSERT(event == Event::Approve || event == Event::Reject);
    return checkReason(reason, true).and_then([&] {
        return store.write([&](store::Db& db) { return carryOut(db, id, event, reason.trimmed(), 0, seen); });
    });
}

Result<> addNote(store::Store& store, const RunId& id, const QString& text)
{
    if (text.trimmed().isEmpty())
        return fail(Error::Code::BadInput, "The note is empty.");
    return checkReason(text, true).and_then([&] {
        return store.write(
            [&](store::Db& db) { CaseFile(db, store::caseOf(db, id), Actor::Person).log("note", text.trimmed()); });
    });
}

} // namespace belay::engine
