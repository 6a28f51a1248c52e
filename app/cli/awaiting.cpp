#include "app/cli/awaiting.h"

#include "app/cli/process.h"
#include "models/engine/oneshot.h"

namespace belay::cli {
namespace {

using store::CaseRow;
using store::Db;
using store::ReplayStatus;

Status statusOf(ReplayStatus status)
{
    using enum ReplayStatus;
    if (status == Succeeded)
        return Status::Done;
    return status == HeldBack || status == AwaitingApproval || status == Running ? Status::HeldBack : Status::Failed;
}

} // namespace

Status await(Call& call, const CaseRow& row, qint64 replayKey, const std::stop_token& stop)
{
    const store::Replay replay = must(engine::awaitReplay(call.store(), replayKey, stop));
    const QString outcome = replay.outcome.isEmpty() ? "" : ": " + replay.outcome;
    printNotice(row.id.toString() + ": replay " + domain::nameOf(replay.status).replace('_', ' ') + outcome);
    const store::AuditFilter filter{.caseNames = {row.id.toString()}, .since = replay.requestedAt};
    for (const store::AuditEntry& entry :
         call.read([&](Db& db) { return store::auditEntries(db, filter, store::AuditOrder::OldestFirst, 0, 100); })) {
        if (entry.action == "draft_kept" || entry.action == "other_version_ran")
            printNotice(row.id.toString() + ": " + entry.reason);
    }
    return statusOf(replay.status);
}

Status forEachUntilInterrupted(Call& call, const std::function<Status(const CaseRow&, const std::stop_token&)>& act)
{
    const Interruption interruption;
    return forEachCase(call, [&](const CaseRow& row) {
        if (interruption.token().stop_requested())
            quit(Error::Code::Failed, "Interrupted before its turn.");
        return act(row, interruption.token());
    });
}

} // namespace belay::cli
