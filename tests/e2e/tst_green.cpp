#include "models/store/store.h"
#include "tests/e2e/replaying.h"

#include <QTemporaryFile>

using namespace belay;
using namespace belay::testing;

namespace {

constexpr char goesOn[] = "continueRegularOutput";
constexpr char errorOutput[] = "continueErrorOutput";

/// Written with single quotes.
QJsonObject object(QByteArray text)
{
    return QJsonDocument::fromJson(text.replace('\'', '"')).object();
}

QJsonObject rows()
{
    return object("{'rows':[{'id':1},{'id':2,'password':'hunter2-hunter2'},{'id':3}]}");
}

Node with(Node node, const QString& onError)
{
    node.extra["onError"] = onError;
    return node;
}

Node split()
{
    return node::splitOut("Split", "body.rows");
}

/// Each row goes to a path of its own.
Node save(const StandIn& service, const QString& onError, const QString& path = "/row")
{
    return with(node::httpRequest("Save", {.method = "POST",
                                           .url = '=' + service.url(path) + "/{{ $json.id }}",
                                           .body = "={{ JSON.stringify($json) }}"}),
                onError);
}

Node confirm(const StandIn& service)
{
    return node::httpRequest(
        "Confirm", {.method = "POST", .url = '=' + service.url("/confirm") + "/{{ $('Split').item.json.id }}"});
}

Node eachItem(const QString& name, const QString& script)
{
    Node each = node::code(name, script);
    each.parameters["mode"] = "runOnceForEachItem";
    return each;
}

/// The node that each output leads to; empty for none.
QJsonObject leadsTo(const QStringList& targets)
{
    QJsonArray outputs;
    for (const QString& target : targets) {
        outputs.append(target.isEmpty() ? QJsonArray()
                                        : QJsonArray{QJsonObject{{"node", target}, {"type", "main"}, {"index", 0}}});
    }
    return {{"main", outputs}};
}

Answer rejection()
{
    return {.status = 422, .body = object("{'message':'amount must be positive'}")};
}

QString detailsOf(const QJsonObject& shown)
{
    return shown["evidence"]["error"]["description"].toString();
}

} // namespace

/// Runs that n8n calls a success.
class TestGreen : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void findsHiddenErrorsAndLeavesHandledOnes()
    {
        Replaying r;
        r.service.script("/row/2", {rejection()});
        r.service.script("/data/2", {{.body = object("{'id':2,'error':'none'}")}});
        const Node noOp{"Next", "n8n-nodes-base.noOp"};
        const Node test{"Test",
                        "n8n-nodes-base.if",
                        1,
                        {{"conditions", object("{'boolean':[{'value1':'={{ !!$json.error }}','value2':true}]}")}}};
        const Node found{"Found",
                         test.type,
                         1,
                         {{"conditions", object("{'boolean':[{'value1':'={{ !!$json.id }}','value2':true}]}")}}};
        const Node table{"Table", "n8n-nodes-base.html", 1.2, {{"operation", "convertToHtmlTable"}}};
        Node old = save(r.service, goesOn);
        old.extra = {{"continueOnFail", true}};
        const Node loop{"Loop", "n8n-nodes-base.splitInBatches", 3, {{"batchSize", 1}}};
        const Node badSort{"Save",
                           "n8n-nodes-base.sort",
                           1,
                           object("{'sortFieldsUi':{'sortField':[{'fieldName':'absent'}]}}"),
                           {{"onError", errorOutput}}};
        const Node badDate{"Save",
                           "n8n-nodes-base.dateTime",
                           2,
                           object("{'operation':'formatDate','date':'={{ $json.id == 2 ? `never` : `2027-01-04` }}'}"),
                           {{"onError", goesOn}}};

        struct Trial {
            Workflow workflow;
            /// Empty for a run that opens no case.
            QString message;
            QString verdict;
            QString execution;
        };
        const QString rejected = "422 · amount must be positive (hidden error, 1 of 3 failed)";
        std::vector<Trial> trials = {
            {{"goes on", {split(), save(r.service, goesOn)}}, rejected, "safe"},
            {{"old switch", {split(), old}}, rejected, "safe"},
            {{"loose output", {split(), save(r.service, errorOutput), noOp}}, rejected, "safe"},
            {{"later write", {split(), save(r.service, goesOn), confirm(r.service)}}, rejected, "risky"},
            {{"loop",
              {split(), loop, save(r.service, goesOn)},
              {},
              {{"Loop", leadsTo({"", "Save"})}, {"Save", leadsTo({"Loop"})}}},
             rejected,
             "blocked"},
            {{"text",
              {split(),
               with(eachItem("Save", "if ($json.id == 2) throw new Error('No stock'); return $json;"), goesOn)}},
             "No stock",
             "safe"},
            {{"whole batch", {split(), with(node::code("Save", "throw new Error('No stock')"), goesOn)}},
             "3 of 3",
             "safe"},
            {{"beside the item", {split(), badDate}}, "1 of 3", "safe"},
            {{"input passed on",
              {split(), badSort, noOp, {"After", noOp.type}},
              {},
              {{"Save", leadsTo({"After", "Next"})}}},
             "3 of 3",
             "safe"},
            {{"later table",
              {split(), save(r.service, errorOutput), table,
               node::httpRequest("Mail", {.method = "POST", .url = r.service.url("/mail")})}},
             rejected,
             "risky"},
            {{"looked up",
              {split(), save(r.service, goesOn), found, noOp, {"Create", noOp.type}},
              {},
              {{"Found", leadsTo({"Next", "Create"})}, {"Next", leadsTo({})}}}},
            {{"healthy", {split(), save(r.service, goesOn, "/fine"), confirm(r.service)}}},
            {{"error branch", {split(), save(r.service, errorOutput), noOp}, {}, {{"Save", leadsTo({"", "Next"})}}}},
            {{"tested", {split(), save(r.service, goesOn), test}}},
            {{"data", {split(), save(r.service, goesOn, "/data")}}},
            {{"carried on", {node::code("Make", "return [{json: {error: 'a word'}}]"), with(noOp, goesOn)}}}};
        for (Trial& trial : trials)
            trial.workflow = r.n8n.publish(trial.workflow);
        for (Trial& trial : trials)
            trial.execution = r.n8n.fire(trial.workflow, rows());
        for (const Trial& trial : trials)
            QCOMPARE(trial.workflow.name + r.n8n.waitForEnd(trial.execution).status, trial.workflow.name + "success");

        r.cli.cases({});
        r.cli.cases({});
        const QJsonArray queue = r.cli.output().array();
        for (const Trial& trial : trials) {
            const auto isOwn = [&](const QJsonValue& row) { return row["workflow_id"] == trial.workflow.id; };
            QVERIFY2(std::count_if(queue.begin(), queue.end(), isOwn) == (trial.message.isEmpty() ? 0 : 1),
                     qPrintable(trial.workflow.name));
            if (trial.message.isEmpty())
                continue;
            const QJsonObject shown = r.cli.show(trial.execution);
            QVERIFY2(shown["class"] == "silent_failure" && shown["failed_node"] == "Save" &&
                         shown["message"].toString().contains(trial.message) && shown["verdict"] == trial.verdict &&
                         detailsOf(shown).contains("\"id\":2"),
                     qPrintable(trial.workflow.name + ": " + shown["message"].toString() + toJson(shown["reasons"])));
        }
        QVERIFY(!r.cli.printed.contains("hunter2"));

        QTemporaryFile saved;
        QVERIFY(saved.open() && saved.write(r.n8n.executionWithData(trials.front().execution).body) > 0 &&
                saved.flush());
        BELAY_EXPECT_EXIT(r, 0, {"explain", saved.fileName()});
        QCOMPARE(r.cli.output()["class"], "silent_failure");
        QCOMPARE(r.cli.output()["failed_node"], "Save");
    }

    void replaysOnlyTheFailedItems()
    {
        Replaying r;
        r.service.script("/row/2", {rejection(), rejection(), {}});
        r.service.script("/row/3", {rejection(), {}});
        const Node first = node::httpRequest("First", {.method = "POST", .url = r.service.url("/first")});
        // Not a Code node, whose items n8n 1.x reads as undefined further on.
        const Node body{"Body",
                        "n8n-nodes-base.set",
                        3.4,
                        {{"mode", "raw"}, {"jsonOutput", "={{ JSON.stringify($('Trigger').first().json) }}"}}};
        const QString name =
            r.fail({.nodes = {first, body, split(), save(r.service, errorOutput), confirm(r.service)}}, rows());
        const QByteArray content = r.content();
        const auto sent = [&](const QString& path) {
            return QList{r.service.count(path + "/1"), r.service.count(path + "/2"), r.service.count(path + "/3")};
        };

        BELAY_EXPECT_EXIT(r, 3, {"replay", name, "--from-start"});
        QVERIFY(r.cli.printed.contains("would repeat First, Save and Confirm"));

        // The replay ends green too, with one of its two items failed.
        BELAY_EXPECT_EXIT(r, 1, {"replay", name});
        QCOMPARE(r.cli.state(r.execution), "pending_manual");
        QCOMPARE(sent("/row"), QList({1, 2, 2}));
        QCOMPARE(sent("/confirm"), QList({1, 0, 1}));

        BELAY_EXPECT_EXIT(r, 0, {"replay", name, "--set-input", "/0/amount", "5"});
        QCOMPARE(r.cli.state(r.execution), "resolved");
        QCOMPARE(sent("/row"), QList({1, 3, 2}));
        QCOMPARE(sent("/confirm"), QList({1, 1, 1}));
        QCOMPARE(r.lastBody("/row/2"), object("{'id':2,'password':'hunter2-hunter2','amount':5}"));
        QCOMPARE(r.service.count("/first"), 1);
        QCOMPARE(r.content(), content);
        QVERIFY(std::ranges::all_of(r.copies(), [](const QJsonValue& copy) {
            return LiveN8n::isSeries1() ? !copy["active"].toBool() : copy["isArchived"].toBool();
        }));
        QVERIFY(!r.databaseFiles().contains("hunter2"));
    }

    void asksBeforeItRepeatsAWrite()
    {
        Replaying r;
        r.service.script("/row/2", {{.status = 500}, {}});
        Node summary = node::httpRequest("Summary", {.method = "POST", .url = r.service.url("/summary")});
        summary.extra["executeOnce"] = true;
        const QString name = r.fail({.nodes = {split(), save(r.service, errorOutput), summary}}, rows());
        BELAY_EXPECT_EXIT(r, 3, {"replay", name});
        QVERIFY(r.cli.printed.contains("may have gone through") && r.cli.printed.contains("Summary already ran"));

        BELAY_EXPECT_EXIT(r, 0, {"tier", "set", "prod/" + r.workflow.id, "L1"});
        BELAY_EXPECT_EXIT(r, 3,
                          {"replay", name, "--set-input", "/0/note", "1", "--accept-risk", "--reason", "Not there"});
        QCOMPARE(r.service.count("/row"), 3);
        BELAY_EXPECT_EXIT(r, 0, {"approve", name, "--reason", "Checked"});
        QCOMPARE(r.cli.state(r.execution), "resolved");
        QCOMPARE(r.service.count("/row"), 4);
        QCOMPARE(r.lastBody("/row/2")["note"], 1);
    }

    void aRetryThatHidesAnErrorHasNotSucceeded_data()
    {
        QTest::addColumn<bool>("isByBelay");
        QTest::newRow("by Belay") << true;
        QTest::newRow("in n8n") << false;
    }

    void aRetryThatHidesAnErrorHasNotSucceeded()
    {
        QFETCH(bool, isByBelay);
        Replaying r;
        r.service.script("/fetch", {{.status = 503}, {.body = QJsonObject{{"body", rows()}}}});

        r.service.script("/row/2", {rejection(), {}});
        const QString name = r.fail({.nodes = {node::httpRequest("Fetch", {.url = r.service.url("/fetch")}), split(),
                                               save(r.service, goesOn)}});
        if (isByBelay)
            BELAY_EXPECT_EXIT(r, 1, {"replay", name});
        else
            QCOMPARE(r.n8n.retry(r.execution).status, "success");
        QCOMPARE(r.cli.cases(r.workflow), QStringList{r.execution});
        const QJsonObject shown = r.cli.show(r.execution);
        QCOMPARE(shown["state"], "pending_manual");
        QCOMPARE(shown["class"], "silent_failure");
        QCOMPARE(shown["failed_node"], "Save");

        BELAY_EXPECT_EXIT(r, 0, {"replay", name});
        QCOMPARE(r.service.count("/row"), 4);
        QCOMPARE(r.service.count("/fetch"), 2);
    }

    void keepsAnErrorThatAFailedAttemptHid()
    {
        Replaying r;
        r.service.script("/early", {{.status = 404}});
        r.service.script("/fetch", {{.status = 503}, {}});
        const QString name =
            r.fail({.nodes = {with(node::httpRequest("Early", {.url = r.service.url("/early")}), goesOn),
                              node::httpRequest("Fetch", {.url = r.service.url("/fetch")})}});
        BELAY_EXPECT_EXIT(r, 1, {"replay", name});
        QCOMPARE(r.cli.show(r.execution)["failed_node"], "Early");
        QCOMPARE(r.cli.state(r.execution), "pending_manual");
    }

    void opensOneCaseForEachStreakWithoutItems_data() { TestDatabase::addRows(); }

    void opensOneCaseForEachStreakWithoutItems()
    {
        BELAY_FETCH_DATABASE(database);
        LiveN8n n8n;
        Cli cli(database, n8n.url(), n8n.keyFile());
        const Workflow workflow = n8n.publish({.nodes = {split(), {"Use", "n8n-nodes-base.noOp"}}});
        const QString id = "prod/" + workflow.id;
        const auto run = [&](const QString& pattern) {
            for (const QChar each : pattern)
                n8n.run(workflow, each == '1' ? rows() : object("{'rows':[]}"));
        };
        run("11100");
        QCOMPARE(cli.run({"guard", "suggest", id}), 0);
        QCOMPARE(cli.output().array().size(), 1);
        QCOMPARE(cli.output()[0]["node"], "Split");

        QCOMPARE(cli.run({"guard", "not-zero", id, "Absent", "--runs", "2"}), 1);
        QCOMPARE(cli.run({"guard", "not-zero", id, "Use", "--runs", "2"}), 0);
        QCOMPARE(cli.run({"guard", "not-zero", id, "Split", "--days", "2"}), 0);
        run("010");
        n8n.waitForEnd(n8n.fireManually(workflow, object("{'rows':[]}")));
        QCOMPARE(cli.cases(workflow).size(), 0);

        run("00100");
        const QStringList cases = cli.cases(workflow);
        QCOMPARE(cases.size(), 2);
        int ended = 0;
        for (const QString& each : cases) {
            const QJsonObject shown = cli.show(each);
            QCOMPARE(shown["class"], "silent_failure");
            QCOMPARE(shown["failed_node"], "Use");
            ended += toJson(shown["history"]).contains("It gave items again") ? 1 : 0;
        }
        QCOMPARE(ended, 1);

        // Two days pass.
        QVERIFY(store::Store::open(database.location()).value()->write([](store::Db& db) {
            db.run("UPDATE guards SET since = since - 172800000, items_at = items_at - 172800000");
        }));
        run("00");
        QCOMPARE(cli.cases(workflow).size(), 3);
        QCOMPARE(cli.cases(workflow, {"--search", "for 2 days"}).size(), 1);
    }

    void checksOutputRulesFromWhenTheyAreSet()
    {
        Replaying r;
        r.service.script("/row/2", {rejection()});
        const Workflow workflow = r.n8n.publish({.nodes = {split(), save(r.service, goesOn)}});
        const QString id = "prod/" + workflow.id;
        const QJsonObject bad =
            object("{'rows':[{'id':1,'state':'paid'},{'id':-2,'state':'lost','token':'hunter2-hunter2'}]}");
        r.n8n.run(workflow, bad);
        BELAY_EXPECT_EXIT(r, 0,
                          {"guard", "output", id, "Split", "/id", "--required", "--type", "integer", "--min", "0"});
        BELAY_EXPECT_EXIT(r, 0, {"guard", "output", id, "Split", "/state", "--one-of", "paid", "--one-of", "open"});
        BELAY_EXPECT_EXIT(r, 0, {"guard", "hidden-errors", id, "off", "--node", "Save"});
        BELAY_EXPECT_EXIT(r, 2, {"guard", "output", id, "Split", "/mail", "--one-of", "ops@example.com"});
        r.n8n.run(workflow, rows());
        const QString broken = r.n8n.run(workflow, bad).id;
        QCOMPARE(r.cli.cases(workflow), QStringList{broken});
        const QJsonObject shown = r.cli.show(broken);
        QCOMPARE(shown["class"], "silent_failure");
        QCOMPARE(shown["failed_node"], "Split");
        QCOMPARE(shown["verdict"], "blocked");
        QVERIFY(detailsOf(shown).startsWith("Item 2: /id is below 0; /state is not an allowed value"));
        QVERIFY(!r.cli.printed.contains("hunter2"));

        BELAY_EXPECT_EXIT(r, 0, {"guard", "hidden-errors", id, "on", "--node", "Save"});
        QCOMPARE(r.cli.output().array().size(), 2);
        r.n8n.run(workflow, rows());
        QCOMPARE(r.cli.cases(workflow).size(), 2);
        BELAY_EXPECT_EXIT(r, 0, {"audit", "list"});
        QVERIFY(r.cli.printed.contains("guard_set") && r.cli.printed.contains("guard_remove"));
    }
};

QTEST_GUILESS_MAIN(TestGreen)
#include "tst_green.moc"
