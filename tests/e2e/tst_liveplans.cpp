#include "tests/e2e/replaying.h"

using namespace belay::testing;

namespace {

const QStringList accepting = {"--accept-risk", "--reason", "the booking was cancelled"};

Workflow bookAndPay(const StandIn& service, const QList<Answer>& answers)
{
    service.script("/pay", answers);
    return {
        .nodes = {node::httpRequest("Book", {"POST", service.url("/book")}),
                  node::httpRequest("Pay", {"POST", service.url("/pay"), 0, {{"X-Workflow", "={{ $workflow.id }}"}}})}};
}

QJsonValue checkTitled(const QJsonDocument& plan, const QString& title)
{
    for (const auto& check : plan["checks"].toArray()) {
        if (check.toObject()["title"] == title)
            return check;
    }
    return {};
}

/// Pays each order in a turn of its own.
Workflow looping(const StandIn& service)
{
    const auto to = [](const char* name) -> QJsonValue {
        return QJsonArray{QJsonObject{{"node", name}, {"type", "main"}, {"index", 0}}};
    };
    return {.nodes = {node::splitOut("Orders", "body.orders"),
                      {"Loop", "n8n-nodes-base.splitInBatches", 3},
                      node::httpRequest("Pay", {"POST", service.url("/pay"), 0, {}, "={{ JSON.stringify($json) }}"})},
            .connections = {{"Loop", QJsonObject{{"main", QJsonArray{QJsonArray(), to("Pay")}}}},
                            {"Pay", QJsonObject{{"main", QJsonArray{to("Loop")}}}}}};
}

} // namespace

class TestLivePlans : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void restartsARunThatTimedOut()
    {
        Replaying r;
        Workflow workflow = bookAndPay(r.service, {{.hold = true}, {}});
        workflow.settings["executionTimeout"] = 3;
        const QString id = r.fail(workflow, {{"order", "A-1"}});
        const QByteArray before = r.content();

        BELAY_EXPECT_EXIT(r, 3, (QStringList{"replay", id} + accepting));
        BELAY_EXPECT_EXIT(r, 3, {"replay", id, "--from-start"});
        BELAY_EXPECT_EXIT(r, 0, {"plan", id, "--from-start"});
        const QJsonArray repeats = r.cli.output()["repeats"].toArray();
        QCOMPARE(repeats.size(), 2);
        QVERIFY(repeats[0].toString().startsWith("Book") && repeats[1].toString().contains("may have written"));
        QVERIFY(r.copies().isEmpty());

        BELAY_EXPECT_EXIT(r, 0, (QStringList{"replay", id, "--from-start"} + accepting));
        QCOMPARE(r.lastBody("/pay"), QJsonObject({{"order", "A-1"}}));
        QCOMPARE(r.service.requests("/pay").back().headers["x-workflow"], r.workflow.id);
        BELAY_EXPECT_EXIT(r, 3, (QStringList{"replay", id, "--from-start"} + accepting));
        QCOMPARE(QList({r.service.count("/book"), r.service.count("/pay")}), QList({2, 2}));
        QCOMPARE(r.cli.state(r.execution), "resolved");
        QCOMPARE(r.content(), before);
        QVERIFY(r.copies().size() == 1 && !r.copies().front()["active"].toBool());
    }

    void restartsARunThatWasStopped()
    {
        Replaying r;
        r.workflow = r.n8n.publish(bookAndPay(r.service, {{.hold = true}, {.status = 429}, {}}));
        r.execution = r.n8n.fire(r.workflow, {{"order", "A-2"}});
        QVERIFY(r.service.waitForRequests("/pay"));
        r.n8n.stop(r.execution);
        r.n8n.waitForEnd(r.execution);
        QVERIFY(r.cli.takesAsStoppedByHand(r.workflow, r.execution));

        const QString id = "prod/" + r.execution;
        BELAY_EXPECT_EXIT(r, 3, {"replay", id, "--from-start"});
        QVERIFY2(r.cli.printed.contains("Book") && r.cli.printed.contains("Pay"), r.cli.printed.constData());
        BELAY_EXPECT_EXIT(r, 1, (QStringList{"replay", id, "--from-start"} + accepting));
        QCOMPARE(r.cli.cases(r.workflow), QStringList{r.execution});

        // The stopped run may have paid, so going on is no safer for having been refused since.
        BELAY_EXPECT_EXIT(r, 3, {"replay", id});
        BELAY_EXPECT_EXIT(r, 0, (QStringList{"replay", id} + accepting));
        QCOMPARE(QList({r.service.count("/book"), r.service.count("/pay")}), QList({2, 3}));
        QCOMPARE(r.lastBody("/pay"), QJsonObject({{"order", "A-2"}}));
    }

    void editsOneTurnOfALoopButNotInACopy()
    {
        Replaying r;
        r.service.script("/pay", {{}, {.status = 400}, {}});
        const auto order = [](int amount) { return QJsonObject{{"amount", amount}}; };
        r.fail(looping(r.service), {{"orders", QJsonArray{order(1), order(-2), order(3)}}});
        const QStringList replay = {"replay", "prod/" + r.execution, "--set-input", "/0/amount", "2"};

        r.playOldN8n();
        BELAY_EXPECT_EXIT(r, 3, (replay));
        QVERIFY2(r.cli.printed.contains("mid-turn"), r.cli.printed.constData());
        QVERIFY(r.copies().isEmpty() && r.saves == 0);

        // It has no draft to do it in.
        if (LiveN8n::isSeries1())
            return;
        r.intercept({});
        BELAY_EXPECT_EXIT(r, 0, (replay));
        QList<int> amounts;
        for (const Received& request : r.service.requests("/pay"))
            amounts << QJsonDocument::fromJson(request.body)["amount"].toInt();
        QCOMPARE(amounts, QList({1, -2, 2, 3}));
    }

    void showsFiveChecksAndTheDriftByContent()
    {
        Replaying r;
        const QString id = r.fail(bookAndPay(r.service, {{.status = 429}}));
        BELAY_EXPECT_EXIT(r, 1, {"replay", id});
        BELAY_EXPECT_EXIT(r, 1, {"replay", id, "--set", "Pay", "/method", "\"PUT\""});
        BELAY_EXPECT_EXIT(r, 3, {"replay", id, "--workflow", "current"});
        QVERIFY(r.cli.printed.contains("edited in Pay"));
        BELAY_EXPECT_EXIT(r, 3, {"replay", id, "--set-input", "/0/amount", "9"});
        QVERIFY(r.cli.printed.contains("does not read its input"));
        BELAY_EXPECT_EXIT(r, 0, {"plan", id});
        QStringList titles;
        for (const auto& check : r.cli.output()["checks"].toArray())
            titles << check.toObject()["title"].toString();
        QCOMPARE(titles.mid(0, 5),
                 QStringList({"Side effects", "Redelivery", "Idempotency key", "Workflow", "Budget and age"}));
        QCOMPARE(r.cli.output()["drift"].toArray(), QJsonArray());
        QCOMPARE(r.cli.output()["reused"][1]["node"].toString(), "Book");
        QVERIFY(r.cli.output()["reused"][1]["wrote"].toBool());

        r.workflow.nodes[0].parameters["url"] = r.service.url("/book-anew");
        r.n8n.update(r.workflow);
        BELAY_EXPECT_EXIT(r, 0, {"plan", id});
        QCOMPARE(r.cli.output()["drift"].toArray().size(), 1);
        QCOMPARE(r.cli.output()["verdict"].toString(), "safe");

        r.workflow.nodes[1].parameters.remove("sendHeaders");
        r.n8n.update(r.workflow);
        BELAY_EXPECT_EXIT(r, 0, {"plan", id});
        QCOMPARE(r.cli.output()["drift"][1]["pointer"].toString(), "/sendHeaders");
        QCOMPARE(checkTitled(r.cli.output(), "Workflow")["safety"].toString(), "risky");
        BELAY_EXPECT_EXIT(r, 3, {"replay", id});
        BELAY_EXPECT_EXIT(r, 1, {"replay", id, "--workflow", "current"});
        QCOMPARE(r.service.count("/pay"), 4);
    }

    void needsApprovalToCallAnL1SubWorkflow()
    {
        Replaying r;
        Workflow child = r.n8n.publish(
            {.nodes = {node::httpRequest("Pay", {"POST", r.service.url("/pay")})}, .isSubWorkflow = true});
        r.service.script("/tell", {{.status = 429}, {}});
        const QString id = r.fail({.nodes = {node::executeWorkflow("Call", child.id),
                                             node::httpRequest("Tell", {"POST", r.service.url("/tell")})}});
        BELAY_EXPECT_EXIT(r, 0, {"tier", "set", "prod/" + child.id, "L1"});
        BELAY_EXPECT_EXIT(r, 3,
                          (QStringList{"replay", id, "--from-start", "--set", "Tell", "/jsonBody",
                                       "\"{\\\"to\\\": \\\"typed@example.com\\\"}\""} +
                           accepting));
        QCOMPARE(r.cli.state(r.execution), "awaiting_approval");
        QVERIFY(!r.cli.printed.contains("typed@"));
        BELAY_EXPECT_EXIT(r, 0, {"reveal", id});
        QVERIFY(r.cli.output()["edit"][0]["after"].toString().contains("typed@example.com"));

        child.nodes[0].parameters["url"] = r.service.url("/pay-elsewhere");
        r.n8n.update(child);
        BELAY_EXPECT_EXIT(r, 3, {"approve", id, "--reason", "as agreed"});
        QCOMPARE(r.service.count("/pay"), 1);
    }

    void saysWhenItCanOnlyFailAgain()
    {
        Replaying r;
        const QString id = r.fail({.nodes = {node::stopAndError("Refuse", "Over the limit")}});
        BELAY_EXPECT_EXIT(r, 0, {"plan", id});
        QVERIFY(r.cli.output()["fails_again"].toString().contains("Refuse"));
        r.workflow.nodes[0] = node::code("Refuse", "return $input.all();");
        r.n8n.update(r.workflow);
        BELAY_EXPECT_EXIT(r, 0, {"plan", id, "--workflow", "current"});
        QCOMPARE(r.cli.output()["fails_again"].toString(), "");
    }

    void editsTheModelOfAChain_data() { addRoutes(); }
    void editsTheModelOfAChain()
    {
        QFETCH(bool, isOld);
        Replaying r;
        r.service.script("/v1/chat/completions", {{.status = 404}, {.completion = {{"content", "Fine"}}}});
        const QString credential = r.n8n.createModelCredential(r.service.url("/v1"));
        const QString id = r.fail({.nodes = {node::askModel("Ask", "={{ $json.body.question }}", credential)}},
                                  {{"question", "Why?"}});
        if (isOld)
            r.playOldN8n();
        BELAY_EXPECT_EXIT(r, 0,
                          {"replay", id, "--set", "Ask model", "/model/value", "\"other-model\"", "--set-input",
                           "/0/body/question", "\"How?\""});
        const QJsonObject asked = r.lastBody("/v1");
        QCOMPARE(asked["model"].toString(), "other-model");
        QVERIFY(toJson(asked).contains("How?"));
    }
};

QTEST_GUILESS_MAIN(TestLivePlans)
#include "tst_liveplans.moc"
