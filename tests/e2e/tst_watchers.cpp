#include "models/engine/access.h"
#include "models/engine/engine.h"
#include "models/engine/replaycommands.h"
#include "models/engine/roster.h"
#include "models/n8n/client.h"
#include "models/store/audit.h"
#include "models/store/cases.h"
#include "models/store/instances.h"
#include "models/store/replays.h"
#include "tests/e2e/cli.h"
#include "tests/support/faultyn8n.h"
#include "tests/support/liven8n.h"
#include "tests/support/ownpostgresql.h"
#include "tests/support/standin.h"

#include <QRandomGenerator>

#include <csignal>
#include <thread>

using namespace belay;
using namespace belay::testing;
using store::Db;
using store::ReplayStatus;

namespace {

constexpr char keyVariable[] = "BELAY_WATCHERS_KEY";

/// Watchers on one database. They have the instances' key, and this process has not.
class Crew {
public:
    explicit Crew(const QString& location, QByteArray key = "key")
        : store(store::Store::open(location).value()), m_key(std::move(key))
    {
    }

    ~Crew()
    {
        for (const auto& process : m_processes) {
            process->kill();
            process->waitForFinished();
        }
    }
    Q_DISABLE_COPY_MOVE(Crew)

    qint64 addInstance(const QString& name, const QString& url) const
    {
        const store::InstanceSettings settings{name, url, QString("env:") + keyVariable};
        return store->write([&](Db& db) { return store::saveInstance(db, settings); }).value();
    }

    QProcess& startWatcher()
    {
        qputenv(keyVariable, m_key);
        QProcess& process = *m_processes.emplace_back(Cli(store->location()).start({"watch"}));
        qunsetenv(keyVariable);
        return process;
    }

    engine::Roster roster() const { return store->read(engine::rosterIn).value_or(engine::Roster()); }

    /// How many leases each living watcher holds, fewest first.
    bool waitForShares(const QList<qsizetype>& wanted) const
    {
        const auto holds = [&] {
            QList<qsizetype> shares;
            for (const store::Watcher& watcher : roster().watchers)
                shares << watcher.holds.size();
            std::ranges::sort(shares);
            return shares == wanted;
        };
        return waitUntil(holds, "the watchers' shares");
    }

    QProcess& holderOf(qint64 instance) const
    {
        const qint64 pid = roster().holders.at(instance).section('/', -1).toLongLong();
        return **std::ranges::find(m_processes, pid, &QProcess::processId);
    }

    qint64 number(const QString& sql) const
    {
        return store->read([&](Db& db) { return db.integer(sql); }).value_or(-1);
    }

    bool waitFor(const QString& sql, qint64 atLeast = 1) const
    {
        return waitUntil([&] { return number(sql) >= atLeast; }, sql);
    }

    store::Replay replay(qint64 key) const
    {
        return store->read([&](Db& db) { return store::replay(db, key); }).value();
    }

    qint64 askForReplay(qint64 execution) const
    {
        return engine::requestReplay(*store, {.id = {"prod", execution}}).value();
    }

    std::unique_ptr<store::Store> store;

private:
    QByteArray m_key;
    std::vector<std::unique_ptr<QProcess>> m_processes;
};

void send(const QProcess& process, int signal)
{
    kill(static_cast<pid_t>(process.processId()), signal);
}

/// Payments that a real n8n could not make, since the other side was rate-limited.
struct Payments {
    explicit Payments(int count)
    {
        service.script("/pay", {{.status = 429}});
        workflow = n8n.publish({.nodes = {node::httpRequest("Pay", {.method = "POST", .url = service.url("/pay")})}});
        for (int order = 0; order < count; ++order)
            executions << n8n.fire(workflow, {{"order", order}}).toLongLong();
        for (const qint64 execution : std::as_const(executions))
            n8n.waitForEnd(QString::number(execution));
        service.script("/pay", {{.status = 200, .delayMs = 200}});
    }

    bool waitForCases(const Crew& crew) const
    {
        return crew.waitFor("SELECT COUNT(*) FROM cases c JOIN workflows w ON w.id = c.workflow_id WHERE w.n8n_id = '" +
                                workflow.id + "'",
                            executions.size());
    }

    /// By order, how often it has been paid.
    QList<int> ledger() const
    {
        QList<int> paid(executions.size());
        for (const Received& request : service.requests("/pay").mid(executions.size()))
            ++paid[QJsonDocument::fromJson(request.body)["order"].toInt()];
        return paid;
    }

    LiveN8n n8n;
    const StandIn service;
    Workflow workflow;
    QList<qint64> executions;
};

} // namespace

class TestWatchers : public QObject {
    Q_OBJECT

private slots:
    void initTestCase()
    {
        qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:");
        for (const char* variable : {"XDG_DATA_HOME", "XDG_CONFIG_HOME"})
            qputenv(variable, m_home.path().toUtf8());
    }

    /// Whoever has which keys, and in whatever order they look: the leases come to rest, and with watchers.
    void leasesComeToRest()
    {
        QRandomGenerator random(7);
        for (int round = 0; round < 300; ++round) {
            const int instances = random.bounded(1, 9);
            engine::Roster roster;
            QStringList engines = {"laptop"};
            for (int count = random.bounded(1, 5); count > 0; --count) {
                store::Watcher watcher{QString::number(count)};
                for (int instance = 0; instance < instances; ++instance) {
                    if (round % 2 == 0 || random.bounded(2) == 0)
                        watcher.canServe << instance;
                }
                engines << watcher.holder;
                roster.watchers.push_back(watcher);
            }
            for (int instance = 0; instance < instances; ++instance)
                roster.holders[instance] =
                    roster.watchers[0].canServe.contains(instance) && round % 3 ? engines[1] : "laptop";
            bool hasMoved = true;
            for (int turn = 0; turn < 50 && std::exchange(hasMoved, false); ++turn) {
                std::ranges::shuffle(engines, random);
                for (const QString& self : std::as_const(engines)) {
                    const auto watcher = std::ranges::find(roster.watchers, self, &store::Watcher::holder);
                    for (int instance = 0; instance < instances; ++instance) {
                        const bool holds = roster.holders.contains(instance) && roster.holders[instance] == self;
                        const bool hasKey = watcher == roster.watchers.end() || watcher->canServe.contains(instance);
                        if (holds && roster.isTurnToYield(self, instance))
                            hasMoved = roster.holders.erase(instance) > 0;
                        else if (hasKey && roster.isTurnToTake(self, instance))
                            hasMoved = roster.holders.emplace(instance, self).second;
                    }
                }
            }
            QVERIFY(!hasMoved);
            QCOMPARE(std::ssize(roster.holders), instances);
            for (const store::Watcher& watcher : roster.watchers) {
                for (const qint64 instance : watcher.canServe)
                    QVERIFY(roster.holders[instance] != "laptop");
                const auto share = std::ranges::count_if(
                    roster.holders, [&](const auto& lease) { return lease.second == watcher.holder; });
                QVERIFY(round % 2 != 0 || share >= instances / std::ssize(roster.watchers));
            }
        }
    }

    void shareTheInstancesAndRelieveALaptop_data() { TestDatabase::addRows(); }
    void shareTheInstancesAndRelieveALaptop()
    {
        BELAY_FETCH_DATABASE(database);
        Crew crew(database.location());
        std::array<FaultyN8n, 4> servers;
        for (size_t i = 0; i < servers.size(); ++i)
            crew.addInstance(QString("n%1").arg(i), servers.at(i).url());
        qputenv(keyVariable, "key");
        const engine::Engine laptop(database.location(), {.isStanding = true});
        QVERIFY(crew.waitFor("SELECT COUNT(*) FROM instances WHERE synced_at > 0", 4));

        QProcess& first = crew.startWatcher();
        QVERIFY(crew.waitForShares({4}));
        QProcess& second = crew.startWatcher();
        QVERIFY(crew.waitForShares({2, 2}));
        Cli cli(database.location());
        QCOMPARE(cli.run({"watchers"}), 0);
        QCOMPARE(cli.output()[1]["holds"].toArray().size(), 2);
        first.kill();
        QVERIFY(crew.waitForShares({4}));
        second.terminate();
        QCOMPARE(cli.finish(second), 0);
        QVERIFY(crew.roster().watchers.empty());
    }

    void aConsoleWithoutTheKeyLeavesTheWorkToAWatcher()
    {
        BELAY_REQUIRE_N8N();
        if (!TestDatabase::has("postgresql"))
            return;
        const TestDatabase database("postgresql");
        const Payments payments(1);
        Crew crew(database.location(), payments.n8n.key());
        crew.addInstance("prod", payments.n8n.url());
        QProcess& watcher = crew.startWatcher();
        QVERIFY(payments.waitForCases(crew));
        Cli cli(database.location());
        watcher.terminate();
        cli.finish(watcher);

        const QString name = QString("prod/%1").arg(payments.executions[0]);
        const qint64 epoch = crew.number("SELECT lease_epoch FROM instances");
        const engine::Engine window(database.location(), {.isStanding = true});
        QCOMPARE(cli.run({"reveal", name}), 1);
        QVERIFY2(cli.printed.contains("my-key"), cli.printed.constData());
        // Without a licence, 1.x lets every key do everything.
        QCOMPARE(
            cli.run({"instance", "my-key", "prod", "--key-file", payments.n8n.keyFile(LiveN8n::Key::WorkflowsOnly)}),
            LiveN8n::isSeries1() ? 0 : 1);
        QCOMPARE(cli.run({"instance", "my-key", "prod", "--key-file", payments.n8n.keyFile(LiveN8n::Key::ReadOnly)}),
                 0);
        QCOMPARE(cli.run({"reveal", name}), 0);
        QCOMPARE(cli.run({"replay", name, "--workflow", "current"}), 3);
        QVERIFY2(cli.printed.contains("No watcher is alive for prod."), cli.printed.constData());
        QCOMPARE(crew.number("SELECT lease_epoch FROM instances"), epoch);

        crew.startWatcher();
        QVERIFY(crew.waitFor("SELECT COUNT(*) FROM replays WHERE status = 'succeeded'"));
        QCOMPARE(payments.ledger(), QList<int>{1});
        QCOMPARE(cli.run({"instance", "my-key", "prod", "--forget"}), 0);
        QCOMPARE(cli.run({"reveal", name}), 1);
    }

    void aRequestLeavesOnlyWhileTheLeaseStands_data() { TestDatabase::addRows(); }
    void aRequestLeavesOnlyWhileTheLeaseStands()
    {
        BELAY_FETCH_DATABASE(database);
        FaultyN8n server;
        const qint64 execution = server.add();
        const Crew crew(database.location());
        const qint64 instance = crew.addInstance("prod", server.url());
        const auto take = [&](Db& db) { return store::takeLease(db, instance, "elsewhere", 6000); };
        qputenv(keyVariable, "key");
        n8n::Client client(engine::holderConnection(*crew.store, crew.store->write(take).value()).value());
        qunsetenv(keyVariable);
        QCOMPARE(client.retry(execution, false).kind, n8n::WriteAnswer::Kind::Done);
        QVERIFY(crew.store->write(take));
        QCOMPARE(client.retry(execution, false).kind, n8n::WriteAnswer::Kind::NotSent);
        QCOMPARE(server.retryRequests(), 1);
    }

    void aPausedHolderSendsNothing_data()
    {
        QTest::addColumn<bool>("hasCommitted");
        QTest::newRow("inside the transaction") << false;
        QTest::newRow("between the commit and the request") << true;
    }
    void aPausedHolderSendsNothing()
    {
        QFETCH(bool, hasCommitted);
        if (!TestDatabase::has("postgresql"))
            return;
        const TestDatabase database("postgresql");
        FaultyN8n n8n;
        const qint64 execution = n8n.add();
        Crew crew(database.location());
        const qint64 instance = crew.addInstance("prod", n8n.url());
        // The server dwells on the first intent to send, which is the moment to pause its sender.
        runSql(database,
               "CREATE SEQUENCE intents; CREATE FUNCTION dwell() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
               "IF nextval('intents') = 1 THEN PERFORM pg_sleep(1); END IF; RETURN NULL; END $$; "
               "CREATE CONSTRAINT TRIGGER dwell AFTER UPDATE ON replays " +
                   QString(hasCommitted ? "INITIALLY DEFERRED" : "") +
                   " FOR EACH ROW WHEN (NEW.status = 'sent') EXECUTE FUNCTION dwell()");
        crew.startWatcher();
        crew.startWatcher();
        QVERIFY(crew.waitForShares({0, 1}) && crew.waitFor("SELECT COUNT(*) FROM cases"));
        const QProcess& holder = crew.holderOf(instance);
        const qint64 key = crew.askForReplay(execution);
        QVERIFY(crew.waitFor("SELECT COUNT(*) FROM intents WHERE is_called"));
        send(holder, SIGSTOP);

        const ReplayStatus meanwhile = hasCommitted ? ReplayStatus::Unknown : ReplayStatus::Succeeded;
        QVERIFY(waitUntil([&] { return crew.replay(key).status == meanwhile; }, "the other to take over"));
        send(holder, SIGCONT);
        QVERIFY(crew.waitForShares({0, 1}));
        const ReplayStatus end = hasCommitted ? ReplayStatus::NotSent : ReplayStatus::Succeeded;
        QVERIFY(waitUntil([&] { return crew.replay(key).status == end; }, "the replay to end"));
        QCOMPARE(n8n.retryRequests(), hasCommitted ? 0 : 1);
    }

    void losesNoReplayAndRepeatsNone_data()
    {
        QTest::addColumn<int>("signal");
        QTest::newRow("killed") << SIGKILL;
        QTest::newRow("paused") << SIGSTOP;
    }
    void losesNoReplayAndRepeatsNone()
    {
        QFETCH(int, signal);
        BELAY_REQUIRE_N8N();
        if (!TestDatabase::has("postgresql"))
            return;
        const TestDatabase database("postgresql");
        const int count = qEnvironmentVariable("BELAY_TEST_REPLAYS", "30").toInt();
        const Payments payments(count);
        Crew crew(database.location(), payments.n8n.key());
        const qint64 instance = crew.addInstance("prod", payments.n8n.url());
        crew.startWatcher();
        crew.startWatcher();
        QVERIFY(crew.waitForShares({0, 1}) && payments.waitForCases(crew));
        const QProcess& holder = crew.holderOf(instance);
        const qint64 epoch = crew.number("SELECT lease_epoch FROM instances");

        QList<qint64> keys;
        std::jthread asking([&] {
            const Crew console(database.location());
            for (const qint64 execution : payments.executions)
                keys << console.askForReplay(execution);
        });
        const bool isMidway = crew.waitFor("SELECT COUNT(*) FROM replays WHERE epoch > 0", count / 3);
        send(holder, signal);
        asking.join();
        QVERIFY(isMidway);
        QVERIFY(crew.waitFor(QString("SELECT COUNT(*) FROM replays WHERE epoch > %1").arg(epoch)));
        if (signal == SIGSTOP)
            send(holder, SIGCONT);
        QVERIFY(crew.waitFor("SELECT COUNT(*) FROM replays WHERE status NOT IN ('queued', 'sent', 'running')", count));
        // A run whose answer was lost is found by the sync.
        const qint64 quietAt = crew.store->read(std::mem_fn(&Db::now)).value();
        QVERIFY(crew.waitFor("SELECT sync_complete_at FROM instances", quietAt + 2000));
        const auto isEachPaymentKnown = [&] {
            return crew.number("SELECT COUNT(*) FROM replays WHERE status = 'succeeded'") >=
                   count - payments.ledger().count(0);
        };
        QVERIFY(waitUntil(isEachPaymentKnown, "each run to be found"));

        const QList<int> ledger = payments.ledger();
        QMap<QString, int> ends;
        for (int order = 0; order < count; ++order) {
            const store::Replay replay = crew.replay(keys[order]);
            const QString state =
                nameOf(crew.store->read([&](Db& db) { return store::caseRow(db, replay.caseKey).state; }).value());
            const QString end = QString("%1, %2, paid %3").arg(domain::nameOf(replay.status), state).arg(ledger[order]);
            ++ends[end];
            QVERIFY2(end == "succeeded, resolved, paid 1" || end == "unknown, outcome_unknown, paid 0" ||
                         end == "not_sent, pending_manual, paid 0",
                     qPrintable(end + ": " + replay.outcome));
            QVERIFY(!replay.outcome.isEmpty());
        }
        qInfo() << ends;
        // Only what the holder had in hand can be left for a person.
        QVERIFY(ends["succeeded, resolved, paid 1"] >= count - 16);
        QCOMPARE(crew.store->read([](Db& db) { return store::verifyAudit(db, {}).problem; }).value(),
                 store::AuditVerification::Problem::None);
    }

    void aWatcherOutlivesARestartOfTheServer()
    {
        if (!OwnPostgresql::isInstalled())
            return;
        OwnPostgresql server;
        FaultyN8n n8n;
        Crew crew(server.location());
        crew.addInstance("prod", n8n.url());
        QProcess& watcher = crew.startWatcher();
        QVERIFY(crew.waitFor("SELECT synced_at FROM instances"));
        server.stop();
        QByteArray said;
        const auto waitForWords = [&](const char* words) {
            return waitUntil([&] { return (said += watcher.readAllStandardError()).contains(words); }, words);
        };
        QVERIFY(waitForWords("The database: "));
        const qint64 execution = n8n.add();
        server.start();
        QVERIFY(waitForWords("The database: working again.") && crew.waitFor("SELECT COUNT(*) FROM cases"));
        crew.askForReplay(execution);
        QVERIFY(crew.waitFor("SELECT COUNT(*) FROM replays WHERE status = 'succeeded'"));
        QCOMPARE(n8n.retryRequests(), 1);
        server.stop();
        watcher.terminate();
        QCOMPARE(Cli(server.location()).finish(watcher), 0);
    }

private:
    QTemporaryDir m_home;
};

QTEST_GUILESS_MAIN(TestWatchers)
#include "tst_watchers.moc"
