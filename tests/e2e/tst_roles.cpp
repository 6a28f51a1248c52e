#include "tests/e2e/teamdesk.h"

#include <QFile>

using namespace belay::testing;

/// The documented commands, given by login roles that have only what their role grants them.
class TestRoles : public QObject {
    Q_OBJECT

    std::optional<TeamDesk> m_team;

    void expectAll(const QString& person, const QList<QStringList>& commands)
    {
        for (const QStringList& command : commands)
            m_team->expect(person, command);
    }

private slots:
    void init()
    {
        BELAY_REQUIRE_N8N();
        if (TestDatabase::has("postgresql"))
            m_team.emplace();
    }

    void cleanup()
    {
        if (m_team)
            m_team->expect("viewer", {"audit", "verify"});
        m_team.reset();
    }

    void commandsThatNeedNoEngineWorkWithoutAWatcher()
    {
        TeamDesk& team = *m_team;
        const Workflow workflow = team.publishPayment("/pay", 9);
        const QString flow = "prod/" + workflow.id;
        const QString id = team.fail(workflow);
        const QString other = team.fail(workflow);
        team.expect("watcher", {"sync"});
        QTemporaryDir folder;
        QFile address(folder.filePath("address"));
        QVERIFY(address.open(QIODevice::WriteOnly | QIODevice::Unbuffered));
        address.write(team.service.url("/hook").toUtf8());

        expectAll("admin", {{"channel", "add", "hook", "webhook", "--url-file", address.fileName()},
                            {"channel", "add", "screen", "desktop"},
                            {"channel", "order", "screen"},
                            {"channel", "test", "hook"},
                            {"channel", "test", "screen"},
                            {"channel", "edit", "hook", "--tiers", "L1,L2"},
                            {"alerts", "window", "5m"},
                            {"oncall", "set", "first", "second"},
                            {"policy", "set", "all", "retries_per_minute", "7"},
                            {"rules", "set", "/dev/null"},
                            {"workflow", "idempotent", flow, "Pay", "--reason", "It upserts"},
                            {"workflow", "idempotent", flow, "Pay", "--withdraw"},
                            {"watchdog", "off", flow, "schedule"},
                            {"limit", "set", "day", "5"},
                            {"limit", "remove", "day"},
                            {"prices", "set", "own-model", "--input", "1", "--output", "2"},
                            {"health", "set", "failure_rate", "--over", "20%"},
                            {"instance", "change", "prod", "--no-ca"}});
        expectAll("operator", {{"take-over", id},
                               {"note", id, "Looking"},
                               {"release", id},
                               {"assign", id, "--me"},
                               {"snooze", id, "--for", "1h"},
                               {"wake", id},
                               {"reveal", id, "--reason", "To call the buyer"},
                               {"resolve", id, "--reason", "Paid by hand"},
                               {"tier", "set", flow, "L2"},
                               {"reopen", id, "--reason", "It was not"},
                               {"discard", other, "--reason", "A duplicate"},
                               {"workflow", "owner", flow, "Finance"},
                               {"workflow", "key", flow, "Trigger", "/body/amount"},
                               {"watchdog", "silence", flow, "2h"},
                               {"watchdog", "on", flow, "schedule"},
                               {"guard", "suggest", flow},
                               {"guard", "not-zero", flow, "Pay", "--runs", "3"},
                               {"guard", "not-zero", flow, "Pay", "--remove"},
                               {"breaker", "open", flow, "Pay"},
                               {"breaker", "auto", flow, "Pay"},
                               {"silence", "add", flow, "--for", "1h", "--reason", "Maintenance"},
                               {"silence", "end", "1"},
                               {"report", "--send"},
                               {"policy", "pause"},
                               {"tier", "set", flow, "L1"}});
        team.expect("operator", {"replay", id, "--accept-risk", "--reason", "Again"}, 3);
        team.awaitState(id, "awaiting_approval");
        team.expect("operator", {"policy", "resume"}, 3);
        team.expect("operator", {"tier", "set", flow, "L3"}, 3);
        team.expect("viewer", {"take-over", id}, 3);
        team.expect("watcher", {"approve", id, "--reason", "Why not"}, 3);
        expectAll("approver", {{"reject", id, "--reason", "Not now"}, {"policy", "resume"}});
        expectAll("viewer", {{"queue"},
                             {"show", id},
                             {"workflow", "nodes", flow},
                             {"workflow", "nodes", "prod/" + team.publishPayment("/new", 0).id},
                             {"plan", id},
                             {"editable", id},
                             {"guard", "suggest"},
                             {"overview"},
                             {"costs"},
                             {"audit", "export"},
                             {"team", "status"}});
        QCOMPARE(team.output.object()["flaws"], QJsonArray());
        expectAll("admin", {{"tier", "set", flow, "L3"},
                            {"channel", "remove", "hook"},
                            {"instance", "remove", "prod"},
                            {"instance", "add", "prod", team.n8n.url(), "--key-file", team.n8n.keyFile()}});
    }

    void aWatcherCarriesOutWhatPeopleDecide()
    {
        TeamDesk& team = *m_team;
        team.startWatcher();
        const Workflow workflow = team.publishPayment("/pay", 3);
        const QString flow = "prod/" + workflow.id;
        const QStringList ids = {team.fail(workflow), team.fail(workflow), team.fail(workflow)};
        team.awaitState(ids[2], "pending_manual");
        team.expect("operator", {"replay", ids[0]});
        team.expect("operator", {"bulk", "replay", ids[1], ids[2], "--pace", "max", "--yes"});
        QCOMPARE(team.service.count("/pay"), 6);

        team.expect("admin", {"gate", "add", flow, "Pay", "--yes"});
        for (const QString verb : {"approve", "reject"}) {
            const QString id = "prod/" + team.n8n.fire(workflow);
            team.awaitState(id, "awaiting_approval");
            team.expect("operator", {verb, id, "--reason", "Checked"}, 3);
            team.expect("approver", {verb, id, "--reason", "Checked"});
            team.awaitState(id, verb == "approve" ? "resolved" : "rejected");
        }
        QCOMPARE(team.service.count("/pay"), 7);

        // There, a stopped run is a failure like any other.
        if (LiveN8n::isSeries1())
            return;
        team.service.script("/slow", {{.hold = true}, {}});
        const QString stopped =
            team.n8n.fire(team.n8n.publish({.nodes = {node::httpRequest("Read", {"GET", team.service.url("/slow")})}}));
        team.service.waitForRequests("/slow");
        team.n8n.stop(stopped);
        team.expect("operator", {"replay", "prod/" + stopped, "--from-start", "--accept-risk", "--reason", "Again"});
        QCOMPARE(team.service.count("/slow"), 2);
        team.service.release("/slow");
    }

    void anAdminLetsPeopleInAndOut()
    {
        TeamDesk& team = *m_team;
        const QString name = team.database.roleOf("newcomer");
        QVERIFY(team.expect("admin", {"people", "set", name, "operator"}, 1).contains("CREATE ROLE"));
        QVERIFY(team.expect("newcomer", {"queue"}, 1).contains("has no rights in it"));
        team.expect("operator", {"people", "set", name, "operator"}, 3);
        team.expect("admin", {"people", "set", name, "admin"});
        team.expect("newcomer", {"people", "set", name, "operator"});
        team.expect("newcomer", {"policy", "pause"});
        team.expect("admin", {"people", "remove", name});
        team.expect("newcomer", {"queue"}, 1);
        team.expect("admin", {"team", "init"}, 3);
        team.expect("admin", {"people", "remove", team.database.roleOf("admin")});
    }
};

QTEST_GUILESS_MAIN(TestRoles)
#include "tst_roles.moc"
