#include "models/engine/auto/amount.h"
#include "models/engine/auto/policyedit.h"
#include "models/engine/auto/schedulefile.h"
#include "models/engine/casecommands.h"
#include "models/engine/engine.h"
#include "models/engine/policy/policycommands.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/store/policies.h"
#include "tests/engine/desk.h"
#include "tests/support/services.h"

#include <QRandomGenerator>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::testing;
using domain::Tier;
using State = FaultyN8n::State;
using Retry = State::Retry;
using store::BreakerMode;

namespace {

/// A desk whose workflow "wf1" is in L3, with short waits.
class Post : public Desk {
public:
    explicit Post(const TestDatabase& database) : Desk(database)
    {
        setTier(Tier::L3);
        change([](domain::Policy& policy) {
            policy.retriesPerMinute = 0;
            for (const Tier tier : {Tier::L2, Tier::L3, Tier::L4}) {
                policy.tiers[tier].retries.firstWaitMs = 100;
                policy.tiers[tier].retries.jitter = domain::Jitter::None;
            }
        });
    }

    void change(const std::function<void(domain::Policy&)>& edit)
    {
        store::PolicyVersion version = read(store::currentPolicy);
        edit(version.policy);
        const auto saved = engine::savePolicy(store(), version.policy, version.number, "For the test");
        QCOMPARE(saved ? QString() : saved.error().message, QString());
    }

    void set(const QString& scope, const QString& field, const QString& value)
    {
        change([&](domain::Policy& policy) { policy = domain::withField(policy, scope, field, value).value(); });
    }

    void setTier(Tier tier, const QString& workflow = "wf1")
    {
        QVERIFY(engine::setTier(store(), "prod", workflow, tier));
        QTest::qSleep(3);
    }

    void force(BreakerMode mode) { QVERIFY(engine::forceBreaker(store(), {"prod", "wf1"}, "Step", mode, {})); }
    void retriesWill(Retry retry)
    {
        n8n.with([&](State& state) { state.retry = retry; });
    }

    qint64 fail(MadeUpRun run = {})
    {
        run.isFresh = true;
        return n8n.add(run);
    }

    void watch() { m_engine.emplace(store().location(), engine::Engine::Options{.isStanding = true}); }
    void stop() { m_engine.reset(); }

    store::CaseDetail decided(qint64 id)
    {
        const auto find = [&](store::Db& db) {
            return engine::caseDetailWithDecision(db, store::caseOf(db, {"prod", id}).key);
        };
        return store().read(find).value_or(store::CaseDetail());
    }

    void await(qint64 id, const QString& state)
    {
        waitUntil([&] { return decided(id).row.key != 0 && nameOf(decided(id).row.state) == state; }, state);
    }

    void awaitPhase(qint64 id, store::Phase phase)
    {
        const auto hasPhase = [&](store::Db& db) {
            const auto schedule = store::schedule(db, store::caseOf(db, {"prod", id}).key);
            return schedule && schedule->phase == phase;
        };
        waitUntil([&] { return store().read(hasPhase).value_or(false); }, domain::nameOf(phase));
    }

    /// One step of the scheduler, while no engine runs.
    void step(qint64 id, const std::function<void(engine::ScheduleFile&)>& take)
    {
        QVERIFY(store().write([&](store::Db& db) {
            engine::ScheduleFile file(db, store::caseOf(db, {"prod", id}));
            take(file);
        }));
    }

    /// A new case whose automatic replay is queued.
    qint64 queued()
    {
        const qint64 id = fail();
        sync();
        step(id, &engine::ScheduleFile::admit);
        step(id, &engine::ScheduleFile::decide);
        step(id, [](engine::ScheduleFile& file) { QVERIFY(file.release(false)); });
        return id;
    }

    /// The least time between two retries falling due.
    qint64 leastGap()
    {
        const auto entries = read([](store::Db& db) {
            return store::auditEntries(db, {.action = "retry_due"}, store::AuditOrder::NewestFirst, 0, 1000);
        });
        qint64 least = std::numeric_limits<qint64>::max();
        for (size_t place = 1; place < entries.size(); ++place)
            least = std::min(least, entries[place - 1].at - entries[place].at);
        return least;
    }

private:
    std::optional<engine::Engine> m_engine;
};

std::shared_ptr<const Json> evidence(const Json& parameters, const Json& item = Json::object())
{
    const Json run = {{"input", Json::array({Json::object(), item})}};
    const Json node = {{"name", "Ask"}, {"parameters", parameters}, {"runs", Json::array({run})}};
    return std::make_shared<const Json>(Json{{"nodes", Json::array({node})}});
}

const domain::Outline oneNode{.nodes = {{.name = "Ask"}}, .failedNode = 0};

} // namespace

class TestAutoRetry : public QObject {
    Q_OBJECT

private slots:
    void onlyAStandingEngineActs_data() { TestDatabase::addRows(); }
    void onlyAStandingEngineActs()
    {
        BELAY_FETCH_DATABASE(database);
        Post post(database);
        post.set("L3", "amount", R"({"pointer": "/total", "limit": "1000"})");
        const qint64 old = post.n8n.add();
        const qint64 large = post.fail({.items = {QJsonObject{{"total", "1.200,50"}}}});
        const qint64 fresh = post.fail();
        const qint64 queued = post.queued();
        post.sync();
        QCOMPARE(post.actions(fresh), "open");
        QCOMPARE(post.state(queued), "replaying");
        QCOMPARE(post.n8n.retryRequests(), 0);

        post.watch();
        post.await(fresh, "resolved");
        post.await(queued, "resolved");
        QCOMPARE(post.n8n.retryRequests(), 2);
        QCOMPARE(post.detail(fresh).latestReplay->requestedBy, "(belay)");
        QCOMPARE(post.actions(old), "open");
        QVERIFY(post.decided(old).decision.contains("before the policy came into force"));
        QVERIFY(post.detail(large).row.isUrgent);
        QVERIFY(post.decided(large).decision.contains("is 1.200,50, which is over the limit of 1000"));
    }

    void checksAgainAsItSends_data()
    {
        QTest::addColumn<QString>("meanwhile");
        for (const char* row : {"L1", "policy", "pause", "breaker", "assign"})
            QTest::newRow(row) << row;
    }
    void checksAgainAsItSends()
    {
        QFETCH(QString, meanwhile);
        const TestDatabase database;
        Post post(database);
        const qint64 id = post.queued();
        if (meanwhile == "L1")
            post.setTier(Tier::L1);
        else if (meanwhile == "policy")
            post.change(
                [](domain::Policy& policy) { policy.tiers[Tier::L3].budgets.erase(domain::ErrorClass::Upstream); });
        else if (meanwhile == "pause")
            QVERIFY(engine::setPaused(post.store(), true, "Maintenance"));
        else if (meanwhile == "breaker")
            post.force(BreakerMode::ForcedOpen);
        else
            QVERIFY(post.store().write([&](store::Db& db) {
                engine::CaseFile(db, store::caseOf(db, {"prod", id}), engine::Actor::Person).assign("on-call", {});
            }));
        post.watch();
        post.awaitPhase(id, meanwhile == "pause"     ? store::Phase::Undecided
                            : meanwhile == "breaker" ? store::Phase::Held
                                                     : store::Phase::Over);
        QCOMPARE(post.n8n.retryRequests(), 0);
        QCOMPARE(post.state(id), meanwhile == "breaker" ? "retry_scheduled" : "pending_manual");
        if (meanwhile == "pause" || meanwhile == "breaker") {
            QVERIFY(engine::setPaused(post.store(), false, "Done"));
            post.force(BreakerMode::Auto);
            post.await(id, "resolved");
            QCOMPARE(post.n8n.retryRequests(), 1);
        }
    }

    void spreadsWhatIsOverdue_data()
    {
        QTest::addColumn<bool>("isOneService");
        QTest::newRow("after a pause") << false;
        QTest::newRow("by the rate limit") << true;
    }
    void spreadsWhatIsOverdue()
    {
        QFETCH(bool, isOneService);
        const TestDatabase database;
        Post post(database);
        post.set("all", "retries_per_minute", "200");
        post.force(BreakerMode::ForcedClosed);
        QList<qint64> ids;
        for (int place = 0; place < 6; ++place) {
            const QString url = QString("https://api%1.example.com/things/%2").arg(isOneService ? 0 : place).arg(place);
            ids << post.fail({.stepParameters = {{"url", url}}});
        }
        post.sync();
        for (const qint64 id : ids) {
            post.step(id, &engine::ScheduleFile::admit);
            post.step(id, &engine::ScheduleFile::decide);
        }
        QVERIFY(engine::setPaused(post.store(), true, "Maintenance"));
        post.watch();
        QTest::qWait(1300);
        QCOMPARE(post.n8n.retryRequests(), 0);
        QVERIFY(post.decided(ids[0]).decision.contains("has paused"));
        QVERIFY(engine::setPaused(post.store(), false, "Done"));
        for (const qint64 id : ids)
            post.await(id, "resolved");
        QVERIFY(post.leastGap() >= (isOneService ? 300 : 95));
    }

    void aWaitAskedOfOneCaseHoldsForTheService()
    {
        const TestDatabase database;
        Post post(database);
        const qint64 asked = post.fail({.httpCode = "429", .description = "Please try again in 2s."});
        const qint64 other = post.fail();
        post.watch();
        post.await(other, "resolved");
        QVERIFY(post.detail(other).latestReplay->requestedAt >= post.detail(asked).row.failedAt + 2000);
    }

    void whatWasNotSentCostsNothing()
    {
        const TestDatabase database;
        Post post(database);
        post.setTier(Tier::L4);
        post.retriesWill(Retry::IsRefused);
        const qint64 id = post.fail();
        post.watch();
        waitUntil([&] { return post.n8n.retryRequests() == 1; }, "the first try");
        post.retriesWill(Retry::Fails);
        post.await(id, "discarded");
        QCOMPARE(post.n8n.retryRequests(), 2);
        QVERIFY(post.leastGap() >= 2000);

        post.retriesWill(Retry::IsRefused);
        post.stop();
        const qint64 refused = post.queued();
        QVERIFY(post.store().write([](store::Db& db) { db.run("UPDATE schedules SET unsent = 8"); }));
        post.watch();
        post.awaitPhase(refused, store::Phase::Over);
        QVERIFY(post.decided(refused).decision.contains("could not be sent in 9 tries"));
    }

    void anUnknownOutcomeIsNeverRetried()
    {
        const TestDatabase database;
        Post post(database);
        post.retriesWill(Retry::IsLost);
        const qint64 id = post.fail();
        post.watch();
        post.await(id, "outcome_unknown");
        post.retriesWill(Retry::Succeeds);
        QVERIFY(engine::act(post.store(), {"prod", id}, domain::Event::ConfirmNotSent, "Nothing arrived", 0));
        post.awaitPhase(id, store::Phase::Over);
        QCOMPARE(post.n8n.retryRequests(), 1);
    }

    void theNextDaysRerunRunsOnce()
    {
        const TestDatabase database;
        Post post(database);
        post.retriesWill(Retry::Fails);
        const qint64 id = post.fail();
        post.watch();
        post.await(id, "deferred");
        QCOMPARE(post.n8n.retryRequests(), 3);
        QVERIFY(post.store().write([](store::Db& db) {
            const qint64 shift = qint64{30} * 3'600'000;
            db.run("UPDATE cases SET failed_at = failed_at - ?", {shift});
            db.run("UPDATE workflows SET tier_since = tier_since - ?", {shift});
            db.run("UPDATE instances SET policy_since = policy_since - ?", {shift});
            db.run("UPDATE schedules SET due_at = ?", {db.now()});
        }));
        post.await(id, "dead_letter");
        QCOMPARE(post.n8n.retryRequests(), 4);
    }

    void probesCostNoCaseItsBudget_data() { TestDatabase::addRows(); }
    void probesCostNoCaseItsBudget()
    {
        BELAY_FETCH_DATABASE(database);
        Post post(database);
        post.setTier(Tier::L4);
        post.set("L4", "breaker.probe_after", "1s");
        post.set("L4", "retries.give_up_after", "3s");
        post.retriesWill(Retry::Fails);
        post.watch();
        const QList<qint64> ids = post.n8n.with([](State& state) {
            QList<qint64> added;
            for (int count = 0; count < 8; ++count)
                added << state.add({.isFresh = true});
            return added;
        });
        waitUntil([&] { return post.n8n.retryRequests() >= 3; }, "three probes");
        QVERIFY(post.leastGap() >= 1000);
        QCOMPARE(post.read(engine::breakers).at(0).state, engine::BreakerState::Open);

        post.set("L4", "breaker.probe_after", "1h");
        post.retriesWill(Retry::Succeeds);
        post.fail({.status = "success"});
        for (const qint64 id : ids)
            post.await(id, "resolved");
        QCOMPARE(post.read(engine::breakers).at(0).state, engine::BreakerState::Closed);
    }

    void retriesOnlyWhatCannotRepeatAWrite_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 1; seed <= 3; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void retriesOnlyWhatCannotRepeatAWrite()
    {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        const TestDatabase database;
        Post post(database);
        post.retriesWill(Retry::Fails);
        const std::map<Tier, int> budgets = {
            {Tier::L1, 0}, {Tier::L2, 2}, {Tier::L3, 3}, {Tier::L4, 1}, {Tier::Unassigned, 0}};
        std::map<qint64, int> expected;
        QList<qint64> takenOver;
        for (int count = 0; count < 24; ++count) {
            const Tier tier = std::array{
                Tier::L1, Tier::L2, Tier::L3, Tier::L4, Tier::Unassigned, Tier::L2, Tier::L3}[random.bounded(7)];
            MadeUpRun run{.workflowId = QString("random%1").arg(count),
                          .httpCode =
                              std::array{"429", "503", "ECONNABORTED", "ECONNREFUSED", "401"}[random.bounded(5)]};
            const bool writes = random.bounded(2) == 0;
            if (writes)
                run.stepParameters = postTo("https://bank.example.com/payments");
            if (random.bounded(4) == 0)
                run.items.append(QJsonObject{{"order", "A-1002"}});
            enum { Predates, Manual, TakenOver, RetriedInN8n, SubWorkflow, Kinds = 12 };
            const int kind = random.bounded(Kinds);
            run.mode = kind == Manual ? "manual" : kind == SubWorkflow ? "integrated" : "webhook";
            if (kind != Predates && tier != Tier::Unassigned)
                post.setTier(tier, run.workflowId);
            const qint64 id = post.fail(run);
            QTest::qSleep(3);
            if (tier != Tier::Unassigned)
                post.setTier(tier, run.workflowId);
            if (kind == TakenOver)
                takenOver << id;
            run.retryOf = id;
            if (kind == RetriedInN8n)
                post.fail(run);
            const bool wasRefused = run.httpCode == "429" || run.httpCode == "ECONNREFUSED";
            const bool isSafe = !writes || (wasRefused && run.items.size() == 1);
            expected[id] = kind > SubWorkflow && isSafe && run.httpCode != "401" ? budgets.at(tier) : 0;
        }
        post.sync();
        for (const qint64 id : takenOver) {
            QVERIFY(engine::act(post.store(), {"prod", id}, domain::Event::TakeOver, {}, 0));
            QVERIFY(engine::act(post.store(), {"prod", id}, domain::Event::Release, {}, 0));
        }
        post.watch();
        const auto isAtRest = [&](store::Db& db) {
            return store::unseenCases(db, post.instance).empty() &&
                   db.integer("SELECT COUNT(*) FROM schedules WHERE phase <> 'over' AND step <> 'rerun'") == 0;
        };
        waitUntil([&] { return post.read(isAtRest); }, "the policy to come to rest");
        const QList<qint64> requests = post.n8n.with([](State& state) { return state.retryRequests; });
        for (const auto& [id, count] : expected) {
            const store::CaseDetail detail = post.decided(id);
            qsizetype sent = 0;
            for (const domain::Attempt& attempt : detail.attempts)
                sent += requests.count(attempt.run.id);
            QVERIFY2(sent == count, qPrintable(QString("%1, not %2: ").arg(sent).arg(count) + detail.decision));
            QVERIFY(!detail.decision.isEmpty());
        }
    }

    void readsAmountsAsPeopleWriteThem()
    {
        const auto why = [](const Json& amount, const char* limit = "1200.5") {
            return engine::whyUrgent({{}, "/order/total", limit}, oneNode,
                                     *evidence({}, {{"order", {{"total", amount}}}}));
        };
        for (const Json& within : Json::array({1200.5, "1,200.50", "1.200,50 €", "USD 1 200.5", "-5000", "(9,999.00)",
                                               "1,100", "0,5", "", nullptr, 1e-7, "۱۲۰۰"}))
            QVERIFY2(why(within).isEmpty(), qPrintable(why(within)));
        for (const Json& over : Json::array({1200.51, "1200.500000000000000001", "$1,200.51", "1.200,51", "1'300",
                                             "1,20,000", "1.000.000", 1e21, "１３００元"}))
            QVERIFY2(why(over).contains("which is over"), over.dump().c_str());
        QVERIFY(why("1.300").contains("can be read as"));
        QVERIFY(why("[masked: card …4242]").contains("masked"));
        QVERIFY(why("2k").contains("cannot be read"));
        QVERIFY(!why(9007199254740993, "9007199254740992").isEmpty());
    }

    void editsModelAndPromptWhereverTheyStand()
    {
        const auto edited = [](const Json& parameters, bool isModel, const Json& first = {}) {
            engine::PolicyEdit edit(oneNode, evidence(parameters));
            edit.restore(*evidence(first));
            const Result<> fits = isModel ? edit.useFallback({.model = "small"}) : edit.addInstruction("Say {{ 1 }}");
            QStringList steps;
            for (const domain::EditStep& step : edit.steps())
                steps << nameOf(step.kind) + ' ' + step.pointer + ' ' +
                             json::text(*json::parse(step.value.toStdString()));
            return fits ? steps.join('|') : fits.error().message;
        };
        QCOMPARE(edited({{"model", "={{ $json.model }}"}}, true), "set /model small");
        QCOMPARE(edited({{"modelId", {{"value", "large"}}}}, true), "set /modelId/value small");
        QCOMPARE(edited({{"jsonBody", "={{ { model: 'large', n: 1 } }}"}}, true),
                 "set_expression /jsonBody ={{ { model: \"small\", n: 1 } }}");
        QVERIFY(edited({{"modelName", "small"}}, true).contains("already"));
        QVERIFY(edited({{"url", "x"}}, true).contains("no model"));

        QCOMPARE(edited({{"text", "Sum up"}}, false), "set /text Sum up\n\nSay {{ 1 }}");
        QVERIFY(edited({{"text", "={{ $json.q }}"}}, false).startsWith("set_expression /text ={{ $json.q }}\n\n{{ "));
        QVERIFY(!edited({{"text", "={{ $json.q }}"}}, false).contains("{{ 1 }}"));
        QVERIFY(edited({{"jsonBody", "={\"messages\": [{\"content\": \"Hi\"}]}"}}, false)
                    .endsWith("\"Say \\u007b\\u007b 1 \\u007d\\u007d\\n\\nHi\"}]}"));
        // What an earlier edit has left in the snapshot is taken out.
        QCOMPARE(edited({{"text", "Go\n\nSay {{ 1 }}"}, {"model", "small"}}, false, {{"text", "Go"}, {"model", "=m"}}),
                 "set_expression /model =m");
    }
};

QTEST_GUILESS_MAIN(TestAutoRetry)
#include "tst_autoretry.moc"
