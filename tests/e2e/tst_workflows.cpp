#include "tests/e2e/cli.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"

#include <QFile>
#include <QScopeGuard>

using namespace belay::testing;

namespace {

Workflow payment(const StandIn& service, const QList<Answer>& answers)
{
    service.script("/pay", answers);
    return {.nodes = {node::httpRequest("Pay", {"POST", service.url("/pay")})}};
}

QString idOf(const Workflow& workflow)
{
    return "prod/" + workflow.id;
}

QJsonObject elementWith(const QJsonValue& list, const QString& key, const QString& value)
{
    for (const auto& element : list.toArray()) {
        if (element.toObject()[key] == value)
            return element.toObject();
    }
    return {};
}

QJsonObject listed(Cli& cli, const Workflow& workflow)
{
    cli.run({"workflows"});
    return elementWith(cli.output().array(), "workflow_id", workflow.id);
}

/// The verdict, and its reasons.
QString verdictOf(Cli& cli, const QString& execution)
{
    const QJsonObject shown = cli.show(execution);
    return shown["verdict"].toString() + ": " + shown["reasons"].toVariant().toStringList().join(' ');
}

/// Tags belong to the whole n8n, so each is made once and then left.
void setTags(const LiveN8n& n8n, const Workflow& workflow, const QStringList& names)
{
    QJsonArray tags;
    for (const QString& name : names) {
        n8n.api("POST", "/tags", QJsonObject{{"name", name}});
        const QJsonDocument all = QJsonDocument::fromJson(n8n.api("GET", "/tags?limit=250").body);
        tags.append(QJsonObject{{"id", elementWith(all["data"], "name", name).value("id")}});
    }
    QCOMPARE(n8n.api("PUT", "/workflows/" + workflow.id + "/tags", tags).status, 200);
}

} // namespace

class TestWorkflows : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void aTagRaisesAndNeverLowers_data() { TestDatabase::addRows(); }
    void aTagRaisesAndNeverLowers()
    {
        BELAY_FETCH_DATABASE(database);
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow = n8n.publish(payment(service, {{.status = 429}}));
        const Workflow copy = n8n.publish({.name = "Belay replay of something"});
        const QString id = n8n.run(workflow).id;
        setTags(n8n, workflow, {"L4", "L10", "not L1"});
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.run({"sync"}), 0);
        QCOMPARE(listed(cli, workflow).value("tier"), "L4");
        QCOMPARE(listed(cli, workflow).value("status"), "published");
        QVERIFY(listed(cli, copy).isEmpty());

        setTags(n8n, workflow, {"L4", "tier:l1"});
        QCOMPARE(cli.run({"sync"}), 0);
        QCOMPARE(listed(cli, workflow).value("tier_source"), "tag tier:l1");
        QCOMPARE(cli.show(id).value("tier"), "L1");
        QCOMPARE(cli.run({"tier", "set", idOf(workflow), "L2"}), 3);
        QVERIFY(cli.printed.contains("Its tag tier:l1 holds it in L1"));

        setTags(n8n, workflow, {"L4"});
        QCOMPARE(cli.run({"sync"}), 0);
        QCOMPARE(listed(cli, workflow).value("tier"), "L1");
        QCOMPARE(cli.run({"tier", "set", idOf(workflow), "unassigned"}), 3);
        QCOMPARE(cli.run({"tier", "set", idOf(workflow), "L3", "--reason", "It only pays test accounts"}), 0);
        QCOMPARE(listed(cli, workflow).value("tier"), "L3");
        QCOMPARE(cli.run({"audit", "list"}), 0);
        QVERIFY(cli.output().toJson().contains("It only pays test accounts"));

        QCOMPARE(cli.run({"replay", "prod/" + id}), 3);
        QCOMPARE(cli.state(id), "awaiting_approval");
        QCOMPARE(service.count("/pay"), 1);
    }

    void aTagAddedSinceTheSyncHoldsTheReplay()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow = n8n.publish(payment(service, {{.status = 429}}));
        const QString id = n8n.run(workflow).id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(workflow), QStringList{id});
        setTags(n8n, workflow, {"L1"});
        QCOMPARE(cli.run({"replay", "prod/" + id}), 3);
        QCOMPARE(cli.show(id).value("tier"), "L1");
        QCOMPARE(service.count("/pay"), 1);
    }

    void aGateHoldsItsWorkflowInL1()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow = n8n.publish(payment(service, {{}}));
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.run({"gate", "add", idOf(workflow), "Pay", "--yes"}), 0);

        // Another Belay has only n8n's list to go by.
        const TestDatabase otherDatabase;
        Cli other(otherDatabase, n8n.url(), n8n.keyFile());
        QCOMPARE(other.run({"sync"}), 0);
        QCOMPARE(listed(other, workflow).value("tier"), "L1");
        QCOMPARE(other.run({"tier", "set", idOf(workflow), "L2"}), 3);
        QVERIFY(other.printed.contains("Its approval gate holds it in L1"));
    }

    void theStoredVerdictKnowsOfRedeliveries_data() { TestDatabase::addRows(); }
    void theStoredVerdictKnowsOfRedeliveries()
    {
        BELAY_FETCH_DATABASE(database);
        LiveN8n n8n;
        const StandIn service;
        const Answer refused{.status = 429};
        const Workflow workflow =
            n8n.publish(payment(service, {{}, refused, refused, refused, refused, {.status = 503}, refused, {}}));
        const auto deliver = [&](const QJsonValue& order) { return n8n.run(workflow, {{"order", order}}).id; };
        const QString early = deliver("early");
        const QString afterSuccess = deliver("early");
        const QString beforeSuccess = deliver(1042);
        const QString alone = deliver(7);
        const QString keyless = deliver(QJsonValue::Null);
        const QString inDoubt = deliver("twice");
        const QString afterDoubt = deliver("twice");
        const QString success = deliver("1042");
        for (int order = 0; order < 6; ++order)
            deliver(order);

        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(workflow).size(), 6);
        QVERIFY(verdictOf(cli, beforeSuccess).startsWith("safe"));
        QCOMPARE(cli.run({"workflow", "fields", idOf(workflow)}), 0);
        QCOMPARE(elementWith(cli.output().array(), "pointer", "/body/order").value("node"), "Trigger");
        QCOMPARE(cli.run({"workflow", "key", idOf(workflow), "Trigger", "body.order"}), 2);
        QCOMPARE(cli.run({"workflow", "key", idOf(workflow), "Trigger", "/body/order"}), 0);
        QCOMPARE(cli.run({"sync"}), 0);

        n8n.remove(success);
        QCOMPARE(cli.run({"sync"}), 0);
        const QString risky = "risky: Execution %1 has the same business key, and %2.";
        QCOMPARE(verdictOf(cli, beforeSuccess), risky.arg(success, "succeeded"));
        QCOMPARE(verdictOf(cli, afterSuccess), risky.arg(early, "succeeded"));
        QCOMPARE(verdictOf(cli, afterDoubt), risky.arg(inDoubt, "may already have written with Pay"));
        QVERIFY(verdictOf(cli, alone).startsWith("safe"));
        QVERIFY(toJson(cli.show(alone)["checks"]).contains("No other run with the same /body/order"));
        QVERIFY(verdictOf(cli, keyless).contains("no value for the business key"));

        QCOMPARE(cli.run({"workflow", "key", idOf(workflow), "Trigger", "/headers/nothing"}), 0);
        QVERIFY(verdictOf(cli, afterSuccess).startsWith("safe"));
    }

    void aRedeliveryHoldsTheReplayBack_data()
    {
        QTest::addColumn<bool>("isStillRunning");
        QTest::newRow("succeeded") << false;
        QTest::newRow("still running") << true;
    }
    void aRedeliveryHoldsTheReplayBack()
    {
        QFETCH(bool, isStillRunning);
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow = n8n.publish(payment(service, {{.status = 429}, {.hold = isStillRunning}}));
        const auto release = qScopeGuard([&] { service.release("/pay"); });
        const QString mail = "buyer@example.com";
        const QString id = n8n.run(workflow, {{"email", mail}}).id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.run({"workflow", "key", idOf(workflow), "Trigger", "/body/email"}), 0);
        QCOMPARE(cli.cases(workflow), QStringList{id});

        // No sync sees it.
        const QString again = n8n.fire(workflow, {{"email", mail}});
        QVERIFY(isStillRunning ? service.waitForRequests("/pay", 2) : n8n.waitForStatus(again, "success"));
        QCOMPARE(cli.run({"replay", "prod/" + id}), 3);
        QCOMPARE(service.count("/pay"), 2);
        QCOMPARE(verdictOf(cli, id), QString("risky: Execution %1 has the same business key, and %2.")
                                         .arg(again, isStillRunning ? "has not ended" : "succeeded"));
        QFile file(database.location());
        QVERIFY(file.open(QIODevice::ReadOnly));
        QVERIFY(!(file.readAll() + cli.printed).contains(mail.toUtf8()));

        service.release("/pay");
        n8n.waitForEnd(again);
        QCOMPARE(cli.run({"replay", "prod/" + id, "--accept-risk", "--reason", "She ordered twice"}), 0);
        QCOMPARE(service.count("/pay"), 3);
    }

    void ofTwoFailedDeliveriesOnlyOneIsReplayed_data() { TestDatabase::addRows(); }
    void ofTwoFailedDeliveriesOnlyOneIsReplayed()
    {
        BELAY_FETCH_DATABASE(database);
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow = n8n.publish(payment(service, {{.status = 429}, {.status = 429}, {.delayMs = 300}}));
        const QStringList ids{n8n.run(workflow, {{"order", 1042}}).id, n8n.run(workflow, {{"order", " 1042"}}).id};
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(workflow).size(), 2);
        QCOMPARE(cli.run({"workflow", "key", idOf(workflow), "Trigger", "/body/order"}), 0);

        const auto first = cli.start({"replay", "prod/" + ids[0]});
        const auto second = cli.start({"replay", "prod/" + ids[1]});
        const QList<int> exits{cli.finish(*first), cli.finish(*second)};
        QCOMPARE(exits.count(0), 1);
        QCOMPARE(exits.count(3), 1);
        QCOMPARE(service.count("/pay"), 3);
        QVERIFY(verdictOf(cli, ids[exits.indexOf(3)]).endsWith("has been replayed with success."));
    }

    void aStoppedDeliveryMayHaveWritten()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow = n8n.publish(payment(service, {{.status = 429}, {.hold = true}}));
        const QString id = n8n.run(workflow, {{"order", 5}}).id;
        const QString stopped = n8n.fire(workflow, {{"order", 5}});
        QVERIFY(service.waitForRequests("/pay", 2));
        n8n.stop(stopped);
        service.release("/pay");
        n8n.waitForEnd(stopped);
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.run({"workflow", "key", idOf(workflow), "Trigger", "/body/order"}), 0);
        QVERIFY(cli.takesAsStoppedByHand(workflow, stopped));
        QVERIFY(cli.cases(workflow).contains(id));
        QVERIFY(verdictOf(cli, id).startsWith("risky: Execution " + stopped));
    }

    void aBatchSharesItsKeyWithEachOfItsItems()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        service.script("/look", {{.status = 503}, {}});
        const Workflow workflow = n8n.publish({.nodes = {node::splitOut("Orders", "body.orders"),
                                                         node::httpRequest("Look", {.url = service.url("/look")})}});
        const auto order = [](int number) { return QJsonObject{{"a/b", number}}; };
        const QString id = n8n.run(workflow, {{"orders", QJsonArray{order(1), order(2)}}}).id;
        const QString later = n8n.run(workflow, {{"orders", QJsonArray{order(3), order(2)}}}).id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.run({"workflow", "key", idOf(workflow), "Orders", "/a~1b"}), 0);
        QCOMPARE(cli.cases(workflow), QStringList{id});
        QVERIFY(verdictOf(cli, id).startsWith("risky: Execution " + later));
    }

    void aDeclaredNodeMakesATimedOutWriteSafe()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const StandIn service;
        service.script("/pay", {{.delayMs = 3000}, {}});
        Workflow workflow = n8n.publish({.nodes = {node::httpRequest("Pay", {"POST", service.url("/pay"), 1000})}});
        const QString id = n8n.run(workflow).id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.cases(workflow), QStringList{id});
        const auto declare = [&](const QStringList& more) {
            return cli.run(QStringList{"workflow", "idempotent", idOf(workflow)} + more);
        };
        const QStringList reason{"--reason", "The bank drops a repeat"};
        QCOMPARE(declare({"Pay"}), 2);
        QCOMPARE(declare(QStringList{"Trigger"} + reason), 2);
        QCOMPARE(declare(QStringList{"Nothing"} + reason), 1);
        QCOMPARE(declare(QStringList{"Pay"} + reason), 0);
        QVERIFY(verdictOf(cli, id).startsWith("safe"));
        QCOMPARE(declare({"Pay", "--withdraw"}), 0);
        QVERIFY(verdictOf(cli, id).startsWith("risky"));
        QCOMPARE(declare(QStringList{"Pay"} + reason), 0);
        QCOMPARE(cli.run({"replay", "prod/" + id}), 0);
        QCOMPARE(service.count("/pay"), 2);

        const auto hasLapsed = [&] {
            cli.run({"workflow", "nodes", idOf(workflow)});
            return elementWith(cli.output().array(), "node", "Pay").value("idempotent")["has_lapsed"];
        };
        QCOMPARE(hasLapsed(), false);
        workflow.nodes = {node::httpRequest("Pay", {"POST", service.url("/refund")})};
        n8n.update(workflow);
        QCOMPARE(hasLapsed(), true);
    }

    void eachRoleMayDoOnlyItsShare()
    {
        if (!TestDatabase::has("postgresql"))
            return;
        const TestDatabase database("postgresql");
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow = n8n.publish(payment(service, {{.status = 429}}));
        const QString id = n8n.run(workflow).id;
        Cli owner(database, n8n.url(), n8n.keyFile());
        QCOMPARE(owner.cases(workflow), QStringList{id});
        QCOMPARE(owner.run({"whoami"}), 0);
        const QString ownerName = owner.output()["name"].toString();
        QCOMPARE(owner.run({"people", "set", ownerName, "viewer"}), 3);

        const QStringList roles{"viewer", "operator", "approver", "admin"};
        for (const QString& role : roles.first(3))
            QCOMPARE(owner.run({"people", "set", database.roleOf(role), role}), 0);
        QCOMPARE(elementWith(owner.output().array(), "name", ownerName).value("role"), "admin");
        QCOMPARE(owner.run({"people", "remove", ownerName}), 3);
        QCOMPARE(owner.run({"people", "set", database.roleOf("admin"), "admin"}), 0);

        const QList<std::pair<QString, QStringList>> commands{
            {"viewer", {"workflows"}},
            {"viewer", {"workflow", "nodes", idOf(workflow)}},
            {"viewer", {"workflow", "fields", idOf(workflow)}},
            {"viewer", {"people", "list"}},
            {"viewer", {"audit", "export"}},
            {"operator", {"tier", "set", idOf(workflow), "prod/other", "L2"}},
            {"operator", {"workflow", "owner", idOf(workflow), "prod/other", "Finance"}},
            {"operator", {"workflow", "key", idOf(workflow), "Trigger", "/body/order"}},
            {"operator", {"reveal", "prod/" + id, "--reason", "To call the buyer"}},
            {"admin", {"tier", "set", idOf(workflow), "L3"}},
            {"admin", {"tier", "set", idOf(workflow), "unassigned"}},
            {"admin", {"workflow", "idempotent", idOf(workflow), "Pay", "--reason", "It upserts"}},
            {"admin", {"workflow", "idempotent", idOf(workflow), "Pay", "--withdraw"}},
            {"admin", {"rules", "set", "/dev/null"}},
            {"admin", {"people", "set", "newcomer", "approver"}},
            {"admin", {"people", "remove", "newcomer"}},
            {"admin", {"instance", "change", "prod", "--no-ca"}},
            {"admin", {"instance", "remove", "prod"}},
            {"admin", {"instance", "add", "prod", n8n.url(), "--key-file", n8n.keyFile()}}};
        int refusals = 0;
        for (const QString& role : roles) {
            Cli person(database.locationAs(role));
            for (const auto& [least, command] : commands) {
                const bool isAllowed = roles.indexOf(role) >= roles.indexOf(least);
                refusals += isAllowed ? 0 : 1;
                QVERIFY2(person.run(command) == (isAllowed ? 0 : 3),
                         qPrintable(role + ": " + command.join(' ') + '\n' + person.printed.right(300)));
            }
        }
        QCOMPARE(listed(owner, workflow).value("owner"), "Finance");
        QCOMPARE(owner.run({"audit", "list", "--action", "refused"}), 0);
        QCOMPARE(owner.output().array().size(), refusals + 2);

        Cli stranger(database.locationAs("stranger"));
        QCOMPARE(stranger.run({"instance", "add", "test", service.url("/n8n"), "--key-file", n8n.keyFile()}), 3);
        QCOMPARE(service.count("/n8n"), 0);
    }
};

QTEST_GUILESS_MAIN(TestWorkflows)
#include "tst_workflows.moc"
