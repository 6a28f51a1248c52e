#include "models/engine/replay/sender.h"

#include "models/engine/access.h"
#include "models/engine/alarm.h"
#include "models/engine/auto/casepolicy.h"
#include "models/engine/guards.h"
#include "models/engine/replay/approvedplan.h"
#include "models/engine/replay/draftturn.h"
#include "models/engine/replay/preflight.h"
#include "models/engine/replay/preparation.h"
#include "models/engine/replay/settlement.h"
#include "models/engine/replay/tracekeeper.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/fetcher.h"
#include "models/n8n/reader.h"
#include "models/n8n/replay/draftnote.h"
#include "models/n8n/runversion.h"
#include "models/store/workflows.h"

#include <nlohmann/json.hpp>

#include <future>

namespace belay::engine {
namespace {

using namespace domain;
using namespace std::chrono_literals;
using store::ReplayStatus;
using Answer = n8n::WriteAnswer;
using Clock = std::chrono::steady_clock;

/// A decision that no engine took up in this time may no longer be what its author wants.
constexpr qint64 maxQueuedMs = 10 * 60'000;

QString whyNotSent(store::Db& db, const store::CaseRow& row, const store::Replay& replay, const Preparation& prepared)
{
    const Attempts attempts = store::attemptsOf(db, row.key);
    if (const Attempt* latest = latestFailure(attempts); latest && latest->run.id != replay.execution)
        return QString("It was retried in n8n in the meantime, as execution %1. Look at that first.")
            .arg(latest->run.id);
    if (db.now() - replay.changedAt > maxQueuedMs)
        return "No engine took it up within 10 minutes.";
    // A case that was closed meanwhile has not followed its workflow's tier.
    const bool isInL1 = needsApproval(row.tier) || needsApproval(store::strictestTier(db, row));
    if (isInL1 && replay.approvedDigest != replay.digest())
        return "The case is in L1, and this plan has not been approved.";
    if ((isInL1 || !replay.workflowVersion.isEmpty()) && prepared.workflowVersion != replay.workflowVersion)
        return "The workflow has been changed since the replay was asked for.";
    // Unpublishing is how a person stops a workflow, and n8n would retry it all the same.
    if (const WorkflowStatus status = store::workflow(db, row.workflowKey).status;
        isAutomatic(replay) && status != WorkflowStatus::Published && status != WorkflowStatus::Unknown)
        return "The workflow is " + nameOf(status) + '.';
    const Plan plan = prepared.planFor(db, row);
    const QString why = whyNotAccepted(plan.verdict, replay.acceptsRisk, replay.shownRisks);
    return why.isEmpty() && isInL1 ? whyNotAsApproved(db, plan, replay.plan) : why;
}

class Sender {
public:
    Sender(store::Store& store, const store::Lease& lease, qint64 key, std::stop_token stop)
        : m_store(store), m_lease(lease), m_key(key), m_stop(std::move(stop))
    {
    }

    Result<> run()
    {
        const Result<> loaded = m_store.read([&](store::Db& db) {
            m_replay = store::replay(db, m_key);
            m_row = store::caseRow(db, m_replay.caseKey);
        });
        if (!loaded || m_replay.status != ReplayStatus::Queued)
            return loaded;
        const auto connection = holderConnection(m_store, m_lease);
        if (!connection)
            return giveUp(connection.error());
        m_connection = *connection;
        m_client.emplace(m_connection, m_stop);

        const ReplayChoice& choice = m_replay.choice;
        // The failed items of a run that succeeded go by a copy.
        if (choice != ReplayChoice() || m_row.errorClass == ErrorClass::SilentFailure) {
            Result<DraftTurn> turn = takeDraftTurn(m_store, m_lease, m_row.workflowKey, m_stop);
            if (!turn)
                return giveUp(turn.error());
            m_turn = std::move(*turn);
        }
        const Result<Findings> findings = preflight(m_store, *m_client, m_row, choice.fromStart);
        Result<Preparation> prepared =
            findings.and_then([&](const Findings& found) { return prepare(found, choice, *m_client); });
        if (!prepared)
            return giveUp(prepared.error());
        m_prepared = std::move(*prepared);
        m_runWorkflowId = findings->execution ? findings->execution->summary.workflowId : m_row.workflowId;

        if (m_prepared.route == Route::Retry && choice.workflow == WorkflowChoice::Original) {
            m_turn.reset();
            return sendIfStillAllowed([&] { return recordRetry(m_client->retry(m_replay.execution, false)); });
        }
        // Nothing is written to n8n for a replay that would be held back anyway.
        if (const Result<bool> isAllowed = checkGuards(false); !isAllowed.value_or(false))
            return isAllowed.map([](bool) {});
        m_keeper.emplace(m_store, m_connection, m_lease);
        Result<> sent = m_prepared.route == Route::Copy ? runCopy() : runDraft(*findings->current->body);
        endTurn();
        return sent;
    }

private:
    /// Runs `change(db, file, replay)` if the replay still has that status: a person or the sync may have been first.
    template <typename Change>
    Result<> whileStatusIs(ReplayStatus status, Change change)
    {
        return m_store.write([&](store::Db& db) {
            const store::Replay replay = store::replay(db, m_key);
            if (replay.status != status)
                return;
            CaseFile file(db, store::caseRow(db, replay.caseKey), Actor::Engine);
            change(db, file, replay);
        });
    }

    Result<> giveUp(const Error& error, ReplayStatus status = ReplayStatus::Queued)
    {
        endTurn();
        const bool isGuard = error.code == Error::Code::BadInput;
        const auto end = [&](store::Db& db, CaseFile& file, const store::Replay& replay) {
            // One that is still queued is the new holder's to send.
            if (status == ReplayStatus::Queued)
                store::requireLease(db, m_lease);
            file.advance(replay, isGuard ? ReplayStatus::HeldBack : ReplayStatus::NotSent, Event::ReplayNotSent,
                         nothingReplayed + error.message);
        };
        // A new holder has had to call it unknown, and only this sender knows better.
        return whileStatusIs(status, end).and_then([&] {
            return status == ReplayStatus::Sent ? whileStatusIs(ReplayStatus::Unknown, end) : Result<>();
        });
    }

    /// What cannot be tidied up now stays in the journal, for an errand.
    void endTurn()
    {
        if (m_turn && m_keeper)
            m_keeper->tidyUp(m_row.workflowKey);
        m_turn.reset();
    }

    /// Holds the replay back, or else returns true and, if it `commits`, has committed the intent to send.
    Result<bool> checkGuards(bool commits)
    {
        bool isAllowed = false;
        const auto decide = [&](store::Db& db, CaseFile& file, store::Replay replay) {
            store::requireLease(db, m_lease);
            // The policy takes such a case up again, and decides on it as things stand.
            if (const QString why = isAutomatic(replay) ? whyNotSentByPolicy(db, file.row(), replay) : QString();
                !why.isEmpty())
                return file.advance(replay, ReplayStatus::NotSent, Event::ReplayNotSent, why);
            // The plan was worked out from the row as it was read at first.
            const QString why = replay.digest() != m_replay.digest() ? "The plan has changed."
                                                                     : whyNotSent(db, file.row(), replay, m_prepared);
            if (!why.isEmpty())
                return file.advance(replay, ReplayStatus::HeldBack, Event::ReplayNotSent, why);
            isAllowed = true;
            if (!commits)
                return;
            replay.epoch = m_lease.epoch;
            m_replay.highestKnown = replay.highestKnown = store::attemptsOf(db, replay.caseKey).back().run.id;
            file.advance(replay, ReplayStatus::Sent, "Sent to n8n.");
            file.log("replay_sent", m_prepared.plan.headline());
            m_committedAt = std::chrono::system_clock::now();
        };
        return whileStatusIs(ReplayStatus::Queued, decide).map([&] { return isAllowed; });
    }

    Result<> sendIfStillAllowed(const std::function<Result<>()>& send)
    {
        if (const Result<bool> isCommitted = checkGuards(true); !isCommitted.value_or(false))
            return isCommitted.map([](bool) {});
        // After a pause here the guards are out of date. One that costs the lease is also caught by `mayWrite`.
        if (std::chrono::system_clock::now() - m_committedAt > 4s)
            return giveUp({.message = "Belay was held up just before sending."}, ReplayStatus::Sent);
        return send();
    }

    Result<> runDraft(const Json& current)
    {
        Result<QString> version = json::text(json::at(current, "versionId"));
        if (m_prepared.route == Route::EditedDraft)
            version = m_keeper->editDraft(m_row, *m_prepared.workflow, m_prepared.origin, current);
        if (!version)
            return giveUp(version.error());
        const auto draft = m_client->workflow(m_row.workflowId);
        if (!draft || json::text(json::at(**draft, "versionId")) != *version ||
            (m_prepared.route == Route::Retry && n8n::isAsWritten(**draft)))
            return giveUp({.message = draft ? "Someone saved the workflow just now. Look at it, and try again."
                                            : draft.error().message});

        return sendIfStillAllowed([&] {
            auto answer = std::async(std::launch::async, [this] {
                              return n8n::Client(m_connection, m_stop).retry(m_replay.execution, true);
                          }).share();
            const qint64 run = awaitStart(answer);
            endTurn();
            return checkVersionThatRan(run, *version).and_then([&] { return recordRetry(answer.get()); });
        });
    }

    /// Returns once n8n has read the draft, or will not, with the id of the new run if that is known.
    qint64 awaitStart(const std::shared_future<Answer>& answer)
    {
        n8n::Client client(m_connection, {}, {.connect = 2s, .stall = 5s});
        std::optional<Clock::time_point> lostAt;
        for (auto pause = 20ms;; pause = std::min(pause * 2, 500ms)) {
            if (answer.wait_for(pause) == std::future_status::ready) {
                if (answer.get().kind != Answer::Kind::Unknown)
                    return answer.get().body ? json::integer(json::at(*answer.get().body, "id")) : 0;
                // The request may still be on its way.
                if (lostAt = lostAt.value_or(Clock::now()); Clock::now() - *lostAt > 3s)
                    return 0;
                std::this_thread::sleep_for(pause);
            }
            for (const RunSummary& run : runsOf(client, m_row.workflowId, lostAt.has_value())) {
                if (run.retryOf == m_replay.execution && run.id > m_replay.highestKnown)
                    return run.id;
            }
        }
    }

    static std::vector<RunSummary> runsOf(n8n::Client& client, const QString& workflowId, bool withEnded)
    {
        // In this order, so that a run that ends in between is not missed.
        auto runs = client.listExecutions({.status = RunStatus::Running, .workflowId = workflowId})
                        .map(summariesOf)
                        .value_or(std::vector<RunSummary>());
        if (const auto ended = withEnded
                                   ? client.listExecutions({.workflowId = workflowId, .limit = 50}).map(summariesOf)
                                   : std::vector<RunSummary>())
            runs.insert(runs.end(), ended->begin(), ended->end());
        return runs;
    }

    Result<> checkVersionThatRan(qint64 run, const QString& version)
    {
        const auto body = run == 0 ? nullptr : n8n::runWithVersion(*m_client, run);
        const QString ran = body ? n8n::versionOfRun(*body) : QString();
        if (ran.isEmpty() || ran == version)
            return {};
        return m_store.write([&](store::Db& db) {
            CaseFile(db, store::caseRow(db, m_row.key), Actor::Engine)
                .log("other_version_ran",
                     QString("Someone saved the workflow just as the replay started, and execution %1 ran their "
                             "version, not the plan. Check in n8n what it did.")
                         .arg(run));
        });
    }

    Result<> runCopy()
    {
        const auto copy = m_keeper->publishCopy(m_row, *m_prepared.workflow, m_prepared.origin, m_replay.execution,
                                                m_replay.choice.fromStart ? fromStartMode : copyMode);
        if (!copy)
            return giveUp(copy.error());
        return sendIfStillAllowed([&] {
            Answer answer = m_client->callWebhook(copy->webhookPath, *m_prepared.results);
            // n8n registers the webhook a moment after it has published. Until then it provably starts nothing.
            while (answer.status == 404 && std::chrono::system_clock::now() - m_committedAt < 4s &&
                   !m_stop.stop_requested()) {
                Alarm().sleep(50ms, m_stop);
                answer = m_client->callWebhook(copy->webhookPath, *m_prepared.results);
            }
            if (answer.kind == Answer::Kind::NotSent)
                return giveUp({.message = answer.message}, ReplayStatus::Sent);
            return admitRunOfCopy(copy->id).and_then(
                [&] { return leaveToSync(answer.body ? "n8n lists no run of the copy yet." : answer.message); });
        });
    }

    Result<> admitRunOfCopy(const QString& copyId)
    {
        std::vector<RunSummary> runs;
        for (const auto start = Clock::now(); runs.empty() && Clock::now() - start < 3s && !m_stop.stop_requested();) {
            Alarm().sleep(20ms, m_stop);
            runs = runsOf(*m_client, copyId, true);
        }
        auto arrivals = Fetcher(m_store, *m_client, m_lease.instance).news(runs).value_or(std::vector<Arrival>());
        endTurn();
        return m_store.write([&](store::Db& db) { admit(db, m_lease.instance, std::move(arrivals)); });
    }

    Result<> recordRetry(const Answer& answer)
    {
        if (answer.kind == Answer::Kind::NotSent)
            return giveUp({.message = answer.message}, ReplayStatus::Sent);
        return (answer.kind == Answer::Kind::Done ? admitAnswer(answer) : Result<>()).and_then([&] {
            return leaveToSync(answer.message);
        });
    }

    Result<> leaveToSync(const QString& why)
    {
        return whileStatusIs(ReplayStatus::Sent, [&](store::Db& db, CaseFile& file, const store::Replay& replay) {
            markUnanswered(db, file, replay, why);
        });
    }

    /// The answer shows the old workflow whichever ran, so a run that failed, waits or ran another workflow is read
    /// from n8n where that has it.
    Execution runIn(const Answer& answer)
    {
        Execution ran = n8n::readExecution(answer.body);
        if (!ran.isFailure() && ran.summary.status != RunStatus::Waiting && m_replay.choice == ReplayChoice())
            return ran;
        bool isIncomplete = false;
        auto saved = Fetcher(m_store, *m_client, m_lease.instance).read(ran.summary, isIncomplete);
        if (saved && !isIncomplete && saved->summary.status != RunStatus::Running)
            return std::move(*saved);
        if (!m_prepared.workflow)
            return ran;
        Json edited = *answer.body;
        edited["workflowData"] = *m_prepared.workflow;
        return n8n::readExecution(std::make_shared<const Json>(std::move(edited)));
    }

    Result<> admitAnswer(const Answer& answer)
    {
        Execution ran = runIn(answer);
        ran.summary.retryOf = m_replay.execution;
        ran.summary.workflowId = m_runWorkflowId;
        if (ran.summary.id <= m_replay.execution)
            return {};
        const auto readers = m_store.read([&](store::Db& db) {
            return std::pair(currentRules(db),
                             examinersOf(db, store::workflowKey(db, m_lease.instance, m_runWorkflowId)));
        });
        if (!readers)
            return fail(readers.error());
        const RunSummary run = ran.summary;
        std::vector<Arrival> arrivals = {arrivalOf(std::move(ran), readers->first, readers->second)};
        return m_store.write([&](store::Db& db) {
            // Where the sync was first, its reading is the better one, but it may not have read a success.
            if (const auto known = store::knownRun(db, m_lease.instance, run.id);
                !known || known->run.isUnfinished() || known->isPruned || run.status == RunStatus::Success)
                admit(db, m_lease.instance, std::move(arrivals));
        });
    }

    store::Store& m_store;
    store::Lease m_lease;
    qint64 m_key;
    std::stop_token m_stop;
    store::Replay m_replay;
    store::CaseRow m_row;
    n8n::Connection m_connection;
    std::optional<n8n::Client> m_client;
    std::optional<TraceKeeper> m_keeper;
    DraftTurn m_turn;
    Preparation m_prepared;
    QString m_runWorkflowId;
    std::chrono::system_clock::time_point m_committedAt;
};

} // namespace

Result<> carryOutReplay(store::Store& store, const store::Lease& lease, qint64 replayKey, const std::stop_token& stop)
{
    return Sender(store, lease, replayKey, stop).run();
}

} // namespace belay::engine
