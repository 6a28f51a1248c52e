#include "models/engine/casecommands.h"
#include "models/engine/engine.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/store/people.h"
#include "tests/e2e/cli.h"
#include "tests/engine/bulkdesk.h"

#include <QRandomGenerator>

#include <csignal>

using namespace belay;
using namespace belay::testing;
using domain::Event;
using Ids = QList<qint64>;
using State = FaultyN8n::State;
using Retry = State::Retry;

namespace {

const MadeUpRun payment{.stepParameters = postTo("https://bank.example.com/payments")};

bool resume(BulkDesk& desk)
{
    return engine::resumeBatch(desk.store(), desk.batch, {}, "Fixed").has_value();
}

bool cancel(BulkDesk& desk)
{
    return engine::cancelBatch(desk.store(), desk.batch, "Not now").has_value();
}

bool isEachOnce(const Ids& sorted)
{
    return std::ranges::adjacent_find(sorted) == sorted.end();
}

void setRole(BulkDesk& desk, const QString& person, domain::Role role)
{
    QVERIFY(desk.store().write([&](store::Db& db) { store::savePerson(db, {person, role}); }));
}

} // namespace

class TestBulk : public QObject {
    Q_OBJECT

private slots:
    void oneOfEachCauseGoesFirst_data() { TestDatabase::addRows(); }
    void oneOfEachCauseGoesFirst()
    {
        BELAY_FETCH_DATABASE(database);
        BulkDesk desk(database);
        desk.add("a", 6);
        desk.add("b", 3);
        desk.add("pay", 2, payment);
        desk.add("rule", 1, {.stepType = "n8n-nodes-base.stopAndError"});
        desk.sync();
        const engine::BulkPreview preview = desk.preview();
        QCOMPARE(preview.standings.words(), "9 safe, 2 risky, 1 blocked");
        QCOMPARE(preview.causes.at(2).standings.risky.lines().front().count, 2);
        desk.start();
        QVERIFY(!engine::startBatch(desk.store(), preview, 0, {}));

        QCOMPARE(desk.tend(), (Ids{1, 7}));
        desk.send(7, Retry::Fails);
        QCOMPARE(desk.tend(), Ids{1});
        desk.send(1);
        QCOMPARE(desk.tend(), (Ids{2, 3, 4, 5}));
        desk.sendAll();
        QCOMPARE(desk.standing(), "stopped: 6 succeeded, 1 failed, 2 not begun");
        QVERIFY2(desk.notes().contains("stopped. The trial failed."), qPrintable(desk.notes()));

        QVERIFY(resume(desk));
        QCOMPARE(desk.tend(), Ids{8});
        desk.sendAll();
        QCOMPARE(desk.standing(), "done: 8 succeeded, 1 failed");
        QCOMPARE(desk.sent(), (Ids{1, 2, 3, 4, 5, 6, 7, 8, 9}));
        QVERIFY(!resume(desk));
        QVERIFY(desk.logged("bulk_started").at(0).reason.endsWith("The service is back"));
        QCOMPARE(desk.logged("bulk_resumed").at(0).actor, desk.store().user());
        QVERIFY(desk.logged("replay").at(0).reason.contains("by " + desk.store().user()));
    }

    void aCauseStopsWhenFailuresGoOn()
    {
        const TestDatabase database;
        BulkDesk desk(database);
        desk.add("a", 20);
        desk.start();
        for (const Retry retry : {Retry::Succeeds, Retry::Fails, Retry::Succeeds, Retry::Fails, Retry::Succeeds})
            desk.send(desk.tend().first(), retry);
        desk.send(desk.tend().first(), Retry::IsLost);
        QCOMPARE(desk.tend(), (Ids{7, 8, 9}));
        QCOMPARE(desk.notes(), "");
        desk.run("UPDATE replays SET changed_at = changed_at - 60000 WHERE status = 'unknown'");
        desk.sendAll();
        QCOMPARE(desk.standing(), "stopped: 6 succeeded, 2 failed, 1 with an unknown outcome, 11 not begun");
        QVERIFY(desk.notes().contains("3 of the last 5"));
        QVERIFY(resume(desk));
        desk.sendAll();
        QCOMPARE(desk.sent().size(), 20);
        QVERIFY(isEachOnce(desk.sent()));
    }

    void anOutageDoesNotUseUpTheList()
    {
        const TestDatabase database;
        BulkDesk desk(database);
        for (int cause = 0; cause < 12; ++cause)
            desk.add(QString("w%1").arg(cause), 2);
        desk.start();
        desk.n8n.with([](State& state) { state.requestsUntilDown = 0; });
        desk.sendAll();
        QCOMPARE(desk.standing(), "stopped: 6 not sent, 18 not begun");
        QVERIFY(desk.notes().contains("n8n did not take 3 replays in a row"));
        desk.n8n.with([](State& state) { state.requestsUntilDown = -1; });
        QVERIFY(resume(desk));
        desk.sendAll();
        QCOMPARE(desk.standing(), "done: 24 succeeded");
        QCOMPARE(desk.sent().size(), 24);
    }

    void onlyWhatWasPreviewedGoes()
    {
        const TestDatabase database;
        BulkDesk desk(database);
        desk.add("a", 5);
        desk.start();
        desk.add("a", 1);
        desk.restart();
        QVERIFY(engine::act(desk.store(), {"prod", 1}, Event::TakeOver, {}));
        const engine::SeenCase assigned{desk.detail(4).row.key};
        QVERIFY(engine::actOnAll(desk.store(), {&assigned, 1}, {.assignee = "billing"}));
        QCOMPARE(desk.tend(), Ids{2});
        // Someone retries the trial's run in n8n, and the sync has not seen it.
        desk.n8n.add({.status = "success", .workflowId = "a", .retryOf = 2});
        desk.send(2);
        QCOMPARE(desk.tend(), Ids{3});
        desk.sendAll();
        QCOMPARE(desk.standing(), "done: 3 succeeded, 2 left out");
        QCOMPARE(desk.sent(), (Ids{3, 4, 5}));
    }

    void cancelWithdrawsWhatIsQueued_data() { TestDatabase::addRows(); }
    void cancelWithdrawsWhatIsQueued()
    {
        BELAY_FETCH_DATABASE(database);
        BulkDesk desk(database);
        desk.add("a", 7);
        desk.start();
        desk.send(desk.tend().first());
        QCOMPARE(desk.tend().size(), 4);
        desk.send(2);
        const engine::Errands late = desk.errands();
        QVERIFY(cancel(desk));
        QVERIFY(late.front().run(desk.store(), {}));
        desk.send(3);
        QCOMPARE(desk.tend(), Ids());
        QCOMPARE(desk.standing(), "cancelled: 2 succeeded, 5 not begun");
        QCOMPARE(desk.state(3), "pending_manual");
        QVERIFY(resume(desk));
        QCOMPARE(desk.tend(), Ids{3});
        desk.sendAll();
        QCOMPARE(desk.sent(), (Ids{1, 2, 3, 4, 5, 6, 7}));
    }

    void anEngineThatLostItsLeaseTakesNothing()
    {
        const TestDatabase database;
        BulkDesk desk(database);
        desk.add("a", 2);
        desk.start();
        const engine::Errands old = desk.errands();
        desk.takeLease();
        QVERIFY(!old.front().run(desk.store(), {}));
        QCOMPARE(desk.standing(), "running: 2 to go");
        QCOMPARE(desk.state(1), "pending_manual");
    }

    void aTrialThatWaitsHoldsOnlyItsCause()
    {
        const TestDatabase database;
        BulkDesk desk(database);
        desk.add("slow", 2);
        desk.add("quick", 2);
        desk.start();
        desk.send(desk.tend().first(), Retry::Runs);
        desk.send(3);
        desk.n8n.with([](State& state) { state.runs.at(5).status = "waiting"; });
        desk.restart();
        desk.sendAll();
        QCOMPARE(desk.standing(), "running: 2 succeeded, 1 under way, 1 to go");
        QVERIFY(desk.progress().isIdle);
        QVERIFY(desk.notes().contains("waits for its trial"));
        // For hours, with an engine looking on.
        for (int halfHour = 0; halfHour < 6; ++halfHour) {
            desk.run("UPDATE batch_causes SET seen_at = seen_at - 1800000");
            QCOMPARE(desk.tend(), Ids());
        }
        desk.n8n.with([](State& state) { state.runs.at(5).status = "success"; });
        desk.restart();
        desk.sendAll();
        QCOMPARE(desk.standing(), "done: 4 succeeded");
    }

    void aBatchFoundADayLaterWaitsForAPerson()
    {
        const TestDatabase database;
        BulkDesk desk(database);
        desk.add("a", 3);
        desk.start();
        QCOMPARE(desk.tend(), Ids{1});
        desk.run("UPDATE batch_causes SET seen_at = seen_at - 86400000");
        desk.run("UPDATE replays SET changed_at = changed_at - 86400000");
        desk.sendAll();
        QCOMPARE(desk.standing(), "stopped: 1 not sent, 2 not begun");
        QVERIFY(desk.notes().contains("did not run for over an hour"));
        QCOMPARE(desk.sent(), Ids());
        QVERIFY(resume(desk));
        desk.sendAll();
        QCOMPARE(desk.sent(), (Ids{1, 2, 3}));
    }

    void anEditIsErasedWhenItsBatchEnds()
    {
        const TestDatabase database;
        BulkDesk desk(database);
        desk.add("a", 2);
        desk.sync();
        const store::Batch edited{.choice = {.edit = {{.pointer = "/0/order", .value = "1"}}}};
        const auto insert = [&] {
            const std::vector<store::BatchItem> items = desk.preview().items;
            desk.batch = desk.store().write([&](store::Db& db) { return insertBatch(db, edited, {}, items); }).value();
        };
        const auto storedEdits = [&] {
            return desk.read([](store::Db& db) { return db.integer("SELECT COUNT(*) FROM batches WHERE edit <> ''"); });
        };
        insert();
        QCOMPARE(storedEdits(), 1);
        QVERIFY(cancel(desk));
        QCOMPARE(storedEdits(), 0);
        QVERIFY(!resume(desk));

        insert();
        desk.run("UPDATE batch_causes SET seen_at = 1");
        desk.tend();
        QVERIFY(desk.progress().canResume);
        desk.run("UPDATE batches SET changed_at = 1");
        desk.tend();
        QCOMPARE(storedEdits(), 0);
        QVERIFY(!desk.progress().canResume);
    }

    void l1CasesOnlyBecomeRequests()
    {
        const TestDatabase database;
        BulkDesk desk(database);
        desk.add("vip", 3);
        desk.add("a", 1);
        QVERIFY(engine::setTier(desk.store(), "prod", "vip", domain::Tier::L1));
        desk.sync();
        QCOMPARE(desk.preview().standings.words(), "1 safe, 3 needing approval, 0 risky, 0 blocked");
        desk.start();
        QCOMPARE(desk.tend(), Ids{4});
        QCOMPARE(desk.state(2), "awaiting_approval");
        QVERIFY(cancel(desk));
        QCOMPARE(desk.state(2), "pending_manual");
        QVERIFY(resume(desk));
        desk.sendAll();
        QCOMPARE(desk.standing(), "done: 1 succeeded, 3 put up for approval");
        QCOMPARE(desk.sent(), Ids{4});
    }

    void itTakesAnOperatorThroughout()
    {
        const TestDatabase database;
        BulkDesk desk(database);
        desk.add("a", 3);
        desk.sync();
        const engine::BulkPreview preview = desk.preview();
        desk.start();
        desk.send(desk.tend().first());
        setRole(desk, desk.store().user(), domain::Role::Viewer);
        QCOMPARE(desk.tend(), Ids());
        QCOMPARE(desk.standing(), "stopped: 1 succeeded, 2 not begun");
        QVERIFY(desk.notes().contains("role operator"));
        QVERIFY(!resume(desk) && !cancel(desk) && !engine::startBatch(desk.store(), preview, 0, {}));
        QVERIFY(!engine::actOnAll(desk.store(), preview.selected, {.assignee = "billing"}));
        QCOMPARE(desk.logged("refused").size(), size_t{4});
        setRole(desk, desk.store().user(), domain::Role::Operator);
        QVERIFY(resume(desk));
    }

    void thePaceHoldsAcrossInstancesAndEngines_data() { TestDatabase::addRows(); }
    void thePaceHoldsAcrossInstancesAndEngines()
    {
        BELAY_FETCH_DATABASE(database);
        BulkDesk desk(database);
        FaultyN8n staging;
        const auto addStaging = [&](store::Db& db) {
            return store::saveInstance(db, {"staging", staging.url(), "env:BELAY_DESK_KEY"});
        };
        const qint64 second = desk.store().write(addStaging).value();
        desk.add("a", 5);
        for (int i = 0; i < 5; ++i)
            staging.add();
        desk.sync();
        const auto preview = engine::previewBulk(desk.store(), {.causeKeys = {0}}, {}).value();
        desk.batch = engine::startBatch(desk.store(), preview, 400, {}).value();
        const engine::Engine one(database.location(), {.instance = second});
        const engine::Engine other(database.location(), {});
        QVERIFY(waitUntil([&] { return desk.standing() == "done: 10 succeeded"; }, "the end"));
        QCOMPARE(desk.sent(), (Ids{1, 2, 3, 4, 5}));
        QCOMPARE(staging.retryRequests(), 5);
        const std::vector<store::AuditEntry> decisions = desk.logged("replay");
        for (size_t i = 1; i < decisions.size(); ++i)
            QVERIFY(decisions[i].at - decisions[i - 1].at >= 150);
    }

    void nothingIsSentTwiceWhateverHappens()
    {
        for (const quint32 seed : {1U, 2U, 3U}) {
            QRandomGenerator random(seed);
            const TestDatabase database;
            BulkDesk desk(database);
            Ids all = desk.add("a", 8);
            all += desk.add("b", 8);
            desk.start();
            for (int step = 0; step < 40; ++step) {
                const engine::Errands late = desk.errands();
                const Ids queued = desk.tend();
                const int dice = random.bounded(10);
                if (dice < 3)
                    dice == 0 ? cancel(desk) : resume(desk);
                else if (dice == 3)
                    desk.takeLease();
                else if (!queued.isEmpty())
                    desk.send(queued.at(random.bounded(queued.size())), dice < 8 ? Retry::Succeeds : Retry::Fails);
                for (const engine::Errand& errand : late)
                    std::ignore = errand.run(desk.store(), {});
            }
            resume(desk);
            desk.sendAll();
            resume(desk);
            desk.sendAll();
            QCOMPARE(desk.sent(), all);
        }
    }

    void theCommandSurvivesBeingInterruptedAndKilled()
    {
        const TestDatabase database;
        BulkDesk desk(database);
        Cli cli(database.location());
        desk.add("a", 30);
        desk.sync();
        QCOMPARE(cli.run({"bulk", "replay"}), 2);
        QCOMPARE(cli.run({"bulk", "replay", "--cause", "1", "--pace", "0"}), 2);
        QCOMPARE(cli.run({"bulk", "replay", "--cause", "1"}), 0);
        QCOMPARE(cli.output()["safe"].toInt(), 30);
        QCOMPARE(desk.logged("bulk_started").size(), size_t{0});

        auto process = cli.start({"bulk", "replay", "--state", "open", "--pace", "300", "--yes"});
        QVERIFY(waitUntil([&] { return desk.sent().size() >= 3; }, "three replays"));
        kill(static_cast<pid_t>(process->processId()), SIGINT);
        QVERIFY(cli.finish(*process) != 0);
        QVERIFY(cli.printed.contains("bulk resume 1"));
        process = cli.start({"bulk", "resume", "1"});
        QVERIFY(waitUntil([&] { return desk.sent().size() >= 10; }, "ten replays"));
        process->kill();
        cli.finish(*process);

        desk.batch = 1;
        const engine::Engine restarted(database.location(), {});
        QVERIFY(waitUntil([&] { return desk.progress().isIdle; }, "the end"));
        QVERIFY(isEachOnce(desk.sent()));
        QCOMPARE(cli.run({"bulk", "show", "1"}), 0);
        QCOMPARE(cli.output()["cases"].toArray().size(), 30);
        // A kill just before a request leaves can make its outcome unknown, and stop the cause if it was the trial.
        const QJsonValue counts = cli.output()["counts"];
        QVERIFY(counts["succeeded"].toInt() == 30 || counts["unknown"].toInt() > 0);
        QCOMPARE(counts["succeeded"].toInt(), desk.sent().size());
    }

    void aCauseIsAssignedSnoozedAndClosed_data() { TestDatabase::addRows(); }
    void aCauseIsAssignedSnoozedAndClosed()
    {
        BELAY_FETCH_DATABASE(database);
        BulkDesk desk(database);
        Cli cli(database.location());
        desk.add("a", 4);
        desk.add("b", 1);
        desk.sync();
        const QString cause = QString::number(desk.detail(1).row.causeKey);
        const auto listed = [&](const QStringList& options) {
            cli.run(QStringList{"queue"} + options);
            return cli.output().array().size();
        };
        QCOMPARE(cli.run({"assign", "--cause", cause, "--me"}), 0);
        QCOMPARE(cli.run({"assign", "prod/1", "prod/5", "--to", "billing"}), 0);
        QCOMPARE(listed({"--mine"}), 3);
        QCOMPARE(listed({"--assignee", "billing", "--by-cause", "--limit", "9"}), 2);
        QCOMPARE(cli.run({"snooze", "prod/1", "--until", "2020-01-01"}), 2);
        QCOMPARE(cli.run({"snooze", "prod/1", "prod/5", "--for", "2h"}), 0);
        QCOMPARE(listed({}), 3);
        QCOMPARE(listed({"--state", "snoozed"}), 2);
        QCOMPARE(cli.run({"wake", "prod/5", "prod/2"}), 3);
        QCOMPARE(desk.state(5), "pending_manual");

        // Closing a case also takes back its queued replay.
        QVERIFY(engine::requestReplay(desk.store(), {.id = {"prod", 2}}));
        QCOMPARE(cli.run({"discard", "--cause", cause, "--reason", "Test orders"}), 0);
        QCOMPARE(desk.logged("discard").size(), size_t{3});
        QCOMPARE(desk.detail(2).latestReplay->status, store::ReplayStatus::HeldBack);
        QCOMPARE(desk.state(1), "snoozed");
        QCOMPARE(cli.run({"resolve", "prod/3", "prod/5", "--reason", "By hand"}), 3);
        QVERIFY(cli.printed.contains("1 done, 1 refused"));

        desk.run("UPDATE cases SET due_at = 1 WHERE due_at > 0");
        const engine::Engine waking(database.location(), {});
        QVERIFY(waitUntil([&] { return desk.state(1) == "pending_manual"; }, "the snooze to end"));
    }
};

QTEST_GUILESS_MAIN(TestBulk)
#include "tst_bulk.moc"
