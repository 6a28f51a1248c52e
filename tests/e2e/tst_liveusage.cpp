#include "models/domain/costs/pricelist.h"
#include "models/store/prices.h"
#include "models/store/store.h"
#include "tests/e2e/cli.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"

#include <QTest>

using namespace belay;
using namespace belay::testing;

namespace {

Answer reply(int input, int output, QJsonObject completion = {{"content", "OK"}})
{
    completion["promptTokens"] = input;
    completion["completionTokens"] = output;
    return {.completion = completion};
}

Node agent(const QString& credential)
{
    Node node = node::askModel("Agent", "What do 3 seats at 19 cost?", credential);
    node.type = "@n8n/n8n-nodes-langchain.agent";
    node.version = LiveN8n::isSeries1() ? 3 : 3.1;
    node.subNodes.push_back(
        {.name = "Calculator", .type = "@n8n/n8n-nodes-langchain.toolCalculator", .output = "ai_tool"});
    return node;
}

/// The OpenAI node, whose items have no usage.
Node vendor(const QString& credential)
{
    const QJsonObject model{{"__rl", true}, {"mode", "id"}, {"value", "gpt-4o-mini"}};
    const QJsonObject messages{{"values", QJsonArray{QJsonObject{{"content", "Tag it"}}}}};
    return {"Tag",
            "@n8n/n8n-nodes-langchain.openAi",
            1.8,
            {{"modelId", model}, {"messages", messages}},
            {{"credentials", QJsonObject{{"openAiApi", QJsonObject{{"id", credential}, {"name", "Stand-in model"}}}}}}};
}

/// Dollars for a million tokens.
domain::PriceRow price(qint64 from, qint64 input, qint64 output)
{
    domain::PriceRow row{.provider = "openai", .model = "gpt-4o-mini", .from = from};
    row.rate(domain::Rate::Input) = domain::Money{input * domain::Money::unitsPerDollar};
    row.rate(domain::Rate::Output) = domain::Money{output * domain::Money::unitsPerDollar};
    return row;
}

} // namespace

class LiveUsageTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void countsWhatTheServerReported()
    {
        LiveN8n n8n;
        const StandIn server;
        const auto model = [&](const QString& path, const QList<Answer>& answers) {
            server.script(path + "/v1/chat/completions", answers);
            return n8n.createModelCredential(server.url(path + "/v1"));
        };
        const QString agentModel =
            model("/agent", {reply(400, 20, {{"toolArguments", QJsonObject{{"input", "3*19"}}}}), reply(480, 14)});
        const QString childModel = model("/child", {reply(1200, 150)});
        const QString vendorModel = model("/vendor", {reply(50, 5), {.status = 400}, reply(60, 6), reply(70, 7)});
        server.script("/plain/v1/chat/completions", {reply(300, 30), reply(310, 31)});
        server.script("/notify", {{.status = 503}, {}});

        const Workflow child =
            n8n.publish({.nodes = {node::askModel("Sum up", "Sum it up", childModel)}, .isSubWorkflow = true});
        const Workflow parent =
            n8n.publish({.nodes = {agent(agentModel), node::executeWorkflow("Call", child.id),
                                   node::httpRequest("Notify", {"POST", server.url("/notify"), 0, {}, "{}"})}});
        const HttpCall ask{.method = "POST",
                           .url = server.url("/plain/v1/chat/completions"),
                           .body = "{\"model\": \"gpt-4o-mini\", \"messages\": []}"};
        const Workflow plain = n8n.publish({.nodes = {node::splitOut("Split", "body.rows"),
                                                      node::httpRequest("Ask", ask),
                                                      {"Pass on", "n8n-nodes-base.noOp"}}});
        const Workflow tagger = n8n.publish({.nodes = {node::splitOut("Split", "body.rows"), vendor(vendorModel)}});

        const Workflow quiet = n8n.publish({.name = "Quiet " + uniqueName(),
                                            .nodes = {node::httpRequest("Ask", ask)},
                                            .settings = {{"saveDataSuccessExecution", "none"}}});

        const QJsonObject twoRows{{"rows", QJsonArray{1, 2}}};
        const QStringList first = {n8n.fire(parent), n8n.fire(tagger, twoRows)};
        for (const QString& id : first)
            QCOMPARE(n8n.waitForEnd(id).status, "error");
        const qint64 change = QDateTime::currentMSecsSinceEpoch();
        for (const QString& id : first)
            QCOMPARE(n8n.retry(id).status, "success");
        QCOMPARE(n8n.run(plain, twoRows).status, "success");
        QCOMPARE(server.count("/agent") + server.count("/child") + server.count("/vendor") + server.count("/plain"), 9);

        const TestDatabase database;
        Cli cli(database, n8n.url(), n8n.keyFile());
        QCOMPARE(cli.run({"sync"}), 0);
        const auto store = store::Store::open(database.location()).value();
        const domain::PriceList prices{{price(0, 2, 10), price(change, 5, 20)}};
        QVERIFY(store->write([&](store::Db& db) { store::saveAddedPrices(db, prices); }));

        // Tokens, and the cost in millionths of a dollar.
        using Figures = QList<qint64>;
        const auto figuresIn = [](const QJsonObject& row) {
            return Figures{row["input_tokens"].toInteger(), row["output_tokens"].toInteger(),
                           qRound64(row["cost_usd"].toDouble() * 1e6)};
        };
        const auto rowOf = [&](const Workflow& workflow) {
            for (const auto& row : cli.output().array()) {
                if (row.toObject()["key"] == "prod/" + workflow.id)
                    return row.toObject();
            }
            return QJsonObject();
        };
        QCOMPARE(cli.run({"costs", "--by", "workflow"}), 0);
        const Figures ofParent = {880, 34, 880 * 2 + 34 * 10};
        QCOMPARE(figuresIn(rowOf(parent)), ofParent);
        QCOMPARE(rowOf(parent)["lost_usd"], rowOf(parent)["cost_usd"]);
        QCOMPARE(figuresIn(rowOf(child)), (Figures{1200, 150, 1200 * 2 + 150 * 10}));
        // With Simplify on, the vendor nodes of 1.x keep no usage.
        const Figures ofTagger = {180, 18, 50 * 2 + 5 * 10 + 130 * 5 + 13 * 20};
        QCOMPARE(figuresIn(rowOf(tagger)), LiveN8n::isSeries1() ? Figures(3) : ofTagger);
        QCOMPARE(cli.printed.contains("for which n8n stored no usage"), LiveN8n::isSeries1());
        QCOMPARE(figuresIn(rowOf(plain)), (Figures{610, 61, 610 * 5 + 61 * 20}));
        QCOMPARE(rowOf(plain)["lost_usd"], 0);
        QVERIFY(cli.printed.contains("\"cost_usd\":0.00427,"));
        QCOMPARE(figuresIn(cli.show(first[0])), ofParent);

        QCOMPARE(cli.run({"costs", "--by", "run", "--since", "1h", "--workflow", tagger.id}), 0);
        QCOMPARE(cli.output().array().size(), LiveN8n::isSeries1() ? 1 : 2);
        QCOMPARE(cli.output()[0]["case"], "prod/" + first[1]);

        QCOMPARE(cli.run({"costs", "--workflow", quiet.id}), 0);
        QVERIFY(cli.printed.contains("the successful runs of " + quiet.name.toUtf8()));
    }
};

QTEST_GUILESS_MAIN(LiveUsageTest)
#include "tst_liveusage.moc"
