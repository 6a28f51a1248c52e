#include "tests/e2e/cli.h"
#include "tests/support/liven8n.h"

#include <QDir>
#include <QTemporaryDir>

using namespace belay::testing;

namespace {

QString rulesIn(const QJsonValue& findings)
{
    QStringList rules;
    for (const auto& finding : findings.toArray())
        rules << finding.toObject()["rule"].toString();
    return rules.join(' ');
}

} // namespace

class TestLiveReadiness : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void followsTheWorkflowItsTierAndItsOwner_data() { TestDatabase::addRows(); }
    void followsTheWorkflowItsTierAndItsOwner()
    {
        BELAY_FETCH_DATABASE(database);
        LiveN8n n8n;
        const QByteArray token = QByteArray("q7Zp") + "X2mK9vL4" + "tR8wN3bY6cD1";
        HttpCall call{"POST", "https://bank.example.com/payments", 0, {{"Authorization", "Bearer " + token}}};
        Workflow workflow = n8n.publish({"=SUM(A1) " + uniqueName(), {node::httpRequest("Pay", call)}});
        const QString id = "prod/" + workflow.id;
        Cli cli(database, n8n.url(), n8n.keyFile());
        const auto found = [&] {
            cli.run({"readiness", id});
            return rulesIn(cli.output()[0]["findings"]);
        };
        QCOMPARE(cli.run({"readiness", id}), 1);
        QCOMPARE(cli.run({"sync"}), 0);
        QCOMPARE(found(), "secret_in_parameter no_owner no_timeout no_error_workflow");
        QCOMPARE(cli.output()[0]["suggested_tier"], "L1");

        QCOMPARE(cli.run({"tier", "set", id, "L3"}), 0);
        QCOMPARE(cli.run({"workflow", "owner", id, "Finance"}), 0);
        QCOMPARE(found(), "secret_in_parameter tier_too_low no_timeout no_error_workflow");

        const Workflow handler = n8n.publish({.nodes = {{"Failed", "n8n-nodes-base.errorTrigger"}}});
        workflow.nodes = {node::httpRequest("Pay", {call.method, call.url, 5000})};
        workflow.settings["errorWorkflow"] = handler.id;
        n8n.update(workflow);
        QCOMPARE(cli.run({"tier", "set", id, "L1"}), 0);
        QCOMPARE(cli.run({"sync"}), 0);
        QCOMPARE(found(), "send_without_gate");
        QCOMPARE(n8n.api("POST", "/workflows/" + handler.id + "/deactivate", QJsonObject()).status, 200);
        QCOMPARE(cli.run({"sync"}), 0);
        QCOMPARE(found(), "send_without_gate error_workflow_unpublished");
        QVERIFY(!cli.printed.contains(token));

        QProcess sheet;
        sheet.start(BELAY_CLI, {"--db", database.location(), "workflows", "--call-sheet"});
        QCOMPARE(cli.finish(sheet), 0);
        const QStringList cells{'\'' + workflow.name,
                                "L1",
                                "Finance",
                                "5 min",
                                "Pay (POST bank.example.com/payments)",
                                "published",
                                id,
                                n8n.url() + "/workflow/" + workflow.id};
        QVERIFY2(cli.printed.contains(('"' + cells.join("\",\"") + "\"\r\n").toUtf8()),
                 cli.printed.right(2000).constData());
    }

    void checksAnExportWithoutADatabase()
    {
        LiveN8n n8n;
        const Workflow workflow = n8n.publish({.nodes = {node::httpRequest("Read", {"GET", "https://example.com"})}});
        const QTemporaryDir folder;
        const auto check = Cli(folder.filePath("belay.db")).start({"check", folder.filePath("absent.json"), "-"});
        check->write(n8n.api("GET", "/workflows/" + workflow.id).body);
        check->closeWriteChannel();
        QVERIFY(check->waitForFinished());
        QCOMPARE(check->exitCode(), 1);
        QCOMPARE(QJsonDocument::fromJson(check->readLine())["error"], "No such file or directory.");
        QCOMPARE(rulesIn(QJsonDocument::fromJson(check->readLine())["findings"]), "no_timeout no_error_workflow");
        QVERIFY(QDir(folder.path()).isEmpty());
    }
};

QTEST_GUILESS_MAIN(TestLiveReadiness)
#include "tst_livereadiness.moc"
