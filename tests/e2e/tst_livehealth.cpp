#include "tests/e2e/cli.h"
#include "tests/support/liven8n.h"

#include <QRegularExpression>
#include <QTemporaryFile>

using namespace belay::testing;

namespace {

Workflow failingOnDemand(const QString& name, const QJsonObject& settings = {})
{
    const Node check{"Check",
                     "n8n-nodes-base.set",
                     3.4,
                     {{"mode", "raw"}, {"jsonOutput", "={{ $json.body.fails ? 'no JSON' : '{}' }}"}}};
    return {name, {check}, settings};
}

QJsonObject figuresOf(Cli& cli, const QString& target)
{
    cli.run({"overview", target});
    return cli.output().object();
}

/// The address that `watch` says it serves at.
QString servedBy(QProcess& watcher)
{
    static const QRegularExpression address("at (http:..127.0.0.1:\\d+)\n");
    QString said;
    waitUntil([&] { return (said += QString::fromUtf8(watcher.readAllStandardError())).contains(address); },
              "the address of the metrics");
    return address.match(said).captured(1);
}

} // namespace

class TestLiveHealth : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void tellsRatesHealthAndRules()
    {
        const TestDatabase database;
        LiveN8n n8n;
        const Workflow saved = n8n.publish(failingOnDemand("Say \"hi\" \\ " + uniqueName()));
        const Workflow unsaved = n8n.publish(failingOnDemand("Unsaved", {{"saveDataSuccessExecution", "none"}}));
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.run({"sync"}), 0);
        QCOMPARE(cli.run({"health", "remove", "failure_rate"}), 0);
        for (const Workflow& workflow : {saved, unsaved}) {
            QCOMPARE(cli.run({"health", "set", "failure_rate", "prod/" + workflow.id, "--for", "0", "--min-runs", "1"}),
                     0);
            for (const bool fails : {false, false, false, true})
                n8n.fire(workflow, {{"fails", fails}});
        }
        QCOMPARE(cli.run({"health", "set", "p95", "--over", "fast"}), 2);
        n8n.waitForEnded(saved, 4);
        n8n.waitForEnded(unsaved, 1);
        QCOMPARE(cli.run({"sync"}), 0);

        const QJsonObject known = figuresOf(cli, "prod/" + saved.id);
        QCOMPARE(known["success_rate"], 0.75);
        QVERIFY(known["p95_ms"].toInt() >= known["p50_ms"].toInt() && known["p50_ms"].toInt() > 0);
        QCOMPARE(known["causes"][0]["cases"], 1);
        // This n8n's /metrics name no workflows.
        const QJsonObject unknown = figuresOf(cli, "prod/" + unsaved.id);
        QCOMPARE(unknown["failed"], 1);
        QCOMPARE(unknown["rate_source"], "unknown");
        QVERIFY(unknown["success_rate"].isNull());
        const QJsonObject whole = figuresOf(cli, "prod");
        const bool countsRuns = !LiveN8n::isSeries1();
        QCOMPARE(whole["rate_source"].toString(), countsRuns ? "metrics" : "saved_runs");
        QVERIFY(!countsRuns || whole["rate_runs"].toInt() >= 8);

        QCOMPARE(cli.run({"health"}), 0);
        const QJsonDocument health = cli.output();
        QCOMPARE(health["instances"][0]["n8n"], "ready");
        QCOMPARE(health["instances"][0]["metrics"].toString(), countsRuns ? "by_instance" : "off");
        QStringList firing;
        for (const auto& breach : health["breaches"].toArray()) {
            if (breach.toObject()["state"] == "firing")
                firing << breach.toObject()["workflow_id"].toString();
        }
        QCOMPARE(firing, {saved.id});

        const auto watcher = cli.start({"watch", "--serve-metrics", "0"});
        const QString url = servedBy(*watcher);
        QCOMPARE(send("GET", url + "/healthz").status, 200);
        const QString metrics = QString::fromUtf8(send("GET", url + "/metrics").body);
        const QString labels = QString("n8n=\"prod\",workflow_id=\"%1\"").arg(saved.id);
        QVERIFY(metrics.contains("belay_n8n_ready{n8n=\"prod\"} 1\n"));
        QVERIFY(metrics.contains("belay_rule_firing{" + labels + ",measure=\"failure_rate\"} 1\n"));
        QVERIFY(metrics.contains("belay_workflow_success_ratio{" + labels + ",workflow=\"Say \\\"hi\\\" \\\\ " +
                                 saved.name.section(' ', -1) + "\"} 0.75\n"));
        QVERIFY(!metrics.contains("success_ratio{n8n=\"prod\",workflow_id=\"" + unsaved.id));
        QCOMPARE(send("GET", url + "/").status, 404);
        QCOMPARE(send("DELETE", url + "/metrics").status, 405);
        QCOMPARE(send("GET", url + "/healthz", {}, {{"Cookie", QString(20'000, 'a')}}).ok(), false);
        QCOMPARE(cli.run({"watch", "--serve-metrics", url.section('/', -1)}), 1);
        QCOMPARE(cli.run({"watch", "--serve-metrics", "70000"}), 2);
        watcher->terminate();
        QCOMPARE(cli.finish(*watcher), 0);

        // The successes of before are still missing.
        Workflow mended = unsaved;
        mended.settings["saveDataSuccessExecution"] = "all";
        n8n.update(mended);
        n8n.run(mended, {{"fails", false}});
        QCOMPARE(cli.run({"sync"}), 0);
        QCOMPARE(figuresOf(cli, "prod/" + unsaved.id)["rate_source"], "unknown");
    }

    void theHealthCheckFailsWithoutASyncOrADatabase()
    {
        const TestDatabase database;
        const LiveN8n n8n;
        QTemporaryFile key;
        QVERIFY(key.open() && key.write(n8n.key()) > 0 && key.flush());
        Cli cli(database, n8n.url(), key.fileName());
        QVERIFY(key.remove());
        const auto watcher = cli.start({"watch", "--serve-metrics", "127.0.0.1:0"});
        const QString url = servedBy(*watcher) + "/healthz";
        const Reply stale = send("GET", url);
        QCOMPARE(stale.status, 503);
        QVERIFY(stale.body.startsWith("prod has not been synced"));
        QVERIFY(QFile::remove(database.location()));
        QByteArray said;
        QVERIFY(waitUntil([&] { return (said += watcher->readAllStandardError()).contains("has been removed"); },
                          "the watcher to miss its file"));
        QCOMPARE(send("GET", url).body, "The database cannot be read.\n");
        watcher->terminate();
        cli.finish(*watcher);
        QVERIFY(!QFile::exists(database.location()));
    }
};

QTEST_GUILESS_MAIN(TestLiveHealth)
#include "tst_livehealth.moc"
