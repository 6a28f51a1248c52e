#include "models/domain/green/outputguard.h"
#include "models/engine/access.h"
#include "models/engine/alarm.h"
#include "models/engine/casefile.h"
#include "models/engine/drills/drillcommands.h"
#include "models/engine/drills/judge.h"
#include "models/engine/errand.h"
#include "models/engine/instancecommands.h"
#include "models/engine/rulecommands.h"
#include "models/engine/workflows/catalogue.h"
#include "models/n8n/temporary.h"
#include "models/store/audit.h"
#include "models/store/outbox.h"
#include "models/store/outputguards.h"
#include "models/store/readings.h"
#include "models/store/runkeys.h"
#include "models/store/workflows.h"

#include <QDeadlineTimer>

#include <nlohmann/json.hpp>

#include <thread>

namespace belay::engine {
namespace {

using namespace domain;
using namespace std::chrono_literals;
using n8n::Scenario;
using store::Db;
using store::DrillStatus;
using Answer = n8n::WriteAnswer;

constexpr Scenario scenarios[] = {Scenario::Service,          Scenario::BadKey,    Scenario::RateLimit,
                                  Scenario::WriteThenFailure, Scenario::ZeroItems, Scenario::Duplicate};
/// From the requests, or from a retry's time where that is later.
constexpr qint64 patienceMs = 60'000;
constexpr qint64 longestMs = 15 * 60'000;

Result<> outcome(const Answer& answer, const QString& what)
{
    return answer.kind == Answer::Kind::Done ? Result<>() : fail(Error::Code::Failed, what + ' ' + answer.message);
}

/// Carries one drill from wherever it stands to its end, and takes its workflows out of n8n.
class DrillRun {
public:
    DrillRun(store::Store& store, const store::Lease& lease, store::Drill drill, const n8n::Connection& connection,
             std::stop_token stop)
        : m_store(store), m_lease(lease), m_drill(std::move(drill)), m_stop(std::move(stop)),
          // Without the stop token, so that a program that is closed still tidies up.
          m_client(connection, {}, {.connect = 5s, .stall = 15s})
    {
    }

    Result<> run()
    {
        if (!m_drill.hasEnded()) {
            const bool wasBegun = std::exchange(m_drill.status, DrillStatus::Running) == DrillStatus::Running;
            const Result<> ran = wasBegun ? Result<>(interrupted()) : save().and_then([&] { return perform(); });
            if (Result<> ended = end(ran); !ended)
                return ended;
        }
        return tidyUp();
    }

private:
    static tl::unexpected<Error> interrupted()
    {
        return fail(Error::Code::Failed, "The program that ran it has stopped.");
    }

    Result<> write(const std::function<void(Db&)>& change)
    {
        return m_store.write([&](Db& db) {
            store::requireLease(db, m_lease);
            change(db);
        });
    }

    Result<> save()
    {
        return write([&](Db& db) { store::saveDrill(db, m_drill); });
    }

    Result<> perform()
    {
        if (const QString scope = n8n::missingScopeForTemporaries(m_client); !scope.isEmpty())
            return fail(Error::Code::Failed, "A drill needs the API key scope " + scope + '.');
        Result<> done;
        for (const Scenario scenario : scenarios)
            done = done.and_then([&] { return install(scenario); });
        done = done.and_then([&] { return request(Scenario::Service, false, "?status=200"); });
        for (const Scenario scenario : std::span(scenarios).subspan(1))
            done = done.and_then([&] { return request(scenario, true); });
        return done.and_then([&] { return request(Scenario::Duplicate, false); }).and_then([&] { return observe(); });
    }

    Result<> install(Scenario scenario)
    {
        if (m_stop.stop_requested())
            return interrupted();
        const Answer made =
            m_client.send("POST", "/workflows", n8n::drillWorkflow(scenario, m_drill.token), {"workflow:create"});
        const QString id = made.body ? json::text(json::at(*made.body, "id")) : QString();
        if (id.isEmpty())
            return fail(Error::Code::Failed, "Its workflows could not be made. " + made.message);
        m_serviceId = scenario == Scenario::Service ? id : m_serviceId;
        return write([&](Db& db) {
                   prepare(db, scenario, m_keys[scenario] = store::workflowKey(db, m_lease.instance, id));
               })
            .and_then(
                [&] { return outcome(n8n::publishWorkflow(m_client, id), "Its workflows could not be published."); })
            .and_then([&] {
                const auto published = m_client.workflow(id);
                return published ? noteWorkflow(m_store, m_keys[scenario], **published)
                                 : fail(Error::Code::Failed, published.error().message);
            });
    }

    /// What a person would set for a real workflow of this kind.
    void prepare(Db& db, Scenario scenario, qint64 key) const
    {
        const Redactor redactor = currentRules(db).redactor;
        store::markAsDrill(db, key);
        store::nameWorkflow(db, key, redactor.redact(n8n::drillWorkflowName(scenario, m_drill.token)), 0);
        store::saveTier(db, key, m_drill.tier, store::engineActor);
        if (scenario == Scenario::Duplicate)
            store::saveBusinessKey(db, key, redactor.redact(n8n::drillTrigger), redactor.redact("/body/order"));
        if (scenario == Scenario::ZeroItems) {
            const Guard guard{.kind = GuardKind::NotZero, .node = n8n::drillEmptyNode, .runs = 1};
            store::insertGuard(db, key, redactor.redact(QString::fromStdString(json::dump(toJson(guard)))));
            store::wantSuccesses(db, key);
        }
    }

    Result<> request(Scenario scenario, bool isRefused, const QByteArray& query = {})
    {
        // n8n registers a webhook a moment after it has published it.
        for (const QDeadlineTimer patience(10s);; Alarm().sleep(100ms, m_stop)) {
            const Answer answer = m_client.callWebhook(n8n::drillWebhookPath(scenario, m_drill.token) + query,
                                                       {{"order", "DRILL-1"}, {"refused", isRefused}});
            if (answer.status != 404 || patience.hasExpired() || m_stop.stop_requested())
                return outcome(answer, "Its workflows could not be started.");
        }
    }

    Result<> observe()
    {
        qint64 now = m_store.read(std::mem_fn(&Db::now)).value_or(0);
        for (qint64 until = now + patienceMs; !m_stop.stop_requested(); Alarm().sleep(500ms, m_stop)) {
            const auto calls = m_client.listExecutions({.workflowId = m_serviceId, .limit = 50, .withData = true});
            bool isFinal = calls.has_value();
            const Result<> judged = m_store.read([&](Db& db) {
                now = db.now();
                m_drill.checks.clear();
                for (const Scenario scenario : std::span(scenarios).subspan(1)) {
                    const qint64 writes =
                        std::ranges::count_if(json::elements(calls ? *calls->rows : json::null()),
                                              [&](const Json& call) { return n8n::isAcceptedWrite(call, scenario); });
                    DrillStanding standing = judgeDrill(db, m_drill, scenario, m_keys.at(scenario), writes);
                    isFinal = isFinal && standing.isFinal;
                    until = std::max(until, standing.retryAt + patienceMs);
                    std::ranges::move(standing.checks, std::back_inserter(m_drill.checks));
                }
            });
            if (!judged || isFinal || now > std::min(until, m_drill.requestedAt + longestMs))
                return judged;
            if (Result<> saved = save(); !saved)
                return saved;
        }
        return interrupted();
    }

    Result<> end(const Result<>& ran)
    {
        const bool hasPassed = ran && std::ranges::all_of(m_drill.checks, &store::DrillCheck::hasPassed);
        m_drill.status = hasPassed ? DrillStatus::Passed : DrillStatus::Failed;
        return write([&](Db& db) {
            const Redactor redactor = currentRules(db).redactor;
            m_drill.problem = ran ? QString() : redactor.redact(ran.error().message).text();
            store::saveDrill(db, m_drill);
            store::appendAudit(
                db, {.isByEngine = true,
                     .action = hasPassed ? "drill_passed" : "drill_failed",
                     .reason = redactor.redact(QString("Drill %1. ").arg(m_drill.key) + outcomeOf(m_drill))});
        });
    }

    Result<> removeWorkflows()
    {
        QStringList ids;
        for (const Scenario scenario : scenarios) {
            const QString name = n8n::drillWorkflowName(scenario, m_drill.token);
            const auto found = n8n::workflowsNamed(m_client, name);
            if (!found)
                return fail(Error::Code::Failed, found.error().message);
            for (const Json& workflow : json::elements(**found)) {
                if (json::text(json::at(workflow, "name")) != name)
                    continue;
                ids << json::text(json::at(workflow, "id"));
                n8n::archiveWorkflow(m_client, ids.back());
            }
        }
        // n8n refuses with 409 until it has finished unpublishing.
        const QDeadlineTimer patience(15s);
        for (const QString& id : ids) {
            Answer deleted = n8n::deleteWorkflow(m_client, id);
            for (; deleted.status == 409 && !patience.hasExpired(); deleted = n8n::deleteWorkflow(m_client, id))
                std::this_thread::sleep_for(200ms);
            if (deleted.kind != Answer::Kind::Done && deleted.status != 404)
                return fail(Error::Code::Failed, deleted.message);
        }
        return {};
    }

    void closeCases(Db& db) const
    {
        for (const qint64 key : store::openDrillCases(db, m_drill)) {
            CaseFile file(db, store::caseRow(db, key), Actor::Engine);
            // Its alerts would otherwise arrive whenever the channel is mended.
            for (const store::AlertRow& alert :
                 store::alerts(db, {.caseName = file.row().id.toString(), .isOnlyWaiting = true}, 10)) {
                for (store::Send send : alert.sends) {
                    send.status = send.status == store::SendStatus::Waiting ? store::SendStatus::Failed : send.status;
                    store::saveSend(db, send);
                }
            }
            if (const auto replay = store::liveReplay(db, key); replay && replay->status < store::ReplayStatus::Sent)
                file.advance(*replay, store::ReplayStatus::HeldBack, "The drill is over.");
            file.apply(Event::Discard, "The drill is over.");
        }
    }

    Result<> tidyUp()
    {
        const Result<> removed = write([&](Db& db) { closeCases(db); }).and_then([&] { return removeWorkflows(); });
        return write([&](Db& db) {
            closeCases(db);
            const QString left = " Its workflows are still in n8n, and Belay tries again each minute. ";
            m_drill.problem = m_drill.problem.section(left, 0, 0);
            if (!removed)
                m_drill.problem += left + currentRules(db).redactor.redact(removed.error().message).text();
            m_drill.dueAt = removed ? 0 : db.now() + 60'000;
            store::saveDrill(db, m_drill);
        });
    }

    store::Store& m_store;
    store::Lease m_lease;
    store::Drill m_drill;
    std::stop_token m_stop;
    n8n::Client m_client;
    std::map<Scenario, qint64> m_keys;
    QString m_serviceId;
};

} // namespace

Errands drillErrands(Db& db, const Shift& shift)
{
    Errands errands;
    for (const qint64 key : shift.isStanding ? store::dueDrills(db, shift.lease.instance) : std::vector<qint64>()) {
        const auto run = [drill = store::drillWithKey(db, key), lease = shift.lease](store::Store& store,
                                                                                     const std::stop_token& stop) {
            return holderConnection(store, lease).and_then([&](const n8n::Connection& connection) {
                return DrillRun(store, lease, drill, connection, stop).run();
            });
        };
        errands.push_back({QString("drill %1").arg(key), run});
    }
    return errands;
}

} // namespace belay::engine
