#include "tests/e2e/replaying.h"

#include <csignal>

using namespace belay::testing;

namespace {

const QString secret = "hunter2-" + uniqueName();
const QString wholeItem = "={{ JSON.stringify($json) }}";

/// Books, then pays each order. The first payment is refused.
Workflow orders(const StandIn& service, const QList<Answer>& answers = {{.status = 400}, {}})
{
    service.script("/pay", answers);
    return {
        .nodes = {node::httpRequest("Book", {"POST", service.url("/book")}),
                  node::code("Orders",
                             "return $('Trigger').first().json.body.orders.map((json) => ({ json, pairedItem: 0 }));"),
                  node::httpRequest("Pay", {"POST", service.url("/pay?api_key=" + secret), 0, {}, wholeItem}),
                  node::httpRequest("Tell", {"POST",
                                             service.url("/tell"),
                                             0,
                                             {{"X-Memo", "={{ $json.memo ?? 0 }}"}},
                                             "={{ JSON.stringify({ order: $('Orders').item.json.id, paid: "
                                             "$('Pay').item.json, also: $node.Pay.json }) }}"})}};
}

QJsonObject oneOrder()
{
    return {
        {"orders", QJsonArray{QJsonObject{
                       {"id", "A-1"}, {"amount", "twelve"}, {"password", secret}, {"ledger", 9007199254740991LL}}}}};
}

bool isSave(const Request& request)
{
    return request.method == "PUT" && !request.url.path().endsWith("no-such-workflow");
}

/// What a colleague's editor would save: the draft as it is now, or as it was, with a note on one node.
Request colleaguesSave(const Request& like, QJsonObject draft)
{
    QJsonArray nodes = draft["nodes"].toArray();
    QJsonObject first = nodes[0].toObject();
    first["notes"] = "by a colleague";
    nodes[0] = first;
    return {"PUT", QUrl("/api/v1/workflows/" + draft["id"].toString() + "?publishIfActive=false"), like.headers,
            toJson(QJsonObject{{"name", draft["name"]},
                               {"nodes", nodes},
                               {"connections", draft["connections"]},
                               {"settings", QJsonObject()}})};
}

} // namespace

class TestLiveEdits : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void fixesAFieldAndKeepsAllElse_data() { addRoutes(); }
    void fixesAFieldAndKeepsAllElse()
    {
        QFETCH(bool, isOld);
        Replaying r;
        const QString id =
            r.fail(orders(r.service, {{.status = 400}, {.body = QJsonObject{{"receipt", 7}}}}), oneOrder());
        const QByteArray before = r.content();
        if (isOld)
            r.playOldN8n();

        BELAY_EXPECT_EXIT(r, 0,
                          {"replay", id, "--set-input", "/0/amount", "12", "--set-input", "/0/memo",
                           "\"={{ 1+1 }} ${2} `'\\\\\"", "--set-input", "/0/contact", "\"typed.address@example.com\""});
        QVERIFY(!r.cli.printed.contains(secret.toUtf8()) && !r.cli.printed.contains("typed.address"));
        QCOMPARE(r.lastBody("/pay"), QJsonObject({{"id", "A-1"},
                                                  {"amount", 12},
                                                  {"password", secret},
                                                  {"ledger", 9007199254740991LL},
                                                  {"memo", "={{ 1+1 }} ${2} `'\\"},
                                                  {"contact", "typed.address@example.com"}}));
        const QJsonObject receipt{{"receipt", 7}};
        QCOMPARE(r.lastBody("/tell"), QJsonObject({{"order", "A-1"}, {"paid", receipt}, {"also", receipt}}));
        QCOMPARE(QList({r.service.count("/book"), r.service.count("/pay"), r.service.count("/tell")}),
                 QList({1, 2, 1}));
        QCOMPARE(r.content(), before);
        QCOMPARE(r.saves.load(), 0);
        QCOMPARE(r.copies().size(), isOld ? 1 : 0);
        QVERIFY(!isOld || !r.copies().front()["active"].toBool());

        QCOMPARE(r.cli.cases(r.workflow), QStringList{r.execution});
        const QJsonObject shown = r.cli.show(r.execution);
        QCOMPARE(shown["state"].toString(), "resolved");
        QVERIFY(toJson(shown["history"]).contains("Input /0/amount"));
        QVERIFY(!r.databaseFiles().contains(secret.toUtf8()) && !r.databaseFiles().contains("typed.address"));
    }

    void editsAParameterAroundAMask()
    {
        Replaying r;
        const QString id = r.fail(orders(r.service, {{.status = 404}}), oneOrder());
        BELAY_EXPECT_EXIT(r, 0, {"editable", id});
        QString url = r.cli.output()["parameters"]["Pay"]["url"].toString();
        QVERIFY(url.contains("[masked"));

        BELAY_EXPECT_EXIT(r, 2,
                          {"replay", id, "--set", "Pay", "/url",
                           '"' + r.service.url("/fixed?api_key=sk-" + uniqueName() + uniqueName()) + '"'});
        QVERIFY(r.cli.printed.contains("Credentials"));
        BELAY_EXPECT_EXIT(r, 2, {"replay", id, "--set", "Pay", "/ulr", "\"x\""});
        BELAY_EXPECT_EXIT(r, 2, {"replay", id, "--set", "Book", "/url", "\"x\""});
        BELAY_EXPECT_EXIT(r, 2, {"replay", id, "--set-input", "/0/ledger", "9007199254740993"});
        BELAY_EXPECT_EXIT(r, 0,
                          {"replay", id, "--set", "Pay", "/url", '"' + url.replace("/pay?", "/fixed?v=2&") + '"',
                           "--set", "Tell", "/sendQuery", "true", "--set", "Tell", "/queryParameters",
                           "{\"parameters\": [{\"name\": \"sum\", \"value\": \"={{ 1+1 }}\"}]}", "--set-expression",
                           "Tell", "/jsonBody", "={{ JSON.stringify({ sum: 1+1 }) }}"});
        QCOMPARE(r.service.requests("/fixed").value(0).query, "v=2&api_key=" + secret);
        QCOMPARE(QUrl::fromPercentEncoding(r.service.requests("/tell").value(0).query.replace('+', ' ').toUtf8()),
                 "sum=={{ 1+1 }}");
        QCOMPARE(r.lastBody("/tell"), QJsonObject({{"sum", 2}}));
    }

    void sendsOnlyTheItemThatFailed_data() { addRoutes(); }
    void sendsOnlyTheItemThatFailed()
    {
        QFETCH(bool, isOld);
        Replaying r;
        Workflow workflow = orders(r.service, {{}});
        workflow.nodes[2].parameters["url"] = '=' + r.service.url("/pay/{{ $json.to }}");
        r.service.script("/pay/closed", {{.status = 422}});
        const auto order = [](const char* name, const char* to) { return QJsonObject{{"id", name}, {"to", to}}; };
        const QString id =
            r.fail(workflow, {{"orders", QJsonArray{order("A", "open"), order("B", "closed"), order("C", "open")}}});
        if (isOld)
            r.playOldN8n();

        BELAY_EXPECT_EXIT(r, 3, {"replay", id, "--drop-input", "/0", "--set-input", "/1/to", "\"other\""});
        BELAY_EXPECT_EXIT(r, 0, {"replay", id, "--set-input", "", "[{\"id\": \"B\", \"to\": \"other\"}]"});
        QCOMPARE(QList({r.service.count("/pay/open"), r.service.count("/pay/other")}), QList({2, 1}));
        QCOMPARE(r.lastBody("/tell")["order"].toString(), "B");
    }

    void keepsFiles_data() { addRoutes(); }
    void keepsFiles()
    {
        QFETCH(bool, isOld);
        Replaying r;
        r.service.script("/upload/wrong", {{.status = 404}});
        const Node file{
            "File", "n8n-nodes-base.convertToFile", 1.1, {{"operation", "toText"}, {"sourceProperty", "body.text"}}};
        const Node upload{"Upload",
                          "n8n-nodes-base.httpRequest",
                          4.2,
                          {{"method", "POST"},
                           {"url", '=' + r.service.url("/upload/{{ $json.to ?? 'wrong' }}")},
                           {"sendBody", true},
                           {"contentType", "binaryData"},
                           {"inputDataFieldName", "data"}}};
        const QString id = r.fail({.nodes = {file, upload}}, {{"text", "the invoice"}});
        if (isOld)
            r.playOldN8n();
        BELAY_EXPECT_EXIT(r, 0, {"replay", id, "--set-input", "/0/to", "\"right\""});
        QCOMPARE(r.service.requests("/upload/right").value(0).body, "the invoice");
    }

    void goesOnFromTheLatestAttempt_data() { addRoutes(); }
    void goesOnFromTheLatestAttempt()
    {
        QFETCH(bool, isOld);
        Replaying r;
        const QJsonObject receipt{{"receipt", 7}};
        r.service.script("/tell", {{.status = 429}, {.status = 429}, {.status = 429}, {}});
        const QString id = r.fail(orders(r.service, {{.status = 400}, {.status = 400}, {.body = receipt}}), oneOrder());
        const QByteArray before = r.content();
        if (isOld)
            r.playOldN8n();

        BELAY_EXPECT_EXIT(r, 1, {"replay", id, "--set-input", "/0/amount", "-1"});
        QCOMPARE(r.cli.show(r.execution)["failed_node"].toString(), "Pay");
        BELAY_EXPECT_EXIT(r, 0, {"editable", id});
        QCOMPARE(r.cli.output()["input"][0]["amount"].toInt(), -1);
        BELAY_EXPECT_EXIT(r, 1, {"replay", id, "--set-input", "/0/amount", "12"});
        QCOMPARE(r.cli.show(r.execution)["failed_node"].toString(), "Tell");
        QVERIFY2(!r.cli.printed.contains("(replay"),
                 r.cli.printed.mid(r.cli.printed.indexOf("(replay") - 300, 500).constData());

        // As it ran, in the current workflow, and with another edit: each must read Pay's own output.
        const QList<QStringList> choices = {{}, {"--workflow", "current"}, {"--set-input", "/0/memo", "1"}};
        for (const QStringList& choice : choices) {
            BELAY_EXPECT_EXIT(r, choice == choices.back() ? 0 : 1, (QStringList{"replay", id} + choice));
            QCOMPARE(r.lastBody("/tell")["paid"].toObject(), receipt);
        }
        QCOMPARE(QList({r.service.count("/book"), r.service.count("/pay"), r.service.count("/tell")}),
                 QList({1, 3, 4}));
        QCOMPARE(r.content(), before);
    }

    void putsTheDraftBackWhileTheReplayRuns()
    {
        BELAY_SKIP_ON_N8N_1("drafts");
        LiveN8n n8n;
        const StandIn service;
        const TestDatabase database;
        service.script("/fixed", {{.hold = true}});
        Workflow workflow = n8n.publish(orders(service, {{.status = 404}}));
        const QString id = n8n.run(workflow, oneOrder()).id;
        workflow.nodes.push_back(node::httpRequest("Unpublished", {"POST", service.url("/draft")}));
        n8n.update(workflow, false);
        const auto draft = [&] { return n8n.api("GET", "/workflows/" + workflow.id).json()["nodes"]; };
        const QJsonValue before = draft();
        Cli cli(database, n8n.url(), n8n.keyFile());
        cli.cases(workflow);

        const QStringList replay = {"replay", "prod/" + id, "--set", "Pay", "/url", '"' + service.url("/fixed") + '"'};
        QCOMPARE(cli.run(replay + QStringList{"--workflow", "current"}), 3);
        const auto running = cli.start(replay);
        QVERIFY(service.waitForRequests("/fixed"));
        QVERIFY(waitUntil([&] { return draft() == before; }, "the draft"));
        service.release("/fixed");
        QCOMPARE(cli.finish(*running), 0);
        QCOMPARE(service.count("/draft"), 0);
    }

    void liveTrafficNeverRunsTheEdit()
    {
        Replaying r;
        const QString id = r.fail(orders(r.service, {{.status = 404}}), oneOrder());
        r.intercept([&](const Request& request) {
            const Reply reply = r.pass(request);
            const bool holdsEdit = LiveN8n::isSeries1() ? request.url.path().endsWith("/activate") : isSave(request);
            if (holdsEdit && ++r.saves == 1)
                r.pass({"POST", QUrl("/webhook/" + r.workflow.webhookPath), {}, toJson(oneOrder())});
            return reply;
        });
        BELAY_EXPECT_EXIT(r, 0, {"replay", id, "--set", "Pay", "/url", '"' + r.service.url("/fixed") + '"'});
        QVERIFY(r.service.waitForRequests("/pay", 2));
        QCOMPARE(r.service.count("/fixed"), 1);
    }

    void survivesAKillAtEachStep_data()
    {
        QTest::addColumn<bool>("isOld");
        QTest::addColumn<int>("write");
        QTest::addColumn<bool>("arrives");
        for (const bool isOld : {false, true}) {
            if (!isOld && LiveN8n::isSeries1())
                continue;
            for (int step = 0; step < (isOld ? 8 : 6); ++step)
                QTest::addRow("%s, %s write %d", isOld ? "copy" : "draft", step % 2 ? "after" : "before", step / 2 + 1)
                    << isOld << step / 2 + 1 << (step % 2 == 1);
        }
    }
    void survivesAKillAtEachStep()
    {
        QFETCH(bool, isOld);
        QFETCH(int, write);
        QFETCH(bool, arrives);
        Replaying r;
        const QString id = r.fail(orders(r.service), oneOrder());
        const QByteArray before = r.content();
        std::atomic<qint64> process = 0;
        int writes = 0;
        r.intercept([&](const Request& request) -> std::optional<Reply> {
            const QString path = request.url.path();
            // n8n 1.x lacks the first two, and the third is only a trial until the copy is up.
            const bool changesNothing =
                LiveN8n::isSeries1() && (path.endsWith("/publish") || path.endsWith("/archive") ||
                                         (path.endsWith("/deactivate") && writes < 2));
            if (changesNothing || (isOld && request.method == "GET"))
                return r.passAsOldN8n(request);
            const bool kills = (isSave(request) || request.method == "POST") && ++writes == write;
            Reply reply = arrives || !kills ? r.pass(request) : Reply();
            // So that each call of the copy's webhook is one step.
            while (reply.status == 404 && request.url.path().startsWith("/webhook"))
                reply = r.pass(request);
            if (!kills)
                return reply;
            ::kill(static_cast<pid_t>(process), SIGKILL);
            return std::nullopt;
        });
        const auto killed = r.cli.start({"replay", id, "--set-input", "/0/amount", "12"});
        process = killed->processId();
        r.cli.finish(*killed);
        QCOMPARE(killed->exitStatus(), QProcess::CrashExit);

        // A decision that was not sent is taken up again; one that may have been is not.
        const int sending = isOld ? 3 : 2;
        const bool isLost = write == sending && !arrives;
        QVERIFY(waitUntil(
            [&] {
                return r.cli.run({"sync"}) == 0 &&
                       r.cli.state(r.execution) == (isLost ? "outcome_unknown" : "resolved");
            },
            "the outcome"));
        QCOMPARE(r.content(), before);
        QCOMPARE(QList({r.service.count("/book"), r.service.count("/pay")}), QList({1, isLost ? 1 : 2}));
        QVERIFY(isLost || r.lastBody("/pay")["amount"] == 12);
        QVERIFY(std::ranges::none_of(r.copies(), [](const QJsonValue& copy) { return copy["active"].toBool(); }));
        r.intercept({});
    }

    void keepsAColleaguesSave_data()
    {
        QTest::addColumn<int>("write");
        QTest::addColumn<bool>("isAfter");
        QTest::addColumn<bool>("hasTheEdit");
        // n8n reads the workflow anew for its answer to a save.
        QTest::addColumn<bool>("isInTheAnswer");
        QTest::newRow("just before the edit") << 1 << false << false << false;
        QTest::newRow("before n8n answers the edit") << 1 << true << false << true;
        QTest::newRow("just after the edit") << 1 << true << false << false;
        QTest::newRow("on top of the edit") << 1 << true << true << false;
        QTest::newRow("just before the retry") << 2 << false << false << false;
        QTest::newRow("just before the draft goes back") << 3 << false << false << false;
        QTest::newRow("before n8n answers that it is back") << 3 << true << false << true;
    }
    void keepsAColleaguesSave()
    {
        BELAY_SKIP_ON_N8N_1("drafts");
        QFETCH(int, write);
        QFETCH(bool, isAfter);
        QFETCH(bool, hasTheEdit);
        QFETCH(bool, isInTheAnswer);
        Replaying r;
        const QString id = r.fail(orders(r.service), oneOrder());
        const QJsonObject original = r.saved();
        QJsonValue theirs;
        int writes = 0;
        r.intercept([&](const Request& request) {
            if (!(isSave(request) || request.method == "POST") || ++writes != write)
                return r.pass(request);
            const Reply early = isAfter ? r.pass(request) : Reply();
            const Reply saved = r.pass(colleaguesSave(request, hasTheEdit ? early.json().toObject() : original));
            theirs = saved.json()["nodes"];
            return isInTheAnswer ? saved : isAfter ? early : r.pass(request);
        });
        const bool losesTheEdit = isAfter && write == 1;
        BELAY_EXPECT_EXIT(r, losesTheEdit ? 1 : 0, {"replay", id, "--set-input", "/0/amount", "12"});
        r.intercept({});
        QVERIFY(theirs.isArray());
        QCOMPARE(r.saved()["nodes"], theirs);
        QCOMPARE(r.saved()["activeVersionId"], original["activeVersionId"]);
        QCOMPARE(r.service.count("/pay"), losesTheEdit ? 1 : 2);
        QVERIFY2(r.cli.printed.contains("Someone saved") != (isAfter && write == 3), r.cli.printed.constData());
        QCOMPARE(r.cli.printed.contains("ran their version"), write == 2);
    }

    void twoDatabasesLeaveTheDraftAsItWas()
    {
        LiveN8n n8n;
        const StandIn service;
        const Workflow workflow = n8n.publish(orders(service, {{.status = 400}}));
        const auto draft = [&] { return n8n.api("GET", "/workflows/" + workflow.id).json()["nodes"]; };
        const QJsonValue before = draft();
        const TestDatabase databases[2] = {TestDatabase(), TestDatabase()};
        std::vector<Cli> desks;
        std::array<std::unique_ptr<QProcess>, 2> replays;
        const QStringList ids = {n8n.run(workflow, oneOrder()).id, n8n.run(workflow, oneOrder()).id};
        for (const TestDatabase& database : databases)
            desks.emplace_back(database, n8n.url(), n8n.keyFile()).cases(workflow);
        for (int desk = 0; desk < 2; ++desk)
            replays[desk] = desks[desk].start(
                {"replay", "prod/" + ids[desk], "--set", "Pay", "/url", '"' + service.url("/by-" + ids[desk]) + '"'});
        const QList<bool> succeeded = {desks[0].finish(*replays[0]) == 0, desks[1].finish(*replays[1]) == 0};
        // n8n has no lock to take, so a replay that ran the other's edit can only be reported.
        for (int desk = 0; desk < 2; ++desk) {
            const bool ranOwn = succeeded[desk] && !desks[desk].printed.contains("ran their version");
            QVERIFY(!ranOwn || service.count("/by-" + ids[desk]) > 0);
        }
        QCOMPARE(draft(), before);
    }

    void publishesNoCopyThatItCouldNotTakeDown()
    {
        Replaying r;
        const QString id = r.fail(orders(r.service), oneOrder());
        // As a licensed n8n 1.x treats a key without that scope.
        r.intercept([&](const Request& request) {
            const QString action = request.url.path().section('/', -1);
            r.saves += action == "activate" ? 1 : 0;
            return action == "publish" || action == "archive" ? Reply{405, "{}"}
                   : action == "deactivate" ? Reply{403, toJson(QJsonObject{{"message", "Forbidden"}})}
                                            : r.passAsOldN8n(request);
        });
        BELAY_EXPECT_EXIT(r, 1, {"replay", id, "--set-input", "/0/amount", "12"});
        QVERIFY2(r.cli.printed.contains("workflow:deactivate"), r.cli.printed.constData());
        QVERIFY(r.saves == 0 && r.copies().isEmpty());
        QCOMPARE(r.service.count("/pay"), 1);
    }

    void anApprovalCoversOneEditAndOneWorkflow()
    {
        Replaying r;
        const QString id = r.fail(orders(r.service), oneOrder());
        BELAY_EXPECT_EXIT(r, 0, {"tier", "set", "prod/" + r.workflow.id, "L1"});
        const QStringList approve = {"approve", id, "--reason", "as agreed"};
        BELAY_EXPECT_EXIT(r, 3, {"replay", id, "--set-input", "/0/amount", "12"});
        BELAY_EXPECT_EXIT(r, 0, {"sync"});

        r.workflow.nodes.push_back(node::code("Added", "return $input.all();"));
        r.n8n.update(r.workflow);
        BELAY_EXPECT_EXIT(r, 3, (approve));
        QCOMPARE(r.cli.state(r.execution), "pending_manual");

        BELAY_EXPECT_EXIT(r, 3, {"replay", id, "--set-input", "/0/amount", "1200"});
        BELAY_EXPECT_EXIT(r, 3, {"replay", id, "--set-input", "/0/amount", "13"});
        QVERIFY(toJson(r.cli.show(r.execution)["history"]).contains("approval_voided"));
        QCOMPARE(r.service.count("/pay"), 1);
        BELAY_EXPECT_EXIT(r, 0, (approve));
        QCOMPARE(r.service.count("/pay"), 2);
        QCOMPARE(r.lastBody("/pay")["amount"].toInt(), 13);
    }
};

QTEST_GUILESS_MAIN(TestLiveEdits)
#include "tst_liveedits.moc"
