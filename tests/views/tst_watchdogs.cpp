#include "models/store/cases.h"
#include "models/store/workflows.h"
#include "tests/e2e/cli.h"
#include "tests/e2e/relay.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/views/driving.h"
#include "views/case/casepane.h"
#include "views/watch/watchdogpanel.h"

#include <QCheckBox>
#include <QDeadlineTimer>

using namespace belay;
using namespace belay::testing;

namespace {

Node nothing()
{
    return {"Work", "n8n-nodes-base.noOp"};
}

Workflow everyTwoSeconds(const QJsonObject& settings = {})
{
    const QJsonArray rules{QJsonObject{{"field", "seconds"}, {"secondsInterval", 2}}};
    const QJsonValue toWork = QJsonArray{QJsonObject{{"node", "Work"}, {"type", "main"}, {"index", 0}}};
    return {.nodes = {{"Clock", "n8n-nodes-base.scheduleTrigger", 1.2, {{"rule", QJsonObject{{"interval", rules}}}}},
                      nothing()},
            .settings = settings,
            .connections = {{"Trigger", QJsonObject{{"main", QJsonArray{toWork}}}}}};
}

} // namespace

/// The troubles are all set going first, so that the waits for them overlap.
class TestWatchdogs : public QObject {
    Q_OBJECT

    PrivateHome m_home;
    TestDatabase m_database;
    LiveN8n m_n8n;
    std::optional<StandIn> m_service;
    std::atomic<bool> m_playsOldN8n = false;
    LoopbackServer m_relay{[this, origin = QUrl(m_n8n.url())](const Request& request) {
        if (m_playsOldN8n && request.url.path().endsWith("/stop"))
            return Reply{404, "{}"};
        Reply reply = relay(origin, request);
        // A real n8n cannot be made to leave a finished run marked as running.
        if (request.url.path().contains("/executions/") && reply.body.contains("/leftover"))
            reply.body.replace("\"finished\":false", "\"finished\":true");
        return reply;
    }};
    std::optional<Cli> m_cli;
    QMap<QString, Workflow> m_workflows;
    QMap<QString, QString> m_runs;
    QJsonArray m_queue;

    QString idOf(const QString& name) const { return "prod/" + m_workflows[name].id; }

    void add(const QString& name, Workflow workflow, const QString& tier = {})
    {
        workflow.name = name;
        m_workflows[name] = m_n8n.publish(workflow);
        if (!tier.isEmpty())
            QCOMPARE(m_cli->run({"tier", "set", idOf(name), tier}), 0);
    }

    Node hanging(const QString& name, int status = 200) const
    {
        m_service->script('/' + name, {{.status = status, .hold = true}});
        return node::httpRequest("Call", {.url = m_service->url('/' + name)});
    }

    void start(const QString& name, const std::vector<Node>& nodes)
    {
        add(name, {.nodes = nodes}, "L3");
        m_runs[name] = m_n8n.fire(m_workflows[name]);
    }

    void setPublished(const QString& name, bool is)
    {
        waitUntil([&] { return m_n8n.setPublished(m_workflows[name].id, is).ok(); }, "the publication of " + name);
    }

    void sync()
    {
        QCOMPARE(m_cli->run({"sync"}), 0);
        m_cli->run({"queue", "--state", "all"});
        m_queue = m_cli->output().array();
    }

    QStringList casesOf(const QString& name) const
    {
        QStringList ids;
        for (const auto& row : m_queue) {
            if (row.toObject()["workflow_id"] == m_workflows[name].id)
                ids << row.toObject()["id"].toString().section('/', 1);
        }
        return ids;
    }

    QString shown(const QString& id) { return QString::fromUtf8(QJsonDocument(m_cli->show(id)).toJson()); }

private slots:
    void initTestCase()
    {
        BELAY_REQUIRE_N8N();
        m_service.emplace();
        m_cli.emplace(m_database, m_relay.url(), m_n8n.keyFile());
        QCOMPARE(m_cli->run({"policy", "set", "L3", "timeouts.flow", "2s"}), 0);
        add("missed", everyTwoSeconds());
        add("punctual", everyTwoSeconds(), "L2");
        add("unsaved", everyTwoSeconds({{"saveDataSuccessExecution", "none"}}));
        add("tiered", {.nodes = {nothing()}}, "L2");
        add("untiered", {.nodes = {nothing()}});
        add("called", {.nodes = {nothing()}, .isSubWorkflow = true}, "L2");
        add("silent", {.nodes = {nothing()}});
        QCOMPARE(m_cli->run({"watchdog", "silence", idOf("silent"), "soon"}), 2);
        QCOMPARE(m_cli->run({"watchdog", "silence", idOf("silent"), "10s"}), 0);
        QCOMPARE(m_cli->run({"watchdog", "silence", idOf("punctual"), "17s"}), 0);
        m_n8n.waitForEnded(m_workflows["missed"], 1);
        sync();
        QDeadlineTimer outage(20'000);

        for (const char* name : {"tiered", "untiered", "called"})
            setPublished(name, false);
        for (const char* name : {"stopped", "clicked", "slow", "unwatched", "leftover"})
            start(name, {hanging(name)});
        QCOMPARE(m_cli->run({"watchdog", "off", idOf("unwatched"), "stuck"}), 0);
        start("failing", {hanging("failing", 401)});
        start("pausing", {node::wait("Pause", 60)});
        start("resumed", {node::waitForWebhook("Wait"), hanging("resumed")});
        add("child", {.nodes = {node::wait("Pause", 60)}, .isSubWorkflow = true}, "L3");
        start("parent", {node::executeWorkflow("Call", m_workflows["child"].id)});
        QTest::qWait(static_cast<int>(outage.remainingTime()));

        m_n8n.resume(m_runs["resumed"]);
        m_service->waitForRequests("/resumed");
        // To Belay, a tick whose run is gone before it looks was missed. A run by webhook does not make up for it.
        for (const Execution& run : m_n8n.waitForEnded(m_workflows["missed"], 2))
            m_n8n.remove(run.id);
        m_n8n.run(m_workflows["missed"]);
        sync();
    }

    void cleanupTestCase()
    {
        for (const QString& run : std::as_const(m_runs))
            m_n8n.tryToStop(run);
    }

    void healthyTwinsOpenNothing()
    {
        for (const char* name : {"punctual", "unsaved", "untiered", "called", "unwatched", "pausing", "resumed",
                                 "parent", "child", "leftover"})
            QVERIFY2(casesOf(name).isEmpty(), name);
        QCOMPARE(m_cli->run({"watchdog", "list", idOf("punctual")}), 0);
        const QJsonValue schedule = m_cli->output()[0]["schedule"];
        QCOMPARE(schedule["rules"][0].toString(), "every 2 seconds");
        QVERIFY(schedule["idle_because"].isNull() && schedule["time_zone"].isString());
    }

    void catchesEachOnce()
    {
        m_n8n.waitForEnded(m_workflows["missed"], 2);
        sync();
        const QMap<QString, QString> messages{{"missed", "The schedule did not fire"},
                                              {"tiered", "was unpublished"},
                                              {"silent", "No run for longer than 10 s"},
                                              {"stopped", "Still running after 2 s"}};
        for (const auto& [name, message] : messages.asKeyValueRange()) {
            QVERIFY2(casesOf(name).size() == 1, qPrintable(name));
            const QString text = shown(casesOf(name).front());
            QVERIFY2(text.contains(message) && text.contains("silent_failure"), qPrintable(text));
        }
        QVERIFY(shown(casesOf("missed").front()).contains("It ran again"));
        setPublished("missed", false);
    }

    void leavesAloneWhatMayBePruned()
    {
        // As if Belay had last looked a month ago, which is before any run that n8n holds.
        const auto goBack = [&](store::Db& db) {
            db.run("UPDATE watchdogs SET schedule_from = ? WHERE longest_silence = 17000", {db.now() - 2'592'000'000});
        };
        QVERIFY(store::Store::open(m_database.location()).value()->write(goBack));
        sync();
        QCOMPARE(casesOf("punctual"), QStringList());
    }

    void stopsARunOnce()
    {
        const QStringList command{"stop", "prod/" + m_runs["stopped"], "--reason", "The supplier is down"};
        QCOMPARE(m_cli->run({"stop", "prod/" + casesOf("tiered").value(0), "--reason", "No run"}), 3);
        if (LiveN8n::isSeries1()) {
            QCOMPARE(m_cli->run(command), 1);
            QVERIFY(shown(m_runs["stopped"]).contains("n8n 1.x"));
            QCOMPARE(m_n8n.execution(m_runs["stopped"]).status, "running");
            return;
        }
        QCOMPARE(m_cli->run({"instance", "change", "prod", "--key-file", m_n8n.keyFile(LiveN8n::Key::ReadOnly)}), 0);
        QCOMPARE(m_cli->run(command), 1);
        QVERIFY(shown(m_runs["stopped"]).contains("execution:stop"));
        QCOMPARE(m_cli->run({"instance", "change", "prod", "--key-file", m_n8n.keyFile()}), 0);
        m_playsOldN8n = true;
        QCOMPARE(m_cli->run(command), 1);
        QVERIFY(shown(m_runs["stopped"]).contains("n8n 1.x"));
        m_playsOldN8n = false;
        QCOMPARE(m_cli->run(command), 0);
        QCOMPARE(m_n8n.execution(m_runs["stopped"]).status, "canceled");
        QCOMPARE(m_cli->run(command), 3);
        const QString text = shown(m_runs["stopped"]);
        QVERIFY(text.contains("The supplier is down") && text.contains("n8n keeps no record"));
    }

    void casesFollowWhatHappensNext()
    {
        for (const QString name : {"slow", "failing"}) {
            QCOMPARE(casesOf(name), QStringList{m_runs[name]});
            m_service->release('/' + name);
            m_n8n.waitForEnd(m_runs[name]);
        }
        setPublished("tiered", true);
        sync();
        QCOMPARE(m_cli->state(m_runs["slow"]), "resolved");
        QCOMPARE(m_cli->state(m_runs["stopped"]), "pending_manual");
        QCOMPARE(m_cli->show(m_runs["failing"])["class"].toString(), "auth");
        QCOMPARE(m_cli->state(casesOf("tiered").value(0)), "resolved");
        setPublished("tiered", false);
        waitUntil(
            [&] {
                sync();
                return !casesOf("resumed").isEmpty();
            },
            "the run to be stuck after its wait");
        QCOMPARE(casesOf("tiered").size(), 2);
    }

    void theWindowShowsAndStops()
    {
        views::installTheme();
        const auto store = store::Store::open(m_database.location()).value();
        const auto rowOf = [&](const QString& name) {
            const auto id = domain::RunId::parse("prod/" + casesOf(name).value(0)).value();
            return store->read([&](store::Db& db) { return store::caseOf(db, id); }).value();
        };
        tables::Session session(m_database.location());
        session.startEngine();
        views::CasePane pane(session);
        pane.resize(760, 640);
        pane.show();
        pane.showCase(rowOf("missed").key);
        waitForText(pane, "lapseDetails", "every 2 seconds");
        for (const char* name : {"replayButton", "runGraph", "casePruned", "stopRunButton", "revealButton"})
            QVERIFY2(!shows(pane, name), name);
        QVERIFY(shows(pane, "errorAdvice"));
        QVERIFY(part(pane, "caseLink")->toolTip().contains(m_workflows["missed"].id));

        pane.showCase(rowOf("clicked").key);
        readyButton(pane, "stopRunButton");
        click(pane, "stopRunButton");
        giveReason(pane, "It hangs");
        const bool canStop = !LiveN8n::isSeries1();
        waitForText(pane, "lapseNews", canStop ? "n8n keeps no record" : "Stop it in n8n");
        QCOMPARE(m_n8n.execution(m_runs["clicked"]).status, canStop ? "canceled" : "running");
        QVERIFY(!canStop || !shows(pane, "stopRunButton"));

        views::WatchdogPanel panel(session);
        panel.show();
        const auto keyOfUnsaved = [&](store::Db& db) {
            return store::workflowKey(db, session.instances().front().key, m_workflows["unsaved"].id);
        };
        panel.setWorkflow(store->write(keyOfUnsaved).value());
        waitForText(panel, "scheduleWatchdogNote", "does not save its successful runs");
        part<QCheckBox>(panel, "scheduleWatchdog")->click();
        type(panel, "longestSilence", "90m\r");
        waitForText(panel, "longestSilence", "1 h 30 min");
        m_cli->run({"watchdog", "list", idOf("unsaved")});
        QCOMPARE(m_cli->output()[0]["schedule"]["on"], QJsonValue(false));
    }
};

QTEST_MAIN(TestWatchdogs)
#include "tst_watchdogs.moc"
