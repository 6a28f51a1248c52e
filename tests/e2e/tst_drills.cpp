#include "models/engine/alerts/weekly.h"
#include "tests/e2e/cli.h"
#include "tests/support/channelserver.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"

#include <QTest>
#include <QUrl>

using namespace belay;
using namespace belay::testing;

namespace {

QStringList failedChecks(const QJsonDocument& drill)
{
    QStringList failed;
    for (const auto& each : drill["checks"].toArray()) {
        const QJsonObject check = each.toObject();
        if (!check["passed"].toBool())
            failed << check["aspect"].toString() + ": " + check["drill"].toString() + ": " +
                          check["happened"].toString();
    }
    return failed;
}

/// A shipped template, published as a user would after giving it credentials.
class Installed {
public:
    Installed(const LiveN8n& n8n, const QString& name, const QJsonObject& credentials = {}) : m_n8n(n8n)
    {
        QProcess print;
        print.start(BELAY_CLI, {"template", name});
        print.waitForFinished();
        QJsonObject definition = QJsonDocument::fromJson(print.readAllStandardOutput()).object();
        QJsonArray nodes;
        for (const auto& each : definition["nodes"].toArray()) {
            QJsonObject node = each.toObject();
            const QString type = node["type"].toString();
            if (type.endsWith(".webhook"))
                node["parameters"] = QJsonObject{{"httpMethod", "POST"},
                                                 {"path", workflow.webhookPath},
                                                 {"options", QJsonObject{{"responseData", "={{ $execution.id }}"}}}};
            node["webhookId"] = uniqueName();
            if (type.endsWith(".postgres") || type.endsWith(".lmChatOpenAi"))
                node["credentials"] = credentials;
            nodes << node;
        }
        definition["nodes"] = nodes;
        workflow.id = n8n.api("POST", "/workflows", definition).json()["id"].toString();
        QCOMPARE(n8n.setPublished(workflow.id, true).status, 200);
    }
    ~Installed()
    {
        m_n8n.api("POST", "/workflows/" + workflow.id + "/archive");
        m_n8n.api("DELETE", "/workflows/" + workflow.id);
    }
    Q_DISABLE_COPY_MOVE(Installed)

    /// The status, and the node at which the run ended.
    QString endOf(const QString& id) const
    {
        const QString status = m_n8n.waitForEnd(id).status;
        return status + " at " +
               m_n8n.executionWithData(id).json()["data"]["resultData"]["lastNodeExecuted"].toString();
    }
    QString run(const QJsonObject& body) const { return endOf(m_n8n.fire(workflow, body)); }

    Workflow workflow;

private:
    const LiveN8n& m_n8n;
};

} // namespace

class TestDrills : public QObject {
    Q_OBJECT

private slots:
    void passAndFailWithTheChannel()
    {
        BELAY_REQUIRE_N8N();
        const LiveN8n n8n;
        const TestDatabase database;
        ChannelServer server("webhook");
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.run(QStringList{"channel", "add", "ops"} + server.options()), 0);
        QCOMPARE(cli.run({"drill", "run"}), 3);

        const int status = cli.run({"drill", "run", "--with-watch"});
        QCOMPARE(failedChecks(cli.output()).join('\n'), "");
        QVERIFY2(status == 0, cli.printed.right(600).constData());
        QCOMPARE(cli.output()["checks"].toArray().size(), 15);
        const QString drillCase = cli.output()["checks"][0]["case"].toString().section('/', 1);
        const QString drillWorkflow = cli.show(drillCase)["workflow_id"].toString();
        QCOMPARE(cli.state(drillCase), "discarded");
        QCOMPARE(n8n.api("GET", "/workflows/" + drillWorkflow).status, 404);
        const auto isOfDrill = [](const ChannelServer::Received& alert) { return alert.text.contains("Belay drill:"); };
        QCOMPARE(std::ranges::count_if(server.received(), isOfDrill), 4);
        for (const ChannelServer::Received& alert : server.received())
            QCOMPARE(alert.text.startsWith("[Drill]"), isOfDrill(alert));
        for (const char* figures : {"overview", "report"}) {
            QCOMPARE(cli.run({figures}), 0);
            QVERIFY(!cli.output().toJson().contains("Belay drill"));
        }

        server.setMood(ChannelServer::Mood::Down);
        QCOMPARE(cli.run({"drill", "run", "--with-watch"}), 1);
        QCOMPARE(failedChecks(cli.output()).filter("alert: ").size(), 4);
        QCOMPARE(failedChecks(cli.output()).size(), 4);
        QVERIFY(cli.output()["cleaned_up"].toBool());
        QCOMPARE(cli.run({"audit", "list"}), 0);
        QVERIFY(cli.output().toJson().contains("drill_passed") && cli.output().toJson().contains("drill_failed"));
    }

    void mailsTheReportAndRemindersOnce_data() { TestDatabase::addRows(); }
    void mailsTheReportAndRemindersOnce()
    {
        BELAY_FETCH_DATABASE(database);
        const ChannelServer server("webhook");
        Cli cli(database.location());
        QCOMPARE(cli.run(QStringList{"channel", "add", "ops"} + server.options()), 0);
        QCOMPARE(cli.run({"audit", "list"}), 0);
        const QByteArray head = cli.output()[0]["hash"].toString().toLatin1();
        const auto store = store::Store::open(database.location()).value();
        const auto mailedBy = [&](const QDateTime& time, const char* words) {
            for (int round = 0; round < 2; ++round) {
                if (const Result<> mailed = engine::mailWhatIsDue(*store, time.toMSecsSinceEpoch()); !mailed)
                    failTest(mailed.error().message);
            }
            return store
                ->read([&](store::Db& db) {
                    return db.integer("SELECT COUNT(*) FROM alerts WHERE message LIKE ?", {QString("%%1%").arg(words)});
                })
                .value();
        };
        const QDate nextMonday = engine::mondayOf(QDate::currentDate()).addDays(7);
        QCOMPARE(mailedBy(QDateTime(nextMonday, {8, 59}), "Week of"), 0);
        QCOMPARE(mailedBy(QDateTime(nextMonday, {9, 1}), head.constData()), 1);
        QCOMPARE(mailedBy(QDateTime(nextMonday.addDays(6), {23, 0}), "Week of"), 1);
        QCOMPARE(mailedBy(QDateTime::currentDateTime().addDays(29), "monthly test"), 0);
        QCOMPARE(mailedBy(QDateTime::currentDateTime().addDays(31), "monthly test"), 1);
        QCOMPARE(mailedBy(QDateTime::currentDateTime().addDays(90), "quarterly drill"), 0);
        QCOMPARE(mailedBy(QDateTime::currentDateTime().addDays(92), "quarterly drill"), 1);
    }

    void idempotencyGuardActsOnce()
    {
        BELAY_REQUIRE_N8N();
        if (!TestDatabase::has("postgresql"))
            return;
        const TestDatabase database("postgresql");
        const QUrl url(database.location());
        runSql(database,
               "CREATE TABLE handled_keys (workflow TEXT, key TEXT CHECK (key <> ''), PRIMARY KEY (workflow, key))");
        const LiveN8n n8n;
        const QJsonObject access{
            {"host", url.host()},   {"port", url.port()}, {"database", url.path().mid(1)},   {"user", url.userName()},
            {"password", "unused"}, {"ssl", "disable"},   {"allowUnauthorizedCerts", false}, {"sshTunnel", false}};
        const Reply made = n8n.api("POST", "/credentials",
                                   QJsonObject{{"name", uniqueName()}, {"type", "postgres"}, {"data", access}});
        QVERIFY2(made.status == 200, made.body.constData());
        const Installed guard(n8n, "idempotency-guard",
                              {{"postgres", QJsonObject{{"id", made.json()["id"]}, {"name", "Keys"}}}});
        QCOMPARE(guard.run({{"order_id", "a, 'b'"}}), "success at Your action");
        QCOMPARE(guard.run({{"order_id", "a, 'b'"}}), "success at Already handled");
        QCOMPARE(guard.run({}), "error at Claim the key");

        std::vector<std::unique_ptr<QProcess>> senders(6);
        for (auto& sender : senders) {
            sender = std::make_unique<QProcess>();
            sender->start("python3", {"-c", "import sys, urllib.request as u; u.urlopen(sys.argv[1], b'order_id=7')",
                                      n8n.url() + "/webhook/" + guard.workflow.webhookPath});
        }
        QStringList ends;
        for (const Execution& run : n8n.waitForEnded(guard.workflow, 9).mid(3))
            ends << guard.endOf(run.id);
        for (auto& sender : senders)
            sender->waitForFinished();
        QCOMPARE(ends.count("success at Your action"), 1);
        QCOMPARE(ends.count("success at Already handled"), 5);
    }

    void zeroItemGuardFails()
    {
        BELAY_REQUIRE_N8N();
        const LiveN8n n8n;
        const Installed guard(n8n, "zero-item-guard");
        QCOMPARE(guard.run({{"items", QJsonArray{QJsonObject{{"id", 1}}}}}), "success at Your action");
        QCOMPARE(guard.run({{"items", QJsonArray()}}), "error at No items");
    }

    void validatedOutputFallsBack()
    {
        BELAY_REQUIRE_N8N();
        const LiveN8n n8n;
        const StandIn service;
        const auto answer = [](const QString& category) {
            const QJsonObject output{{"output", QJsonObject{{"category", category}, {"confidence", 0.9}}}};
            return Answer{.completion = {{"content", QString::fromUtf8(QJsonDocument(output).toJson())}}};
        };
        service.script("/v1/chat/completions",
                       {answer("billing"), answer("weather"), answer("other"), answer("weather")});
        const QJsonObject credential{{"id", n8n.createModelCredential(service.url("/v1"))}, {"name", "Model"}};
        const Installed checked(n8n, "validated-output", {{"openAiApi", credential}});
        QCOMPARE(checked.run({{"text", "Refund"}}), "success at Your action");
        QCOMPARE(service.count("/v1/chat/completions"), 1);
        QCOMPARE(checked.run({{"text", "Hello"}}), "success at Your action");
        QCOMPARE(service.count("/v1/chat/completions"), 3);
        QCOMPARE(checked.run({{"text", "Rain"}}), "error at Ask the fallback");
    }
};

QTEST_GUILESS_MAIN(TestDrills)
#include "tst_drills.moc"
