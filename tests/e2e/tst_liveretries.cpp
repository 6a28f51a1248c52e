#include "models/store/policies.h"
#include "models/store/store.h"
#include "tests/e2e/replaying.h"

#include <QDateTime>

using namespace belay;
using namespace belay::testing;

namespace {

const Answer down{503};

/// `belay-cli watch`, the real n8n and an outside service.
class Watched {
public:
    Watched() = default;
    ~Watched() { kill(); }
    Q_DISABLE_COPY_MOVE(Watched)

    void watch() { m_watch = cli.start({"watch"}); }
    void kill()
    {
        if (!m_watch)
            return;
        m_watch->kill();
        m_watch->waitForFinished();
    }

    void set(const QString& scope, const QString& field, const QString& value)
    {
        QVERIFY(store::Store::open(database.location()).value()->write([&](store::Db& db) {
            store::insertPolicy(db, domain::withField(store::currentPolicy(db).policy, scope, field, value).value(),
                                {});
        }));
    }

    Workflow publish(const Node& step, const QString& tier)
    {
        Workflow workflow = n8n.publish({.nodes = {step}});
        if (!tier.isEmpty())
            setTier(workflow, tier);
        return workflow;
    }

    void setTier(const Workflow& workflow, const QString& tier)
    {
        QCOMPARE(cli.run({"tier", "set", "prod/" + workflow.id, tier}), 0);
    }

    Node read(const QString& path, const QList<Answer>& answers) const
    {
        service.script(path, answers);
        return node::httpRequest("Read", {.url = service.url(path)});
    }

    QJsonObject await(const QString& execution, const QString& state)
    {
        QJsonObject shown;
        waitUntil(
            [&] {
                QTest::qWait(200);
                return (shown = cli.show(execution))["state"] == state;
            },
            state);
        if (shown["state"] != state)
            qWarning().noquote() << toJson(shown["history"]);
        return shown;
    }

    /// From the end of each run to the start of the next, as n8n recorded them.
    QList<qint64> waits(const Workflow& workflow) const
    {
        QList<qint64> gaps;
        QDateTime end;
        for (const Execution& execution : n8n.executions(workflow)) {
            const QJsonValue run = n8n.api("GET", "/executions/" + execution.id).json();
            if (end.isValid())
                gaps << end.msecsTo(QDateTime::fromString(run["startedAt"].toString(), Qt::ISODateWithMs));
            end = QDateTime::fromString(run["stoppedAt"].toString(), Qt::ISODateWithMs);
        }
        return gaps;
    }

    QStringList sent(const QString& path, const QString& key) const
    {
        QStringList values;
        for (const Received& request : service.requests(path)) {
            const QJsonValue value = QJsonDocument::fromJson(request.body)[key];
            values << (value.isString() ? value.toString() : value[0]["content"].toString());
        }
        return values;
    }

    LiveN8n n8n;
    const StandIn service;
    const TestDatabase database;
    Cli cli{database, n8n.url(), n8n.keyFile()};

private:
    std::unique_ptr<QProcess> m_watch;
};

Answer refusal(int status, const QString& code, const QString& message)
{
    return {status, QJsonObject{{"error", QJsonObject{{"code", code}, {"type", code}, {"message", message}}}}};
}

} // namespace

class TestLiveRetries : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void followsTheDefaultPolicy()
    {
        Watched live;
        struct Left {
            QString path;
            QString execution;
            QString why;
        };
        const Workflow early = live.publish(live.read("/early", {down}), {});
        QList<Left> left = {{"/early", live.n8n.run(early).id, "before its workflow was put in L3"}};
        live.setTier(early, "L3");
        live.watch();

        const auto leave = [&](const QString& path, const Node& step, const QString& tier, const QString& why) {
            left << Left{path, live.n8n.run(live.publish(step, tier)).id, why};
        };
        const Answer quota = refusal(429, "insufficient_quota", "You exceeded your current quota.");
        leave("/auth", live.read("/auth", {{401}}), "L3", "does not retry auth");
        leave("/quota", live.read("/quota", {quota}), "L3", "does not retry quota");
        leave("/high", live.read("/high", {down}), "L1", "L1 is never retried");
        leave("/none", live.read("/none", {down}), {}, "has no tier");
        live.service.script("/write", {{.delayMs = 3000}});
        leave("/write", node::httpRequest("Write", {"POST", live.service.url("/write"), 1000}), "L3", "not safe");
        const Workflow unsaved = live.n8n.publish(
            {.nodes = {live.read("/unsaved", {down}), node::httpRequest("Write", {"POST", live.service.url("/ahead")})},
             .settings = {{"saveDataSuccessExecution", "none"}}});
        live.setTier(unsaved, "L3");
        left << Left{"/unsaved", live.n8n.run(unsaved).id, "would leave no trace"};

        const Workflow limited = live.publish(live.read("/limited", {{429}, {429}, {}}), "L3");
        const Workflow broken = live.publish(live.read("/broken", {down}), "L3");
        const Workflow child = live.n8n.publish({.nodes = {live.read("/child", {down, {}})}, .isSubWorkflow = true});
        live.setTier(child, "L3");
        const QString caller = live.n8n.run(live.publish(node::executeWorkflow("Call", child.id), "L3")).id;
        const QString recovers = live.n8n.run(limited).id;
        const QString staysDown = live.n8n.run(broken).id;
        QVERIFY(live.await(recovers, "resolved")["decision"].toString().contains("this is retry 2, after 4 s"));
        QCOMPARE(live.service.count("/limited"), 3);
        const QList<qint64> waits = live.waits(limited);
        QVERIFY(waits.size() == 2 && waits[0] >= 2000 && waits[1] >= 4000);

        QVERIFY(live.await(staysDown, "deferred")["next_retry_at"].isString());
        QCOMPARE(live.service.count("/broken"), 4);
        QVERIFY(live.waits(broken).value(2) >= 8000);
        live.await(caller, "resolved");
        QCOMPARE(live.service.count("/child"), 2);
        for (const Left& each : left) {
            const QJsonObject shown = live.await(each.execution, "pending_manual");
            QVERIFY2(shown["decision"].toString().contains(each.why), qPrintable(shown["decision"].toString()));
            QCOMPARE(live.service.count(each.path), 1);
        }
    }

    void goesOnAfterAKill()
    {
        Watched live;
        live.set("L2", "retries.first_wait", "1s");
        live.set("L2", "retries.factor", "5");
        const Workflow workflow = live.publish(live.read("/down", {down}), "L2");
        const QString id = live.n8n.run(workflow).id;
        live.watch();
        waitUntil([&] { return live.cli.show(id)["decision"].toString().contains("retry 2"); }, "the second wait");
        live.await(id, "retry_scheduled");
        live.kill();
        QCOMPARE(live.cli.run({"sync"}), 0);
        QCOMPARE(live.service.count("/down"), 2);

        live.watch();
        waitUntil([&] { return live.cli.show(id)["decision"].toString().contains("goes to a person"); }, "the end");
        QCOMPARE(live.service.count("/down"), 3);
        QVERIFY(live.waits(workflow).value(1) >= 5000);
    }

    void fallsBackAndLeavesTheWorkflowAsItWas()
    {
        Watched live;
        live.set("L3", "retries.count", "1");
        live.set("L3", "retries.first_wait", "200ms");
        live.set("L3", "fallbacks",
                 "[{\"name\": \"the same\", \"model\": \"gpt-4o-mini\"}, "
                 "{\"name\": \"second\", \"model\": \"b\"}, {\"name\": \"third\", \"model\": \"c\"}]");
        const QString path = "/v1/chat/completions";
        live.service.script(path, {down, down, down, {.completion = {{"content", "Done"}}}});
        const Workflow workflow = live.publish(
            node::askModel("Ask", "Sum up", live.n8n.createModelCredential(live.service.url("/v1"))), "L3");
        const auto content = [&] {
            const QJsonValue saved = live.n8n.api("GET", "/workflows/" + workflow.id).json();
            return toJson(
                QJsonArray{saved["nodes"], saved["connections"], saved["settings"], saved["activeVersionId"]});
        };
        const QByteArray before = content();
        live.watch();
        const QJsonObject shown = live.await(live.n8n.run(workflow).id, "resolved");
        QCOMPARE(live.sent(path, "model"), (QStringList{"gpt-4o-mini", "gpt-4o-mini", "b", "c"}));
        QVERIFY(toJson(shown["history"]).contains("The fallback the same is skipped"));
        waitUntil([&] { return content() == before; }, "the draft to be put back");

        // While the breaker is open, a case does not wait for the first model.
        live.set("L3", "breaker.opens_after", "1");
        live.service.script(path, {down, {.completion = {{"content", "Done"}}}});
        QVERIFY(live.await(live.n8n.run(workflow).id, "resolved")["decision"].toString().contains("at once"));
        QCOMPARE(live.sent(path, "model").mid(4), (QStringList{"gpt-4o-mini", "b"}));

        // Where its fallbacks fail too, it keeps its retries, and they ask the first model again.
        live.service.script(path, {down, down, down, {.completion = {{"content", "Done"}}}});
        const QString held = live.n8n.run(workflow).id;
        live.service.waitForRequests(path, 9);
        waitUntil([&] { return live.cli.show(held)["decision"].toString().contains("holds it"); }, "the breaker");
        QCOMPARE(live.cli.run({"breaker", "close", "prod/" + workflow.id, "Ask"}), 0);
        live.await(held, "resolved");
        QCOMPARE(live.sent(path, "model").mid(6), (QStringList{"gpt-4o-mini", "b", "c", "gpt-4o-mini"}));
        waitUntil([&] { return content() == before; }, "the draft to be put back");
    }

    void leavesAloneWhatNobodyAskedItToRun()
    {
        Watched live;
        live.set("L3", "retries.first_wait", "4s");
        const Workflow stopped = live.publish(live.read("/stopped", {down, {}}), "L3");
        const Workflow unrated =
            live.n8n.publish({.nodes = {live.read("/unrated", {down, {}})}, .isSubWorkflow = true});
        const Workflow caller = live.publish(node::executeWorkflow("Call", unrated.id), "L3");
        const QString first = live.n8n.run(stopped).id;
        const QString second = live.n8n.run(caller).id;
        QVERIFY(live.n8n.setPublished(stopped.id, false).ok());
        live.watch();
        const auto says = [&](const QString& id, const char* words) {
            return live.cli.show(id)["decision"].toString().contains(words);
        };
        waitUntil([&] { return says(first, "is unpublished") && says(second, "has no tier"); }, "both decisions");
        QCOMPARE(live.service.count(), 2);
    }

    void aProbeThatWaitsFurtherOnClosesTheBreaker()
    {
        Watched live;
        live.set("L3", "breaker.opens_after", "1");
        live.set("L3", "breaker.probe_after", "1s");
        const Workflow workflow =
            live.n8n.publish({.nodes = {live.read("/back", {down, down, down, {}}), node::waitForWebhook("Wait")}});
        QCOMPARE(live.cli.run({"tier", "set", "prod/" + workflow.id, "L3"}), 0);
        for (int count = 0; count < 3; ++count)
            live.n8n.run(workflow);
        live.watch();
        QVERIFY(live.service.waitForRequests("/back", 6));
        live.cli.run({"breakers"});
        QCOMPARE(live.cli.output()[0]["state"].toString(), "closed");
    }

    void addsTheStricterInstructionAsText()
    {
        Watched live;
        const QString instruction = "Answer as {{ JSON }}, \"only\".";
        live.set("L3", "stricter_instruction", instruction);
        live.set("L3", "retries.first_wait", "200ms");
        const QString path = "/v1/chat/completions";
        live.service.script(path, {{.completion = {{"content", "Sorry"}}}});
        Node ask =
            node::askModel("Ask", "=Tag {{ $json.body.id }}", live.n8n.createModelCredential(live.service.url("/v1")));
        ask.parameters["hasOutputParser"] = true;
        ask.subNodes.push_back({.name = "Parser",
                                .type = "@n8n/n8n-nodes-langchain.outputParserStructured",
                                .version = 1.2,
                                .output = "ai_outputParser"});
        const Workflow workflow = live.publish(ask, "L3");
        live.watch();
        const QString id = live.n8n.run(workflow, {{"id", 7}}).id;
        waitUntil([&] { return live.cli.show(id)["decision"].toString().contains("goes to a person"); }, "the end");
        const QStringList prompts = live.sent(path, "messages");
        QCOMPARE(prompts.size(), 2);
        QVERIFY2(prompts[1].startsWith("Tag 7\n\n" + instruction), qPrintable(prompts[1]));
    }

    void theBreakerHoldsTwoHundredCasesAndDrainsThem()
    {
        constexpr int cases = 200;
        Watched live;
        live.set("all", "retries_per_minute", "6000");
        const Workflow workflow = live.publish(live.read("/down", {down}), "L3");
        live.watch();
        for (int count = 0; count < cases; ++count)
            live.n8n.fire(workflow);
        const auto holds = [&](const QString& state, int waiting) {
            QTest::qWait(1000);
            live.cli.run({"breakers"});
            return live.cli.output()[0]["state"] == state && live.cli.output()[0]["waiting"] == waiting;
        };
        waitUntil([&] { return holds("open", cases); }, "all to be held");
        const QJsonValue breaker = live.cli.output()[0];
        const qint64 openFor =
            QDateTime::fromString(breaker["since"].toString(), Qt::ISODateWithMs).secsTo(QDateTime::currentDateTime());
        QVERIFY(live.service.count("/down") <= cases + 12 + openFor / 60);

        live.service.script("/down", {{}});
        live.n8n.fire(workflow);
        for (int quarter = 1; quarter <= 4; ++quarter) {
            const auto hasDrained = [&] {
                QTest::qWait(1000);
                live.cli.run({"queue", "--state", "resolved", "--tier", "L3", "--limit", "1000"});
                return live.cli.output().array().size() >= cases * quarter / 4;
            };
            waitUntil(hasDrained, "the cases to drain");
        }
        QVERIFY(holds("closed", 0));
    }
};

QTEST_GUILESS_MAIN(TestLiveRetries)
#include "tst_liveretries.moc"
