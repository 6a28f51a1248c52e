#include "models/engine/engine.h"
#include "models/engine/sync/syncer.h"
#include "models/engine/workflows/tiercommands.h"
#include "tests/engine/desk.h"

#include <QRandomGenerator>

using namespace belay;
using namespace belay::testing;
using State = FaultyN8n::State;
using Ids = QList<qint64>;

namespace {

/// Every seventh run fails. Returns those.
Ids addHistory(Desk& desk, int count)
{
    Ids failures;
    for (int i = 0; i < count; ++i) {
        const qint64 id = desk.n8n.add({.status = i % 7 == 0 ? "error" : "success"});
        if (i % 7 == 0)
            failures << id;
    }
    return failures;
}

void end(Desk& desk, qint64 id, const QString& status)
{
    desk.n8n.with([&](State& state) { state.runs.at(id).status = status; });
}

/// The sync without its loop, so that a test decides where it stops.
struct Stepper {
    explicit Stepper(Desk& desk)
        : client({desk.n8n.url(), "key"}),
          readAhead(desk.store().location(), {desk.n8n.url(), "key"}, desk.instance, {}),
          syncer(
              desk.store(), client,
              desk.store().write([&](store::Db& db) { return store::takeLease(db, desk.instance, "test", 0); }).value(),
              &readAhead)
    {
    }

    bool catchUp()
    {
        bool isWell = syncer.look().has_value();
        while (isWell && syncer.hasWork())
            isWell = syncer.work().has_value();
        return isWell;
    }

    n8n::Client client;
    engine::ReadAhead readAhead;
    engine::Syncer syncer;
};

void setFault(State& state, const QString& fault)
{
    if (fault == "an older server")
        state.rejectedFilters = {"new", "crashed", "unknown"};
    if (fault == "rejects every filter")
        state.rejectedFilters = {"new", "crashed", "running", "waiting", "error", "canceled"};
    state.hidesWaitingRuns = fault == "an older server";
    state.ignoresFilters = fault == "ignores filters";
    state.repeatsCursor = fault == "repeats a cursor";
    state.ignoresCursor = fault == "ignores cursors";
    state.omitsCursor = fault == "gives no cursor";
}

const QStringList faults = {"none",
                            "an older server",
                            "rejects every filter",
                            "ignores filters",
                            "repeats a cursor",
                            "ignores cursors",
                            "gives no cursor"};

} // namespace

class TestSync : public QObject {
    Q_OBJECT

private slots:
    void findsEachFailureOnce_data() { TestDatabase::addRows(); }
    void findsEachFailureOnce()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        Ids failures = addHistory(desk, 700);
        failures << desk.n8n.add({.status = "crashed"}) << desk.n8n.add({.status = "canceled"})
                 << desk.n8n.add({.endsBeforeItStarts = true});
        desk.n8n.add({.status = "canceled", .isStoppedByHand = true});
        desk.n8n.add({.status = "waiting"});

        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), failures);
        QVERIFY2(desk.n8n.with([](State& state) { return state.singleReads; }) < 10, "history is read by pages");
        const qint64 revision = desk.read(store::revision);
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.read(store::revision), revision);
        QCOMPARE(desk.detail(failures.back() - 1).row.errorClass, domain::ErrorClass::Timeout);
        const domain::RunSummary odd = desk.detail(failures.back()).attempts.front().run;
        QCOMPARE(odd.stoppedAt, odd.startedAt);
    }

    void findsLateFailuresOnAFaultyServer_data()
    {
        QTest::addColumn<QString>("fault");
        for (const QString& fault : faults)
            QTest::newRow(qPrintable(fault)) << fault;
    }
    void findsLateFailuresOnAFaultyServer()
    {
        QFETCH(QString, fault);
        const TestDatabase database;
        Desk desk(database);
        desk.n8n.with([&](State& state) { setFault(state, fault); });
        const Ids slow = {desk.n8n.add({.status = "running"}), desk.n8n.add({.status = "waiting"}),
                          desk.n8n.add({.status = "new"})};
        const Ids failures = addHistory(desk, 600);

        // One syncer throughout, so that no sweep at a start can cover for it.
        Stepper stepper(desk);
        QVERIFY(stepper.catchUp());
        QCOMPARE(desk.cases(), failures);
        for (const qint64 id : slow)
            end(desk, id, "error");
        QTRY_COMPARE_WITH_TIMEOUT((stepper.catchUp(), desk.cases()), slow + failures, patienceMs);
    }

    void findsRunsThatWaitUnlisted()
    {
        const TestDatabase database;
        Desk desk(database);
        desk.n8n.with([](State& state) { setFault(state, "an older server"); });
        addHistory(desk, 10);
        const auto waitAfter = [&](int unsavedRuns) {
            desk.n8n.with([&](State& state) { state.lastId += unsavedRuns; });
            return desk.n8n.add({.status = "waiting"});
        };
        const auto isKnown = [&](qint64 id) {
            return desk.read([&](store::Db& db) { return store::knownRun(db, desk.instance, id).has_value(); });
        };
        const Ids near = {waitAfter(15), waitAfter(15), waitAfter(0)};
        QCOMPARE(desk.sync(), "");
        QVERIFY(std::ranges::all_of(near, isKnown));

        // Past any search ahead, a later run shows how far the ids have come.
        const qint64 buried = waitAfter(300);
        desk.n8n.with([](State& state) { state.lastId += 1100; });
        desk.n8n.add({.status = "running"});
        Stepper stepper(desk);
        QVERIFY(stepper.catchUp() && isKnown(buried));

        const qint64 far = waitAfter(150);
        for (int looks = 0; looks < 180 && !isKnown(far); ++looks)
            QVERIFY(stepper.catchUp());
        QVERIFY(isKnown(far));
    }

    void findsAFailureThatListsMisplace()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 hidden = desk.n8n.add();
        const Ids failures = addHistory(desk, 300);
        const qint64 stale = desk.n8n.add();
        desk.n8n.with([&](State& state) {
            state.unlisted = {hidden};
            state.listedAsRunning = {stale};
        });
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), failures + Ids{stale});

        desk.n8n.with([](State& state) { state.unlisted.clear(); });
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), Ids{hidden} + failures + Ids{stale});
    }

    void anUnreadableRunBecomesACaseAndIsReadLater_data()
    {
        QTest::addColumn<int>("status");
        for (const int status : {500, 502, 403})
            QTest::addRow("%d", status) << status;
    }
    void anUnreadableRunBecomesACaseAndIsReadLater()
    {
        QFETCH(int, status);
        const TestDatabase database;
        Desk desk(database);
        const Ids failures = addHistory(desk, 70);
        desk.n8n.with([&](State& state) {
            state.unreadable = {failures[4]};
            state.unreadableStatus = status;
        });
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), failures);
        QCOMPARE(desk.cases({.errorClass = domain::ErrorClass::Unknown}), Ids{failures[4]});
        QVERIFY(desk.detail(failures[4]).row.message.contains("could not read"));
        QCOMPARE(desk.detail(failures[4]).verdict.safety(), domain::Safety::Risky);

        desk.n8n.with([](State& state) { state.unreadable.clear(); });
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.detail(failures[4]).row.errorClass, domain::ErrorClass::Upstream);
        QCOMPARE(desk.actions(failures[4]), "open read_again");
    }

    void fillsInNewestFirstAndGoesOnAfterAnOutage()
    {
        const TestDatabase database;
        Desk desk(database);
        const Ids failures = addHistory(desk, 1500);
        desk.n8n.with([](State& state) { state.requestsUntilDown = 10; });
        QVERIFY(desk.sync().contains("503"));
        const Ids early = desk.cases();
        QVERIFY(!early.isEmpty() && early.size() < failures.size());
        QCOMPARE(early, failures.last(early.size()));
        const store::SyncStatus status = desk.read(store::instances).front().sync;
        QVERIFY(status.done > 0 && status.done < status.total);

        desk.n8n.with([](State& state) { state.requestsUntilDown = -1; });
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), failures);
        QCOMPARE(desk.cases({.errorClass = domain::ErrorClass::Unknown}), Ids());
    }

    void readsALongHistoryAhead_data()
    {
        QTest::addColumn<QString>("fault");
        for (const QString& fault : faults)
            QTest::newRow(qPrintable(fault)) << fault;
    }
    void readsALongHistoryAhead()
    {
        QFETCH(QString, fault);
        const TestDatabase database;
        Desk desk(database);
        Ids failures = addHistory(desk, 1100);
        const qint64 retry = desk.n8n.add({.retryOf = failures[60]});
        desk.n8n.with([&](State& state) { setFault(state, fault); });

        // A new failure and an outage fall between pages that are already read.
        Stepper stepper(desk);
        QVERIFY(stepper.syncer.look() && stepper.syncer.work() && stepper.syncer.work());
        failures << desk.n8n.add();
        desk.n8n.with([](State& state) { state.requestsUntilDown = 6; });
        QVERIFY(!stepper.catchUp());
        desk.n8n.with([](State& state) { state.requestsUntilDown = -1; });
        QVERIFY(stepper.catchUp());
        QCOMPARE(desk.cases(), failures);
        QVERIFY(desk.read([&](store::Db& db) { return store::knownRun(db, desk.instance, retry)->caseKey; }) != 0);
    }

    void finishesOnABusyServer()
    {
        const TestDatabase database;
        Desk desk(database);
        const Ids failures = addHistory(desk, 1000);
        desk.n8n.with([](State& state) {
            state.isBusy = true;
            state.notFoundMessage = "Execution not found";
        });
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), failures);
    }

    void getsOnWhereNoStepFitsBetweenTwoOutages()
    {
        const TestDatabase database;
        Desk desk(database);
        Ids failures(40);
        std::ranges::generate(failures, [&] { return desk.n8n.add({.status = "crashed"}); });
        desk.n8n.with([](State& state) { state.downPeriod = 12; });
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), failures);
    }

    void anIdleLookIsOneRequest()
    {
        const TestDatabase database;
        Desk desk(database);
        addHistory(desk, 30);
        Stepper stepper(desk);
        QVERIFY(stepper.catchUp());
        desk.n8n.with([](State& state) { state.requests = 0; });
        QVERIFY(stepper.catchUp());
        QCOMPARE(desk.n8n.with([](State& state) { return state.requests; }), 1);

        desk.n8n.add({.status = "waiting"});
        QVERIFY(stepper.catchUp());
        desk.n8n.with([](State& state) { state.requests = 0; });
        // The waiting runs are listed at every other look.
        QTest::qSleep(1300);
        QVERIFY(stepper.catchUp());
        QCOMPARE(desk.n8n.with([](State& state) { return state.requests; }), 2);
    }

    void joinsRetriesToTheirCase_data() { TestDatabase::addRows(); }
    void joinsRetriesToTheirCase()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        const qint64 first = desk.n8n.add();
        const qint64 pruned = desk.n8n.add();
        const qint64 timedOut = desk.n8n.add({.status = "canceled"});
        for (int i = 0; i < 300; ++i)
            desk.n8n.add({.status = "success"});
        const qint64 second = desk.n8n.add({.retryOf = first, .httpCode = "429"});
        const qint64 orphan = desk.n8n.add({.retryOf = pruned});
        desk.n8n.add({.retryOf = pruned});
        desk.n8n.add({.status = "success", .retryOf = timedOut});
        desk.n8n.with([&](State& state) { state.runs.erase(pruned); });

        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), (Ids{first, pruned, timedOut}));
        QCOMPARE(desk.detail(second).row.errorClass, domain::ErrorClass::RateLimit);
        QCOMPARE(desk.detail(orphan).row.attempts, 3);
        QCOMPARE(desk.state(timedOut), "pending_manual");

        desk.n8n.add({.status = "success", .retryOf = second});
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.actions(first), "open join retried_in_n8n");
        QCOMPARE(desk.state(first), "resolved");
    }

    void aSubWorkflowAndItsParentAreOneCase_data() { TestDatabase::addRows(); }
    void aSubWorkflowAndItsParentAreOneCase()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        const qint64 parent = desk.n8n.add({.status = "running", .childId = 2});
        const qint64 child = desk.n8n.add({.workflowId = "child", .parentId = parent});
        const qint64 notAwaited = desk.n8n.add({.workflowId = "other", .parentId = parent});
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), (Ids{child, notAwaited}));
        QCOMPARE(desk.replay(child), "held_back");
        QVERIFY(engine::setTier(desk.store(), "prod", "child", domain::Tier::L1));

        end(desk, parent, "error");
        const qint64 together = desk.n8n.add({.childId = 5});
        desk.n8n.add({.workflowId = "child", .booksFirst = false, .parentId = together});
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), (Ids{parent, notAwaited, together}));
        QCOMPARE(desk.detail(child).row.id.execution, parent);
        QCOMPARE(desk.detail(parent).row.attempts, 1);
        QCOMPARE(desk.cases({.tier = domain::Tier::L1}), (Ids{parent, together}));
        QCOMPARE(desk.detail(parent).verdict.safety(), domain::Safety::Risky);
        QCOMPARE(desk.detail(together).verdict.safety(), domain::Safety::Safe);
    }

    void keepsManualRunsOutOfTheQueue()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 manual = desk.n8n.add({.mode = "manual"});
        const qint64 live = desk.n8n.add();
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases({}), Ids{live});
        QCOMPARE(desk.cases(), (Ids{manual, live}));
    }

    void noticesPruning()
    {
        const TestDatabase database;
        Desk desk(database);
        const Ids failures = addHistory(desk, 20);
        QCOMPARE(desk.sync(), "");
        desk.n8n.with([&](State& state) { state.runs.erase(failures[0]); });
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.actions(failures[0]), "open pruned");
        QCOMPARE(desk.detail(failures[0]).verdict.safety(), domain::Safety::Blocked);
        QCOMPARE(desk.detail(failures[1]).verdict.safety(), domain::Safety::Safe);
    }

    void newRunsDoNotKeepEarlierOnesWaiting()
    {
        const TestDatabase database;
        Desk desk(database);
        Ids failures = addHistory(desk, 200);
        Stepper stepper(desk);
        QVERIFY(stepper.catchUp());
        // As when each step between the looks fails.
        for (int look = 0; look < 20; ++look) {
            failures << desk.n8n.add();
            QVERIFY(stepper.syncer.look());
        }
        QVERIFY(stepper.syncer.work());
        QCOMPARE(desk.cases(), failures);
    }

    void waitsForTheEngineThatHoldsTheLease()
    {
        const TestDatabase database;
        Desk desk(database);
        const engine::Engine watcher(database.location(), {});
        QTRY_VERIFY_WITH_TIMEOUT(desk.read(store::instances).front().isWatched, patienceMs);
        const qint64 id = desk.n8n.add();
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.replay(id), "succeeded");
        QCOMPARE(desk.read([](store::Db& db) { return db.integer("SELECT lease_epoch FROM instances"); }), 1);
    }

    void missesNothingUnderRandomEvents_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 2 * faults.size(); ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    void missesNothingUnderRandomEvents()
    {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        const TestDatabase database;
        Desk desk(database);
        desk.n8n.with([&](State& state) { setFault(state, faults[seed % faults.size()]); });
        const QStringList statuses = {"success", "success", "success", "success", "success", "success",
                                      "success", "success", "error",   "crashed", "running", "waiting"};
        auto stepper = std::make_unique<Stepper>(desk);
        const auto endSome = [&](State& state, int oneIn) {
            for (auto& entry : state.runs) {
                MadeUpRun& run = entry.second;
                if ((run.status == "running" || run.status == "waiting") && random.bounded(oneIn) == 0)
                    run.status = random.bounded(2) == 0 ? "error" : "success";
            }
        };

        for (int round = 0; round < 25; ++round) {
            desk.n8n.with([&](State& state) {
                for (int runs = random.bounded(12) == 0 ? 280 : random.bounded(6); runs > 0; --runs) {
                    const auto earlier = state.runs.find(random.bounded(state.lastId + 1));
                    const bool retries = earlier != state.runs.end() && earlier->second.status == "error";
                    state.add(
                        {.status = statuses[random.bounded(statuses.size())], .retryOf = retries ? earlier->first : 0});
                    state.lastId += random.bounded(20) == 0 ? 1 : 0;
                }
                endSome(state, 3);
                state.requestsUntilDown = random.bounded(3) == 0 ? random.bounded(8) : -1;
            });
            if (random.bounded(5) == 0)
                stepper = std::make_unique<Stepper>(desk);
            bool isWell = stepper->syncer.look().has_value();
            for (int steps = random.bounded(4); steps > 0 && isWell && stepper->syncer.hasWork(); --steps)
                isWell = stepper->syncer.work().has_value();
        }

        Ids firsts;
        qint64 failures = 0;
        desk.n8n.with([&](State& state) {
            state.requestsUntilDown = -1;
            endSome(state, 1);
            for (const auto& [id, run] : state.runs) {
                failures += run.status != "success" ? 1 : 0;
                if (run.status != "success" && run.retryOf == 0)
                    firsts.prepend(id);
            }
        });
        QVERIFY(Stepper(desk).catchUp());
        QCOMPARE(desk.cases(), firsts);
        QCOMPARE(desk.read([](store::Db& db) {
            return db.integer("SELECT COUNT(*) FROM executions WHERE status <> 'success' AND case_id > 0");
        }),
                 failures);
    }
};

QTEST_GUILESS_MAIN(TestSync)
#include "tst_sync.moc"
