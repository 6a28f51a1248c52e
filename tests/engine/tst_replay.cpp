#include "models/engine/casecommands.h"
#include "models/engine/engine.h"
#include "models/engine/replay/sender.h"
#include "models/engine/reveal.h"
#include "models/engine/rulecommands.h"
#include "models/engine/workflows/tiercommands.h"
#include "tests/engine/desk.h"

#include <QRandomGenerator>

using namespace belay;
using namespace belay::testing;
using domain::Event;
using State = FaultyN8n::State;
using Retry = State::Retry;

namespace {

const MadeUpRun payment{.stepParameters = postTo("https://bank.example.com/payments")};
const engine::ReplayRequest accepting{.acceptsRisk = true, .reason = "The bank has no such payment"};

engine::ReplayRequest now(engine::ReplayRequest request)
{
    request.decidedAt = std::chrono::steady_clock::now();
    return request;
}

qint64 addCase(Desk& desk, const MadeUpRun& run = {})
{
    const qint64 id = desk.n8n.add(run);
    desk.sync();
    return id;
}

void retriesWill(Desk& desk, Retry retry)
{
    desk.n8n.with([&](State& state) { state.retry = retry; });
}

bool act(Desk& desk, qint64 id, Event event, qint64 seenVersion = 0)
{
    return engine::act(desk.store(), {"prod", id}, event, "because", seenVersion).has_value();
}

qint64 queue(Desk& desk, qint64 id, engine::ReplayRequest request = {})
{
    request.id = {"prod", id};
    return engine::requestReplay(desk.store(), request).value();
}

void run(Desk& desk, const QString& sql)
{
    QVERIFY(desk.store().write([&](store::Db& db) { db.run(sql); }));
}

} // namespace

class TestReplay : public QObject {
    Q_OBJECT

private slots:
    void resolvesAndLogsEachStep_data() { TestDatabase::addRows(); }
    void resolvesAndLogsEachStep()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        const qint64 id = addCase(desk);
        QCOMPARE(desk.replay(id), "succeeded");
        QCOMPARE(desk.replay(id), "refused");
        QCOMPARE(desk.actions(id), "open take_over replay replay_sent replay_succeeded refused");
        QCOMPARE(desk.detail(id).history[2].actor, desk.store().user());
        QVERIFY(act(desk, id, Event::Reopen));
        QCOMPARE(desk.replay(id, now(accepting)), "refused");
        QCOMPARE(desk.n8n.retryRequests(), 1);
    }

    void goesOnFromTheLatestAttempt()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = addCase(desk);
        retriesWill(desk, Retry::Fails);
        const engine::ReplayRequest sameClick;
        QCOMPARE(desk.replay(id, sameClick), "failed");
        QCOMPARE(desk.replay(id, sameClick), "refused");
        QTest::qSleep(3);
        QCOMPARE(desk.replay(id), "failed");
        QCOMPARE(desk.n8n.with([](State& state) { return state.retryRequests; }), (QList<qint64>{id, id + 1}));
    }

    void aRiskNeedsAcceptingWithAReason()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = addCase(desk, payment);
        QCOMPARE(desk.replay(id), "refused");
        QVERIFY(desk.lastMessage.contains("may have gone through"));
        QCOMPARE(desk.replay(id, {.acceptsRisk = true, .reason = " "}), "refused");
        QCOMPARE(desk.replay(id, {.acceptsRisk = true, .shownRisks = {"Something else."}, .reason = "ok"}), "refused");
        QCOMPARE(desk.n8n.retryRequests(), 0);
        QCOMPARE(
            desk.replay(id, {.acceptsRisk = true, .shownRisks = desk.detail(id).verdict.reasons(), .reason = "ok"}),
            "succeeded");
    }

    void aWriteInDoubtStaysInDoubt()
    {
        const TestDatabase database;
        Desk desk(database);
        MadeUpRun refused = payment;
        refused.httpCode = "429";
        refused.retryOf = desk.n8n.add(payment);
        QCOMPARE(desk.detail(addCase(desk, refused)).verdict.safety(), domain::Safety::Risky);
    }

    void heedsWhatHappenedInN8nSinceTheSync_data()
    {
        QTest::addColumn<QString>("status");
        QTest::addColumn<QString>("state");
        QTest::newRow("success") << "success"
                                 << "resolved";
        QTest::newRow("running") << "running"
                                 << "pending_manual";
        QTest::newRow("error") << "error"
                               << "pending_manual";
        QTest::newRow("unsaved success") << "unsaved"
                                         << "resolved";
        QTest::newRow("pruned") << "pruned"
                                << "pending_manual";
    }
    void heedsWhatHappenedInN8nSinceTheSync()
    {
        QFETCH(QString, status);
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = addCase(desk);
        desk.n8n.with([&](State& state) {
            if (status == "pruned")
                state.runs.erase(id);
            else if (status == "unsaved")
                state.runs.at(id).retrySuccessId = ++state.lastId;
            else
                state.add({.status = status, .retryOf = id});
            for (int i = 0; i < 300; ++i)
                state.add({.status = "success"});
        });
        QCOMPARE(desk.replay(id, now(accepting)), "held_back");
        QTEST(desk.state(id), "state");
        QCOMPARE(desk.n8n.retryRequests(), 0);
    }

    void goesBackToTheQueueWhenNothingRan()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = addCase(desk);
        retriesWill(desk, Retry::IsRefused);
        QCOMPARE(desk.replay(id), "not_sent");
        QVERIFY(desk.lastMessage.contains("execution:retry"));
        desk.n8n.with([](State& state) { state.requestsUntilDown = 0; });
        QTest::qSleep(3);
        QCOMPARE(desk.replay(id), "not_sent");
        QCOMPARE(desk.state(id), "pending_manual");
        QCOMPARE(desk.n8n.retryRequests(), 1);
    }

    void findsTheRunWhoseAnswerWasLost_data() { TestDatabase::addRows(); }
    void findsTheRunWhoseAnswerWasLost()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        const qint64 id = addCase(desk);
        desk.n8n.with([](State& state) { state.cutsRetryAnswer = true; });
        QCOMPARE(desk.replay(id), "succeeded");
        QCOMPARE(desk.actions(id), "open take_over replay replay_sent replay_unanswered replay_succeeded");
        QCOMPARE(desk.n8n.retryRequests(), 1);
    }

    void neverSendsAgainWhatItCannotFind()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = addCase(desk);
        retriesWill(desk, Retry::IsLost);
        QCOMPARE(desk.replay(id), "unknown");
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.state(id), "outcome_unknown");
        QCOMPARE(desk.replay(id, now(accepting)), "refused");
        QCOMPARE(desk.n8n.retryRequests(), 1);

        retriesWill(desk, Retry::Succeeds);
        QVERIFY(act(desk, id, Event::ConfirmNotSent));
        QTest::qSleep(3);
        QCOMPARE(desk.replay(id), "succeeded");
    }

    void remembersALostReplayAfterReopening()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = addCase(desk);
        retriesWill(desk, Retry::IsLost);
        QCOMPARE(desk.replay(id), "unknown");
        QVERIFY(act(desk, id, Event::Resolve) && act(desk, id, Event::Reopen));
        QCOMPARE(desk.detail(id).verdict.safety(), domain::Safety::Risky);
    }

    void trustsAnIdempotencyKeyForADayOnly()
    {
        const TestDatabase database;
        Desk desk(database);
        MadeUpRun keyed = payment;
        keyed.stepParameters["sendHeaders"] = true;
        keyed.stepParameters["specifyHeaders"] = "json";
        keyed.stepParameters["jsonHeaders"] = R"({"Idempotency-Key": "INV-1"})";
        const domain::Attempts attempts = desk.detail(addCase(desk, keyed)).attempts;
        const qint64 start = attempts.front().run.startedAt;
        QCOMPARE(verdictOfCase(attempts, {.now = start + 3'600'000}).safety(), domain::Safety::Safe);
        QCOMPARE(verdictOfCase(attempts, {.now = start + 24 * 3'600'000}).safety(), domain::Safety::Risky);
    }

    void takesTheAnswerWhereSuccessesAreNotSaved()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = addCase(desk);
        desk.n8n.with([](State& state) { state.savesSuccesses = false; });
        QCOMPARE(desk.replay(id), "succeeded");
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.state(id), "resolved");
    }

    void anEngineThatLostItsLeaseCannotSend_data() { TestDatabase::addRows(); }
    void anEngineThatLostItsLeaseCannotSend()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        const qint64 key = queue(desk, addCase(desk));
        const auto take = [&] {
            return desk.store()
                .write([&](store::Db& db) { return store::takeLease(db, desk.instance, "a", 0); })
                .value();
        };
        const store::Lease old = take();
        const store::Lease current = take();
        QVERIFY(!engine::carryOutReplay(desk.store(), old, key, {}));
        QCOMPARE(desk.n8n.retryRequests(), 0);
        QVERIFY(engine::carryOutReplay(desk.store(), current, key, {}));
        QVERIFY(engine::carryOutReplay(desk.store(), current, key, {}));
        QCOMPARE(desk.n8n.retryRequests(), 1);
    }

    void doesNotSendAStaleOrWithdrawnDecision()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = addCase(desk);
        const qint64 stale = queue(desk, id);
        run(desk, "UPDATE replays SET changed_at = changed_at - 3600000");
        QCOMPARE(desk.await(stale), "held_back");
        const qint64 withdrawn = queue(desk, id);
        QVERIFY(act(desk, id, Event::Discard));
        QCOMPARE(desk.await(withdrawn), "held_back");
        QCOMPARE(desk.n8n.retryRequests(), 0);
    }

    void anL1ReplayNeedsApprovalOfItsPlan_data() { TestDatabase::addRows(); }
    void anL1ReplayNeedsApprovalOfItsPlan()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        const qint64 id = addCase(desk);
        const qint64 beforeTier = queue(desk, id);
        QVERIFY(engine::setTier(desk.store(), "prod", "wf1", domain::Tier::L1));
        QCOMPARE(desk.await(beforeTier), "held_back");
        QVERIFY(engine::setTier(desk.store(), "prod", "wf1", domain::Tier::L4));
        QCOMPARE(desk.replay(id), "awaiting_approval");
        QVERIFY(act(desk, id, Event::Reject));

        const qint64 altered = queue(desk, id);
        QVERIFY(act(desk, id, Event::Approve));
        run(desk, "UPDATE replays SET accepts_risk = 1");
        QCOMPARE(desk.await(altered), "held_back");

        const qint64 edited = queue(desk, id, {.choice = {domain::WorkflowChoice::Current}});
        QVERIFY(act(desk, id, Event::Approve));
        desk.n8n.with([](State& state) { state.currentWorkflow = payment.workflow(); });
        QCOMPARE(desk.await(edited), "held_back");

        queue(desk, id);
        addCase(desk, {.retryOf = id});
        QCOMPARE(desk.state(id), "pending_manual");
        QCOMPARE(desk.n8n.retryRequests(), 0);

        const qint64 approved = queue(desk, id);
        QVERIFY(act(desk, id, Event::Approve));
        QCOMPARE(desk.await(approved), "succeeded");
    }

    void respectsClaimsAndWhatWasSeen()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = addCase(desk);
        const qint64 seen = desk.detail(id).row.version;
        QVERIFY(act(desk, id, Event::TakeOver, seen));
        QVERIFY(!act(desk, id, Event::Resolve, seen));
        run(desk, "UPDATE cases SET owner = 'colleague'");
        QCOMPARE(desk.replay(id), "refused");
        QVERIFY(!act(desk, id, Event::Release));

        run(desk, "UPDATE cases SET claim_until = 1");
        const engine::Engine engine(database.location(), {});
        QTRY_COMPARE_WITH_TIMEOUT(desk.state(id), "pending_manual", patienceMs);
        QCOMPARE(desk.actions(id), "open take_over refused refused refused claim_expired");
    }

    void masksTypedTextAndLogsAReveal()
    {
        const TestDatabase database;
        Desk desk(database);
        QVERIFY(!engine::setUserRules(desk.store(), R"({"eror": []})"));
        const qint64 id = addCase(desk, {.items = {QJsonObject{{"password", "correct-horse-9"}}}});
        QVERIFY(engine::addNote(desk.store(), {"prod", id}, "Asked buyer@example.com"));
        QVERIFY(!desk.detail(id).history.back().reason.contains("buyer@"));

        const auto stored = desk.read([&](store::Db& db) { return store::runData(db, desk.instance, id); });
        QVERIFY(json::dump(*stored).find("correct-horse-9") == std::string::npos);
        const auto original = engine::reveal(desk.store(), {"prod", id}, "to check it");
        QVERIFY(json::dump(*original.value()).find("correct-horse-9") != std::string::npos);
        desk.n8n.with([&](State& state) { state.runs.erase(id); });
        QVERIFY(!engine::reveal(desk.store(), {"prod", id}, {}));
        QCOMPARE(desk.actions(id), "open note reveal pruned refused");
    }

    void sendsOncePerDecisionUnderRandomCommands_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 6; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void sendsOncePerDecisionUnderRandomCommands()
    {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        const TestDatabase database;
        Desk desk(database);
        const bool isL1 = seed % 2 == 0;
        QVERIFY(engine::setTier(desk.store(), "prod", "wf1", isL1 ? domain::Tier::L1 : domain::Tier::L2));
        const qint64 id = addCase(desk, payment);
        const Event events[] = {Event::TakeOver, Event::Release,        Event::Approve, Event::Approve, Event::Approve,
                                Event::Reject,   Event::ConfirmNotSent, Event::Resolve, Event::Reopen,  Event::Reopen};
        std::optional<engine::Engine> engine;
        for (int step = 0; step < 120; ++step) {
            desk.n8n.with([&](State& state) {
                state.retry =
                    std::array{Retry::Fails, Retry::Fails, Retry::IsRefused, Retry::IsLost}[random.bounded(4)];
                state.cutsRetryAnswer = random.bounded(3) == 0;
            });
            if (const int choice = random.bounded(10); choice < 3)
                engine::requestReplay(desk.store(), {.id = {"prod", id}, .acceptsRisk = true, .reason = "checked"});
            else if (choice < 9)
                act(desk, id, events[random.bounded(10)]);
            else
                engine.reset();
            if (!engine)
                engine.emplace(database.location(), engine::Engine::Options());
            engine->wake();
            QTest::qSleep(random.bounded(15));
        }
        engine.reset();

        // The log alone tells the case's story: each send follows a decision of its own, and the states link up.
        QString state = "pending_manual";
        bool isDecided = false;
        qsizetype sends = 0;
        for (const store::AuditEntry& entry : desk.detail(id).history) {
            if (entry.action == "replay_sent") {
                QVERIFY(std::exchange(isDecided, false));
                ++sends;
            } else if (!entry.after.isEmpty()) {
                QCOMPARE(entry.before, std::exchange(state, entry.after));
                isDecided = entry.action == (isL1 ? "approve" : "replay");
            }
        }
        QCOMPARE(state, desk.state(id));
        QVERIFY(desk.n8n.retryRequests() <= sends);
        QCOMPARE(desk.read([](store::Db& db) { return store::verifyAudit(db, {}); }).problem,
                 store::AuditVerification::Problem::None);
    }
};

QTEST_GUILESS_MAIN(TestReplay)
#include "tst_replay.moc"
