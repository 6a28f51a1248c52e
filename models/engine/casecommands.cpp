#include "models/engine/casecommands.h"

#include "models/engine/guards.h"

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

} // namespace

Result<> act(store::Store& store, const RunId& id, Event event, const QString& reason, qint64 seenVersion)
{
    Q_ASSERT(event <= Event::Reopen && event != Event::Replay && event != Event::RequestApproval);
    if (Result<> checked = checkReason(reason, needsReason(event)); !checked)
        return checked;
    return store.write([&](store::Db& db) -> Result<> {
        CaseFile file(db, store::caseOf(db, id), Actor::Person);
        if (const QString why = whyNotOffered(db, file, event, seenVersion); !why.isEmpty())
            return file.refuse(inWords(event), why);

        QString why = reason.trimmed();
        if (const auto replay = store::liveReplay(db, file.row().key)) {
            if (event == Event::Reopen)
                return file.refuse(inWords(event), "Its last replay has not ended.");
            why += decideReplay(db, file, *replay, event);
        }
        if (event == Event::TakeOver && !file.row().owner.isEmpty() && file.row().owner != db.user())
            why = (why + " (from " + file.row().owner + ')').trimmed();
        file.apply(event, why);
        // Closed cases do not follow their workflow's tier.
        if (event == Event::Reopen)
            file.followTier();
        return {};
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
