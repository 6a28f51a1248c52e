#include "models/engine/gates/gateanswer.h"

#include "models/engine/access.h"
#include "models/engine/alarm.h"
#include "models/engine/gates/gatefile.h"
#include "models/engine/gates/gatekey.h"
#include "models/engine/replay/preflight.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/fetcher.h"
#include "models/n8n/gates/gatesigning.h"

namespace belay::engine {
namespace {

using namespace domain;
using namespace std::chrono_literals;
using store::Db;
using store::Gate;
using store::GateStatus;

/// A decision that no engine took up in this time may no longer be what its author wants.
constexpr qint64 maxQueuedMs = 10 * 60'000;

class Answerer {
public:
    Answerer(store::Store& store, const store::Lease& lease, Gate gate, std::stop_token stop)
        : m_store(store), m_lease(lease), m_gate(std::move(gate)), m_stop(std::move(stop))
    {
    }

    Result<> run()
    {
        if (m_gate.status == GateStatus::Waiting)
            return whileStatusIs(GateStatus::Waiting, expireIfOverdue).map([](bool) {});
        if (m_gate.status == GateStatus::Sent)
            return markUnanswered("The program that sent it stopped before it had n8n's reply.");
        if (m_gate.status != GateStatus::Queued)
            return {};

        const auto connection = holderConnection(m_store, m_lease);
        const auto secret = connection.and_then([&](const auto&) { return gateSecret(m_store, m_lease.instance); });
        if (!secret)
            return giveUp(GateStatus::Queued, secret.error().message);
        n8n::Client client(*connection, m_stop);
        return answer(client, *secret).map([&] { follow(client); });
    }

private:
    /// Runs `change(db, file, gate)` if the gate still has that status, and returns whether it did: a person or the
    /// sync may have been first.
    template <typename Change>
    Result<bool> whileStatusIs(GateStatus status, Change change)
    {
        return m_store.write([&](Db& db) {
            store::requireLease(db, m_lease);
            const Gate gate = store::gate(db, m_gate.key);
            if (gate.status != status)
                return false;
            CaseFile file(db, store::caseRow(db, gate.caseKey), Actor::Engine);
            change(db, file, gate);
            return true;
        });
    }

    static bool expireIfOverdue(Db& db, CaseFile& file, const Gate& gate)
    {
        if (gate.isOverdue(db.now()))
            advanceGate(db, file, gate, GateStatus::Expired, Event::GateExpired, "Nobody approved it in time.");
        return gate.isOverdue(db.now());
    }

    /// An approval is asked for anew. A rejection stands, so that nobody can approve in its place.
    static void markNotSent(Db& db, CaseFile& file, const Gate& gate, const QString& why)
    {
        advanceGate(db, file, gate, gate.approves ? GateStatus::Waiting : GateStatus::Undelivered, "gate_not_sent",
                    gate.approves ? "The approval was not sent. " + why
                                  : "The rejection stands, but the run may wait until its time is up. " + why);
    }

    Result<> giveUp(GateStatus status, const QString& why)
    {
        return whileStatusIs(status,
                             [&](Db& db, CaseFile& file, const Gate& gate) { markNotSent(db, file, gate, why); })
            .map([](bool) {});
    }

    Result<> markUnanswered(const QString& why)
    {
        const auto mark = [&](Db& db, CaseFile& file, const Gate& gate) {
            if (!gate.approves)
                return markNotSent(db, file, gate, why);
            advanceGate(db, file, gate, GateStatus::Unknown, Event::ReplayUnanswered,
                        "The approval got no clear reply, and is not sent again. " + why);
            store::watchRun(db, gate.instanceKey, gate.execution);
        };
        return whileStatusIs(GateStatus::Sent, mark).map([](bool) {});
    }

    Result<> admitAll(std::vector<Arrival> arrivals)
    {
        return m_store.write([&](Db& db) { admit(db, m_lease.instance, std::move(arrivals)); });
    }

    Result<> answer(n8n::Client& client, const QByteArray& secret)
    {
        bool isIncomplete = false;
        const auto run = Fetcher(m_store, client, m_lease.instance).read({.id = m_gate.execution}, isIncomplete);
        // The decision is left to the next holder.
        if (m_stop.stop_requested())
            return {};
        if (!run)
            return giveUp(GateStatus::Queued, run.error().message);
        if (!run->isReadable)
            return giveUp(GateStatus::Queued, json::text(json::at(*run->error, "message")));
        const Result<Rules> rules = m_store.read(currentRules);
        if (!rules)
            return fail(rules.error());
        // The digest names the execution, the gate and the turn too.
        const Arrival arrival = arrivalOf(*run, *rules);
        if (!arrival.wait || !arrival.wait->gate || arrival.wait->gate->digest != m_gate.digest) {
            return giveUp(GateStatus::Queued, "The run no longer waits as it was shown.").and_then([&] {
                return admitAll({arrival});
            });
        }

        const Result<bool> isCommitted = commitIntent();
        if (!isCommitted.value_or(false))
            return isCommitted.map([](bool) {});
        // A process that was suspended here may have been given up for dead, and the case decided anew.
        if (std::chrono::system_clock::now() - m_committedAt > 4s)
            return giveUp(GateStatus::Sent, "Belay was held up just before sending.");
        return record(n8n::answerGate(client, *run, *gateStopOf(*run), m_gate.approves, secret));
    }

    Result<bool> commitIntent()
    {
        bool isCommitted = false;
        const auto decide = [&](Db& db, CaseFile& file, const Gate& gate) {
            if (gate != m_gate || (gate.approves && expireIfOverdue(db, file, gate)))
                return;
            if (gate.approves && db.now() - gate.changedAt > maxQueuedMs)
                return markNotSent(db, file, gate, "No engine took it up within 10 minutes.");
            advanceGate(
                db, file, gate, GateStatus::Sent, "gate_sent",
                QString("The %1 of %2, to execution %3.")
                    .arg(gate.approves ? "approval" : "rejection", gate.decidedBy, QString::number(gate.execution)));
            m_committedAt = std::chrono::system_clock::now();
            isCommitted = true;
        };
        return whileStatusIs(GateStatus::Queued, decide).map([&](bool) { return isCommitted; });
    }

    Result<> record(const n8n::WriteAnswer& answer)
    {
        if (answer.kind == n8n::WriteAnswer::Kind::NotSent)
            return giveUp(GateStatus::Sent, answer.message);
        if (answer.kind == n8n::WriteAnswer::Kind::Unknown)
            return markUnanswered(answer.message);
        const auto accept = [](Db& db, CaseFile& file, const Gate& gate) {
            advanceGate(db, file, gate, GateStatus::Accepted, "gate_accepted", "n8n took the answer.");
            store::watchRun(db, gate.instanceKey, gate.execution);
        };
        return whileStatusIs(GateStatus::Sent, accept).map([](bool) {});
    }

    /// Most runs end within moments. Longer ones are left to the sync.
    void follow(n8n::Client& client)
    {
        Fetcher fetcher(m_store, client, m_lease.instance);
        for (auto pause = 50ms; pause < 1s && !m_stop.stop_requested(); pause *= 2) {
            Alarm().sleep(pause, m_stop);
            auto arrivals = fetcher.probe({m_gate.execution});
            if (!arrivals || !admitAll(std::move(*arrivals)))
                return;
            const auto gate = m_store.read([&](Db& db) { return store::gate(db, m_gate.key); });
            if (!gate || (gate->status != GateStatus::Accepted && gate->status != GateStatus::Unknown))
                return;
        }
    }

    store::Store& m_store;
    store::Lease m_lease;
    /// As it was when this began.
    Gate m_gate;
    std::stop_token m_stop;
    std::chrono::system_clock::time_point m_committedAt;
};

} // namespace

Result<> attendToGate(store::Store& store, const store::Lease& lease, qint64 gateKey, const std::stop_token& stop)
{
    return store.read([&](Db& db) { return store::gate(db, gateKey); }).and_then([&](Gate gate) {
        return Answerer(store, lease, std::move(gate), stop).run();
    });
}

} // namespace belay::engine
