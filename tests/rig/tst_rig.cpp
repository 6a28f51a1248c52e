#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"

#include <QJsonArray>
#include <QSqlDatabase>
#include <QSqlQuery>

using namespace belay::testing;

/// Other tests rest their claims on the rig, so it is checked against the real services.
class TestRig : public QObject {
    Q_OBJECT

private slots:
    void failsThenSucceedsOnRetry()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const StandIn service;
        service.script("/pay", {{.status = 503}, {.drop = true}, {.body = QJsonObject{{"paid", true}}}});
        const Workflow workflow = n8n.publish(
            {.nodes = {node::httpRequest(
                 "Pay", {.method = "POST", .url = service.url("/pay?a=1"), .headers = {{"X-Shop", "7"}}})}});

        const Execution first = n8n.run(workflow, {{"city", "Huế"}});
        QCOMPARE(first.status, "error");
        QCOMPARE(errorOf(n8n, first)["httpCode"], "503");
        const Execution second = n8n.retry(first.id);
        QCOMPARE(errorOf(n8n, second)["httpCode"], "ECONNRESET");
        const Execution third = n8n.retry(second.id);
        QCOMPARE(third.status, "success");
        QCOMPARE(third.retryOf, second.id);

        QCOMPARE(service.count(), 3);
        QCOMPARE(StandIn().count(), 0);
        const Received received = service.requests("/pay").last();
        QCOMPARE(received.method + received.path + received.query, "POST/paya=1");
        QCOMPARE(received.headers["x-shop"], "7");
        QCOMPARE(received.body, toJson(QJsonObject{{"city", "Huế"}}));

        n8n.remove(first.id);
        QCOMPARE(n8n.executions(workflow).size(), 2);
    }

    void holdsARunUntilReleased()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const StandIn service;
        service.script("/slow", {{.status = 500, .hold = true}});
        const Workflow workflow = n8n.publish({.nodes = {node::httpRequest("Read", {.url = service.url("/slow")})}});

        const QString held = n8n.fire(workflow);
        const QString stopped = n8n.fire(workflow);
        QVERIFY(service.waitForRequests("/slow", 2));
        n8n.stop(stopped);
        service.script("/slow", {{.status = 200}});
        QCOMPARE(n8n.run(workflow).status, "success");
        QCOMPARE(n8n.executions(workflow).first().status, "running");

        service.release("/slow");
        QCOMPARE(n8n.waitForEnd(held).status, "error");
        QCOMPARE(n8n.waitForEnd(stopped).status, "canceled");
    }

    void runsEachKindOfNode()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const StandIn service;
        service.script("/v1/chat/completions", {{.completion = {{"content", "over the limit"}}}});
        const Workflow child =
            n8n.publish({.nodes = {node::stopAndError("Refuse", "={{ $json.text }}")}, .isSubWorkflow = true});
        const Workflow parent = n8n.publish(
            {.nodes = {node::splitOut("Split", "body.orders"), node::wait("Pause", 0.1), node::waitForWebhook("Gate"),
                       node::code("Shape", "return [{ json: { n: 7 } }];"),
                       node::askModel("Ask", "=Order {{ $json.n }}", n8n.createModelCredential(service.url("/v1"))),
                       node::executeWorkflow("Call", child.id)}});

        const QString id = n8n.fire(parent, {{"orders", QJsonArray{1, 2}}});
        QVERIFY(n8n.waitForStatus(id, "waiting"));
        n8n.resume(id);
        QCOMPARE(errorOf(n8n, n8n.waitForEnd(id))["message"], "over the limit");
        QCOMPARE(n8n.waitForEnded(child, 1).value(0).mode, "integrated");
        QVERIFY(service.requests("/v1").value(0).body.contains("Order 7"));
    }

    void timesOut()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const StandIn service;
        service.script("/slow", {{.delayMs = patienceMs}});
        const Workflow workflow =
            n8n.publish({.nodes = {node::httpRequest("Read", {.url = service.url("/slow"), .timeoutMs = 200})}});
        QCOMPARE(errorOf(n8n, n8n.run(workflow))["httpCode"], "ECONNABORTED");

        const Workflow limited =
            n8n.publish({.nodes = {node::wait("Pause", 30)}, .settings = {{"executionTimeout", 1}}});
        QCOMPARE(n8n.run(limited).status, "canceled");
    }

    void runsTheDraftByHand()
    {
        BELAY_REQUIRE_N8N();
        BELAY_SKIP_ON_N8N_1("drafts");
        LiveN8n n8n;
        Workflow workflow = n8n.publish({.nodes = {node::stopAndError("Refuse", "live")}});
        workflow.nodes = {node::stopAndError("Refuse", "draft")};
        n8n.update(workflow, false);

        QCOMPARE(errorOf(n8n, n8n.run(workflow))["message"], "live");
        const Execution manual = n8n.waitForEnd(n8n.fireManually(workflow));
        QCOMPARE(manual.mode, "manual");
        QCOMPARE(errorOf(n8n, manual)["message"], "draft");
    }

    void limitsKeysAndCleansUp()
    {
        BELAY_REQUIRE_N8N();
        BELAY_SKIP_ON_N8N_1("key scopes without a licence");
        using Key = LiveN8n::Key;
        QString path;
        {
            LiveN8n n8n;
            path = "/executions/" + n8n.run(n8n.publish({.nodes = {node::stopAndError("Refuse", "no")}})).id;
            QCOMPARE(n8n.api("GET", path, {}, Key::ReadOnly).status, 200);
            QCOMPARE(n8n.api("POST", path + "/retry", QJsonObject(), Key::ReadOnly).status, 403);
            QCOMPARE(n8n.api("GET", path, {}, Key::WorkflowsOnly).status, 403);
            QCOMPARE(n8n.api("GET", "/workflows?limit=1", {}, Key::WorkflowsOnly).status, 200);
        }
        QCOMPARE(LiveN8n().api("GET", path).status, 404);
    }

    void givesAnEmptyDatabase_data() { TestDatabase::addRows(); }
    void givesAnEmptyDatabase()
    {
        BELAY_FETCH_DATABASE(database);
        const TestDatabase other(backend);
        for (const QString& location : {database.location(), other.location()}) {
            auto connection = QSqlDatabase::addDatabase(backend == "sqlite" ? "QSQLITE" : "QPSQL", uniqueName());
            const QUrl url(location);
            connection.setHostName(url.host());
            connection.setPort(url.port());
            connection.setUserName(url.userName());
            connection.setDatabaseName(backend == "sqlite" ? location : url.fileName());
            QVERIFY(connection.open());
            QCOMPARE(connection.tables(), QStringList());
            QVERIFY(QSqlQuery(connection).exec("CREATE TABLE probe (id INTEGER)"));
        }
    }

private:
    static QJsonValue errorOf(const LiveN8n& n8n, const Execution& execution)
    {
        return n8n.executionWithData(execution.id).json()["data"]["resultData"]["error"];
    }
};

QTEST_GUILESS_MAIN(TestRig)
#include "tst_rig.moc"
