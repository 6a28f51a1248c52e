#include "models/store/compression.h"
#include "models/store/store.h"
#include "tests/e2e/cli.h"
#include "tests/e2e/relay.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"

#include <QDirIterator>
#include <QJsonArray>
#include <QJsonDocument>

#include <nlohmann/json.hpp>

using namespace belay::testing;

namespace {

/// Books, then pays. The first payment is refused, so a replay is safe.
Workflow payment(const StandIn& service, const Answer& later = {})
{
    service.script("/pay", {{.status = 429}, later});
    return {.nodes = {node::httpRequest("Book", {"POST", service.url("/book")}),
                      node::httpRequest("Pay", {"POST", service.url("/pay")})}};
}

} // namespace

class TestLiveN8n : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void tenReplaysAtOnceSendOnce_data()
    {
        QTest::addColumn<QString>("backend");
        QTest::addColumn<int>("status");
        QTest::newRow("sqlite") << "sqlite" << 200;
        QTest::newRow("postgresql") << "postgresql" << 200;
        QTest::newRow("and the replay fails again") << "sqlite" << 429;
    }
    void tenReplaysAtOnceSendOnce()
    {
        BELAY_FETCH_DATABASE(database);
        QFETCH(int, status);
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow = n8n.publish(payment(service, {.status = status, .hold = true}));
        const QString id = n8n.run(workflow).id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(workflow), QStringList{id});
        QCOMPARE(cli.show(id)["writes_done"], QJsonArray{"Book"});

        std::vector<std::unique_ptr<QProcess>> replays(10);
        std::ranges::generate(replays, [&] { return cli.start({"replay", "prod/" + id}); });
        service.release("/pay");
        QList<int> exits;
        for (const auto& replay : replays)
            exits << cli.finish(*replay);
        QCOMPARE(service.count("/pay"), 2);
        QCOMPARE(service.count("/book"), 1);
        QCOMPARE(exits.count(3), 9);
        QCOMPARE(cli.state(id), status == 200 ? "resolved" : "pending_manual");
        QCOMPARE(cli.run({"audit", "verify"}), 0);
        QCOMPARE(cli.run({"audit", "export"}), 0);
    }

    void aKilledReplayIsFoundAndNotSentAgain()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow = n8n.publish(payment(service, {.hold = true}));
        const QString id = n8n.run(workflow).id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(workflow), QStringList{id});

        const auto replay = cli.start({"replay", "prod/" + id});
        QVERIFY(service.waitForRequests("/pay", 2));
        replay->kill();
        cli.finish(*replay);
        QCOMPARE(cli.run({"sync"}), 0);
        QCOMPARE(cli.state(id), "replaying");
        const auto again = cli.start({"replay", "prod/" + id, "--accept-risk", "--reason", "It seems stuck"});
        service.release("/pay");
        QCOMPARE(cli.finish(*again), 3);
        n8n.waitForEnded(workflow, 2);
        QCOMPARE(cli.cases(workflow), QStringList{id});
        QCOMPARE(cli.state(id), "resolved");
        QCOMPARE(service.count("/pay"), 2);
    }

    void aCutReplayIsFoundAndNotSentAgain()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        const QUrl origin(n8n.url());
        const LoopbackServer proxy([&](const Request& request) -> std::optional<Reply> {
            const Reply reply = relay(origin, request);
            return request.method == "POST" ? std::nullopt : std::optional(reply);
        });
        const Workflow workflow = n8n.publish(payment(service));
        const QString id = n8n.run(workflow).id;
        Cli cli(database, proxy.url(), n8n.keyFile());
        QCOMPARE(cli.cases(workflow), QStringList{id});

        QCOMPARE(cli.run({"replay", "prod/" + id}), 0);
        QVERIFY(toJson(cli.show(id)["history"]).contains("replay_unanswered"));
        QCOMPARE(service.count("/pay"), 2);
    }

    void aRetryInN8nThatWaitsIsNotRepeated()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        Workflow workflow = payment(service);
        workflow.nodes.push_back(node::waitForWebhook("Receipt"));
        workflow = n8n.publish(workflow);
        const QString id = n8n.run(workflow).id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(workflow), QStringList{id});

        // Not synced before the replay, and n8n 1.x does not list it.
        QVERIFY(n8n.waitForStatus(n8n.retry(id).id, "waiting"));
        QCOMPARE(cli.run({"replay", "prod/" + id}), 3);
        QCOMPARE(service.count("/pay"), 2);
    }

    void findsASlowFailureBelow300LaterRuns()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        service.script("/slow", {{.status = 500, .hold = true}});
        const Workflow slow = n8n.publish({.nodes = {node::httpRequest("Fetch", {.url = service.url("/slow")})}});
        const Workflow quick = n8n.publish({});
        Cli cli(database, n8n.url(), n8n.keyFile());
        const QString id = n8n.fire(slow);
        QVERIFY(service.waitForRequests("/slow"));
        for (int i = 0; i < 300; ++i)
            send("POST", n8n.url() + "/webhook/" + quick.webhookPath, QJsonObject());
        n8n.waitForEnded(quick, 300);
        QCOMPARE(cli.cases(slow), QStringList());

        service.release("/slow");
        n8n.waitForEnd(id);
        QCOMPARE(cli.cases(slow), QStringList{id});
    }

    void tellsFailuresFromOtherEndings()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        service.script("/hang", {{.hold = true}});
        service.script("/down", {{.status = 503}});
        const Node hang = node::httpRequest("Export", {"POST", service.url("/hang")});
        const Workflow stopped = n8n.publish({.nodes = {hang}});
        const Workflow limited = n8n.publish({.nodes = {hang}, .settings = {{"executionTimeout", 2}}});
        const Workflow tested = n8n.publish({.nodes = {node::httpRequest("Fetch", {.url = service.url("/down")})}});
        const QString byHand = n8n.fire(stopped);
        QVERIFY(service.waitForRequests("/hang"));
        n8n.stop(byHand);
        const QString timedOut = n8n.run(limited).id;
        const QString manual = n8n.waitForEnd(n8n.fireManually(tested)).id;

        Cli cli(database, n8n.url(), n8n.keyFile());
        QVERIFY(cli.takesAsStoppedByHand(stopped, byHand));
        QCOMPARE(cli.cases(limited), QStringList{timedOut});
        QCOMPARE(cli.show(timedOut)["class"], "timeout");
        QCOMPARE(cli.run({"replay", "prod/" + timedOut, "--accept-risk", "--reason", "Try it"}), 3);
        QCOMPARE(cli.cases(tested), QStringList());
        QCOMPARE(cli.cases(tested, {"--manual"}), QStringList{manual});
        service.release("/hang");
    }

    void subWorkflowsAndRetriesInN8nJoinOneCase()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        service.script("/lookup", {{.status = 502}, {.status = 502}, {}});
        const Workflow inner =
            n8n.publish({.nodes = {node::httpRequest("Save", {"POST", service.url("/save"), 0, {}, "{}"}),
                                   node::httpRequest("Lookup", {.url = service.url("/lookup")})},
                         .isSubWorkflow = true});
        const Workflow middle =
            n8n.publish({.nodes = {node::executeWorkflow("Inner", inner.id)}, .isSubWorkflow = true});
        const Workflow outer = n8n.publish({.nodes = {node::executeWorkflow("Middle", middle.id)}});
        const QString id = n8n.run(outer).id;
        const QString second = n8n.retry(id).id;

        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(outer) + cli.cases(middle) + cli.cases(inner), QStringList{id});
        QCOMPARE(cli.show(id)["attempts"], 2);
        QCOMPARE(cli.show(id)["class"], "upstream");
        QCOMPARE(cli.run({"replay", "prod/" + id}), 3);

        // Not synced before the replay: it must find out by itself.
        QCOMPARE(n8n.retry(second).status, "success");
        QCOMPARE(cli.run({"replay", "prod/" + id, "--accept-risk", "--reason", "Saving twice is harmless"}), 3);
        QCOMPARE(cli.state(id), "resolved");
        QCOMPARE(service.count("/save"), 3);
    }

    void aSubWorkflowFailureThatWasHandledStaysItsOwnCase()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        service.script("/save", {{.status = 429}});
        const Workflow inner = n8n.publish(
            {.nodes = {node::httpRequest("Save", {"POST", service.url("/save"), 0, {}, "{}"})}, .isSubWorkflow = true});
        Node handled = node::executeWorkflow("First", inner.id);
        handled.extra = {{"onError", "continueRegularOutput"}, {"alwaysOutputData", true}};
        const Workflow outer = n8n.publish({.nodes = {handled, node::executeWorkflow("Second", inner.id)}});
        const QString id = n8n.run(outer).id;
        const QString first = n8n.waitForEnded(inner, 2).front().id;

        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(outer) + cli.cases(inner), (QStringList{id, first}));
        QCOMPARE(cli.show(id)["verdict"], "safe");
        QCOMPARE(cli.show(first)["verdict"], "risky");
    }

    void aSubWorkflowGivesItsClassAndTakesItsParentsSecrets()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const QString secret = uniqueName();
        const Workflow inner =
            n8n.publish({.nodes = {node::code("Log in", "throw new TypeError($json.v + ' has no length');")},
                         .isSubWorkflow = true});
        const Workflow outer =
            n8n.publish({.nodes = {node::code("Rename", "return [{json: {v: $json.body.password}}];"),
                                   node::executeWorkflow("Call", inner.id)}});
        const QString id = n8n.run(outer, {{"password", secret}}).id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(outer), QStringList{id});
        QCOMPARE(cli.show(id)["class"], "workflow_bug");
        QVERIFY(cli.printed.contains("Sub-workflow execution"));
        QVERIFY(!cli.printed.contains(secret.toUtf8()));
    }

    void replaysWithEitherWorkflow()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        service.script("/old", {{.status = 404}});
        Workflow workflow = n8n.publish({.nodes = {node::httpRequest("Book", {"POST", service.url("/book")}),
                                                   node::httpRequest("Pay", {"POST", service.url("/old")})}});
        const QString id = n8n.run(workflow).id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(workflow), QStringList{id});

        workflow.nodes[1] = node::httpRequest("Pay", {"POST", service.url("/new")});
        if (!LiveN8n::isSeries1()) {
            n8n.update(workflow, false);
            QCOMPARE(cli.run({"replay", "prod/" + id, "--workflow", "current"}), 3);
        }
        workflow.nodes[1] = node::httpRequest("Pay", {"POST", service.url("/new"), 5000});
        n8n.update(workflow);
        QCOMPARE(cli.run({"replay", "prod/" + id}), 1);
        QCOMPARE(cli.run({"replay", "prod/" + id, "--workflow", "current"}), 0);
        QCOMPARE((QList{service.count("/book"), service.count("/old"), service.count("/new")}), (QList{1, 2, 1}));
    }

    void storesNoSecretAndOutlivesPruning()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        QStringList secrets(6);
        std::ranges::generate(secrets, uniqueName);
        const QString card = "4539 1488 0343 6467";
        service.script("/pay",
                       {{.status = 401, .body = QJsonObject{{"error", "Unknown " + secrets[0] + ' ' + secrets[3]}}}});
        const Workflow workflow = n8n.publish(
            {.nodes = {node::httpRequest(
                 "Pay", {"POST", service.url("/pay?api_key=" + secrets[0]), 0, {{"X-Api-Key", secrets[1]}}})}});
        const QJsonObject order{{"order", "INV-20931"},
                                {"password", secrets[3]},
                                {"note", "Card " + card},
                                {"contact", secrets[4] + "@example.com"}};
        const QString id = n8n.run(workflow, order, {{"Authorization", "Bearer " + secrets[2]}}).id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(workflow, {"--search", "inv-20931"}), QStringList{id});
        secrets << card << QString::fromUtf8(n8n.key());
        if (!LiveN8n::isSeries1())
            secrets << n8n.executionWithData(id).json()["data"]["resumeToken"].toString();
        QCOMPARE(cli.run({"replay", "prod/" + id, "--reason", "password=" + secrets[5]}), 1);

        for (const Execution& execution : n8n.executions(workflow))
            n8n.remove(execution.id);
        QCOMPARE(cli.run({"replay", "prod/" + id}), 3);
        QCOMPARE(cli.show(id)["verdict"], "blocked");
        QVERIFY(toJson(cli.show(id)["evidence"]).contains("INV-20931"));
        QCOMPARE(cli.run({"audit", "export", "--format", "csv"}), 0);

        // The files as they are, and the evidence in them unpacked.
        QByteArray everything = cli.printed;
        for (QDirIterator files(QFileInfo(database.location()).path(), QDir::Files); files.hasNext();) {
            QFile file(files.next());
            QVERIFY(file.open(QIODevice::ReadOnly));
            everything += file.readAll();
        }
        QVERIFY(belay::store::Store::open(database.location()).value()->read([&](belay::store::Db& db) {
            for (const QByteArray& packed : db.list("SELECT data FROM evidence UNION ALL SELECT outline FROM failures",
                                                    {}, &belay::store::Row::bytes))
                everything += belay::json::dump(belay::store::unpack(packed)).c_str();
        }));
        for (const QString& secret : secrets)
            QVERIFY2(!everything.toLower().contains(secret.toLower().toUtf8()),
                     qPrintable(QString::number(secrets.indexOf(secret))));
    }
};

QTEST_GUILESS_MAIN(TestLiveN8n)
#include "tst_liven8n.moc"
