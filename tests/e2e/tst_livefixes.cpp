#include "tests/e2e/replaying.h"

using namespace belay::testing;

namespace {

QStringList departuresIn(Replaying& r)
{
    r.cli.run({"departures", "prod/" + r.workflow.id});
    QStringList found;
    for (const auto& each : r.cli.output().array())
        found << QString(each.toObject()["setting"].toString() + ' ' + each.toObject()["node"].toString()).trimmed();
    return found;
}

} // namespace

class TestLiveFixes : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void fixesAfterADiffAndUndoes()
    {
        Replaying r;
        r.workflow =
            r.n8n.publish({.nodes = {node::httpRequest("Slow", {.url = r.service.url("/a"), .timeoutMs = 900'000}),
                                     node::httpRequest("Quick", {.url = r.service.url("/b"), .timeoutMs = 2000}),
                                     node::httpRequest("Local", {"POST", r.service.url("/v1/chat/completions"), 2000})},
                           .settings = {{"saveDataErrorExecution", "none"}}});
        const QString id = "prod/" + r.workflow.id;
        const auto content = [&] {
            return QJsonArray{QJsonValue(r.saved())["activeVersion"]["nodes"], r.saved().value("settings")};
        };
        const QJsonArray before = content();
        QCOMPARE(departuresIn(r), QStringList{"save_failures"});
        BELAY_EXPECT_EXIT(r, 0, {"tier", "set", id, "L2"});
        QCOMPARE(departuresIn(r),
                 QStringList({"request_timeout Slow", "request_timeout Local", "flow_timeout", "save_failures"}));

        BELAY_EXPECT_EXIT(r, 0, {"apply", id});
        QCOMPARE(r.cli.output()["changes"].toArray().size(), 4);
        QCOMPARE(content(), before);
        BELAY_EXPECT_EXIT(r, 0, {"apply", id, "--yes"});
        QCOMPARE(departuresIn(r), QStringList());
        const QJsonValue fixed = content();
        QCOMPARE(fixed[0][1]["parameters"]["options"]["timeout"].toInt(), 60'000);
        QCOMPARE(fixed[0][3]["parameters"]["options"]["timeout"].toInt(), 120'000);
        QCOMPARE(fixed[1]["executionTimeout"].toInt(), 180);
        r.service.script("/a", {{.status = 404}});
        QCOMPARE(r.n8n.run(r.workflow).status, "error");

        BELAY_EXPECT_EXIT(r, 0, {"apply", id, "--undo", "--yes"});
        QCOMPARE(content(), before);
        BELAY_EXPECT_EXIT(r, 0, {"audit", "list", "--action", "policy_apply"});
        QVERIFY(r.cli.output()[0]["reason"].toString().contains("900000 → 60000"));
    }

    void stopsN8nRepeatingAnL1Write()
    {
        Replaying r;
        r.service.script("/pay", {{.status = 503}});
        Node pay = node::httpRequest("Pay", {"POST", r.service.url("/pay")});
        pay.extra = {{"retryOnFail", true}, {"waitBetweenTries", 10}};
        r.workflow = r.n8n.publish({.nodes = {pay}});
        const QString id = "prod/" + r.workflow.id;
        BELAY_EXPECT_EXIT(r, 0, {"tier", "set", id, "L1"});
        BELAY_EXPECT_EXIT(r, 0, {"apply", id, "--only", "retry_on_fail", "--yes"});
        QCOMPARE(departuresIn(r), QStringList{"request_timeout Pay"});
        r.n8n.run(r.workflow);
        QCOMPARE(r.service.count("/pay"), 1);

        // It has no draft to spare.
        if (LiveN8n::isSeries1())
            return;
        r.workflow.nodes.push_back(node::code("Unpublished", "return [];"));
        r.n8n.update(r.workflow, false);
        BELAY_EXPECT_EXIT(r, 3, {"apply", id, "--yes"});
        QCOMPARE(QJsonValue(r.saved())["activeVersion"]["nodes"].toArray().size(), 2);
    }

    void setsNoTimeLimitOnAWorkflowThatWaits()
    {
        Replaying r;
        r.workflow = r.n8n.publish({.nodes = {node::waitForWebhook("Wait")}});
        BELAY_EXPECT_EXIT(r, 0, {"tier", "set", "prod/" + r.workflow.id, "L3"});
        QCOMPARE(departuresIn(r), QStringList());
    }
};

QTEST_GUILESS_MAIN(TestLiveFixes)
#include "tst_livefixes.moc"
