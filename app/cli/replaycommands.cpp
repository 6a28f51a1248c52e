#include "models/engine/replaycommands.h"

#include "app/cli/cases.h"
#include "app/cli/process.h"
#include "models/engine/casecommands.h"
#include "models/engine/oneshot.h"
#include "models/store/casedetail.h"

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

Status await(Call& call, const CaseRow& row, qint64 replayKey, const std::stop_token& stop)
{
    const store::Replay replay = must(engine::awaitReplay(call.store(), replayKey, stop));
    const QString outcome = replay.outcome.isEmpty() ? "" : ": " + replay.outcome;
    printNotice(row.id.toString() + ": replay " + domain::nameOf(replay.status).replace('_', ' ') + outcome);
    return statusOf(replay.status);
}

/// After an interruption, the cases not yet begun are left as they are.
Status forEachUntilInterrupted(Call& call, const std::function<Status(const CaseRow&, const std::stop_token&)>& act)
{
    const Interruption interruption;
    return forEachCase(call, [&](const CaseRow& row) {
        if (interruption.token().stop_requested())
            quit(Error::Code::Failed, "Interrupted before its turn.");
        return act(row, interruption.token());
    });
}

Status replayCase(Call& call, const CaseRow& row, const engine::ReplayRequest& request, const std::stop_token& stop)
{
    const domain::Verdict verdict = call.read([&](Db& db) { return store::caseDetail(db, row.key).verdict; });
    printNotice(row.id.toString() + ": a replay is " + describe(verdict));

    const Result<qint64> requested = engine::requestReplay(call.store(), request, stop);
    if (requested || requested.error().code != Error::Code::HeldBack)
        return await(call, row, must(requested), stop);

    report(requested.error());
    // The process that queued it may have died, and its work is then this one's to finish.
    const auto live = call.read([&](Db& db) { return store::liveReplay(db, row.key); });
    using enum ReplayStatus;
    if (live && (live->status == Queued || live->status == Sent || live->status == Running))
        await(call, row, live->key, stop);
    else if (verdict.safety() == domain::Safety::Risky && !request.acceptsRisk && !live)
        printNotice("To accept the risk, add --accept-risk --reason TEXT.");
    return Status::HeldBack;
}

Status replay(Call& call)
{
    engine::ReplayRequest request{
        .choice = {call.choice<domain::WorkflowChoice>("--workflow").value_or(domain::WorkflowChoice::Original)},
        .acceptsRisk = call.has("--accept-risk"),
        .reason = call.text("--reason"),
        // Commands that were started together are one decision, however late one of them gets to run.
        .decidedAt = processStart()};
    return forEachUntilInterrupted(call, [&](const CaseRow& row, const std::stop_token& stop) {
        request.id = row.id;
        return replayCase(call, row, request, stop);
    });
}

Status approve(Call& call)
{
    return forEachUntilInterrupted(call, [&](const CaseRow& row, const std::stop_token& stop) {
        must(engine::act(call.store(), row.id, domain::Event::Approve, call.text("--reason")));
        const auto approved = call.read([&](Db& db) { return store::latestReplay(db, row.key); });
        return approved ? await(call, row, approved->key, stop) : Status::Done;
    });
}

} // namespace

Commands replayCommands()
{
    return {{"replay",
             "Run a case again from its failed node, once, and wait for the outcome",
             {manyCases(),
              {"--workflow", "WHICH", "original (the default), or current: as the editor holds it now"},
              {"--accept-risk", "", "Replay although it may repeat a write; needs --reason"},
              reasonOption()},
             replay},
            {"approve",
             "Approve a replay that waits for it, and wait for the outcome",
             {manyCases(), reasonOption(Parameter::Count::Required)},
             approve}};
}

} // namespace belay::cli
