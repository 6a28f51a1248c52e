#include "models/engine/replay/sender.h"

#include "models/engine/guards.h"
#include "models/engine/replay/preflight.h"
#include "models/engine/replay/settlement.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/fetcher.h"
#include "models/n8n/reader.h"

namespace belay::engine {
namespace {

using namespace domain;
using namespace std::chrono_literals;
using store::ReplayStatus;

/// A decision that no engine took up in this time may no longer be what its author wants.
constexpr qint64 maxQueuedMs = 10 * 60'000;

QString whyNotSent(store::Db& db, const store::CaseRow& row, const store::Replay& replay, const Attempts& attempts,
                   const Preflight& preflight)
{
    const Attempt* latest = latestFailure(attempts);
    if (latest && latest->run.id != replay.execution)
        return QString("It was retried in n8n in the meantime, as execution %1. Look at that first.")
            .arg(latest->run.id);
    if (db.now() - replay.changedAt > maxQueuedMs)
        return "No engine took it up within 10 minutes.";
    if (needsApproval(row.tier) && replay.approvedDigest != replay.digest())
        return "The case is in L1, and this plan has not been approved.";
    if (!preflight.workflowVersion.isEmpty() && preflight.workflowVersion != replay.workflowVersion)
        return "The workflow has been changed since the replay was asked for.";
    return whyNotAccepted(preflight.verdict(db, row.key), replay.acceptsRisk, replay.shownRisks);
}

class Sender {
public:
    Sender(store::Store& store, const store::Lease& lease, qint64 key) : m_store(store), m_lease(lease), m_key(key) {}

    Result<> run(const std::stop_token& stop)
    {
        const auto row = m_store.read([&](store::Db& db) {
            m_plan = store::replay(db, m_key);
            return store::caseRow(db, m_plan.caseKey);
        });
        if (!row || m_plan.status != ReplayStatus::Queued)
            return row.map([](const store::CaseRow&) {});
        const auto connection = connectionTo(m_store, m_lease.instance);
        if (!connection)
            return giveUp(ReplayStatus::Queued, connection.error().message);
        n8n::Client client(*connection, stop);
        const Result<Preflight> checked = preflight(m_store, client, *row, m_plan.choice.workflow);
        if (!checked)
            return giveUp(ReplayStatus::Queued, checked.error().message);

        const Result<bool> isCommitted = commitIntent(*checked);
        if (!isCommitted.value_or(false))
            return isCommitted.map([](bool) {});
        // A process that was suspended here may have been given up for dead, and the case decided anew.
        if (std::chrono::system_clock::now() - m_committedAt > 4s)
            return giveUp(ReplayStatus::Sent, "Belay was held up just before sending.");
        return record(client, client.retry(m_plan.execution, m_plan.choice.workflow == WorkflowChoice::Current), *row);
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

    Result<> giveUp(ReplayStatus status, const QString& why)
    {
        return whileStatusIs(status, [&](store::Db&, CaseFile& file, const store::Replay& replay) {
            file.advance(replay, ReplayStatus::NotSent, Event::ReplayNotSent, "Nothing was replayed. " + why);
        });
    }

    Result<bool> commitIntent(const Preflight& preflight)
    {
        bool isCommitted = false;
        const auto decide = [&](store::Db& db, CaseFile& file, store::Replay replay) {
            store::requireLease(db, m_lease);
            const Attempts attempts = store::attemptsOf(db, replay.caseKey);
            if (const QString why = whyNotSent(db, file.row(), replay, attempts, preflight); !why.isEmpty())
                return file.advance(replay, ReplayStatus::HeldBack, Event::ReplayNotSent, why);
            replay.epoch = m_lease.epoch;
            replay.highestKnown = attempts.back().run.id;
            file.advance(replay, ReplayStatus::Sent, "Sent to n8n.");
            file.log("replay_sent", QString("Execution %1, with the %2 workflow.")
                                        .arg(replay.execution)
                                        .arg(nameOf(replay.choice.workflow)));
            m_committedAt = std::chrono::system_clock::now();
            isCommitted = true;
        };
        return whileStatusIs(ReplayStatus::Queued, decide).map([&] { return isCommitted; });
    }

    Result<> record(n8n::Client& client, const n8n::WriteAnswer& answer, const store::CaseRow& row)
    {
        if (answer.kind == n8n::WriteAnswer::Kind::NotSent)
            return giveUp(ReplayStatus::Sent, answer.message);
        if (answer.kind == n8n::WriteAnswer::Kind::Done) {
            if (Result<> admitted = admitAnswer(client, answer, row); !admitted)
                return admitted;
        }
        return whileStatusIs(ReplayStatus::Sent, [&](store::Db& db, CaseFile& file, const store::Replay& replay) {
            markUnanswered(db, file, replay, answer.message);
        });
    }

    Result<> admitAnswer(n8n::Client& client, const n8n::WriteAnswer& answer, const store::CaseRow& row)
    {
        Execution ran = n8n::readExecution(answer.body);
        // The answer shows the old workflow whichever ran, so a failure is read from n8n where that has it.
        if (bool isIncomplete = false; ran.isFailure()) {
            auto saved = Fetcher(m_store, client, m_lease.instance).read(ran.summary, isIncomplete);
            if (saved && !isIncomplete && !saved->summary.isUnfinished())
                ran = std::move(*saved);
        }
        ran.summary.retryOf = m_plan.execution;
        ran.summary.workflowId = row.workflowId;
        if (ran.summary.id <= m_plan.execution)
            return {};
        return m_store.read(currentRules).and_then([&](const Rules& rules) {
            std::vector<Arrival> arrivals = {arrivalOf(ran, rules)};
            return m_store.write([&](store::Db& db) { admit(db, m_lease.instance, std::move(arrivals)); });
        });
    }

    store::Store& m_store;
    store::Lease m_lease;
    qint64 m_key;
    store::Replay m_plan;
    std::chrono::system_clock::time_point m_committedAt;
};

} // namespace

Result<> carryOutReplay(store::Store& store, const store::Lease& lease, qint64 replayKey, const std::stop_token& stop)
{
    return Sender(store, lease, replayKey).run(stop);
}

} // namespace belay::engine
