#include "models/domain/costs/pricefiles.h"
#include "models/domain/costs/pricetable.h"
#include "tests/e2e/cli.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"

#include <QRandomGenerator>

using namespace belay;
using namespace belay::testing;
using domain::Money;
using domain::PriceTable;

namespace {

PriceTable tableOf(const QString& text)
{
    return PriceTable(domain::readPriceFile(text).value().list);
}

QString costOf(const PriceTable& table, const QString& model, const domain::Tokens& tokens,
               const QString& at = "2027-01-01", const QString& provider = {}, const QString& address = {})
{
    const std::optional<Money> cost = table.costOf(provider, address, model, domain::momentOf(at).value(), tokens);
    return cost ? cost->exact() : "no price";
}

QString rowsOrError(const QString& text)
{
    const Result<domain::PriceFile> file = domain::readPriceFile(text);
    if (!file)
        return file.error().message;
    QStringList lines;
    for (const domain::PriceRow& row : file->list.rows)
        lines << row.toString();
    return lines.join("; ");
}

const QString genaiFile =
    QString("[{'id': 'acme', 'api_pattern': 'https://api[.]acme[.]example', 'models': ["
            "{'id': 'big', 'match': {'or': [{'equals': 'Large'}, {'starts_with': 'big-v'}]}, 'prices': ["
            "{'prices': {'input_mtok': {'base': 1, 'tiers': [{'start': 1000, 'price': 2}]}, 'output_mtok': 10}},"
            "{'constraint': {'start_date': '2027-02-01'}, 'prices': {'input_mtok': 3, 'output_mtok': 10}},"
            "{'constraint': {'start_time': '23:00:00Z', 'end_time': '01:00:00Z'}, 'prices': {'input_mtok': 0.5}}]},"
            "{'id': 'unknown', 'match': {'equals': 'unknown'}, 'prices': {}},"
            "{'id': 'small:free', 'match': {'equals': 'small:free'}, 'prices': {}}]}]")
        .replace('\'', '"');

/// An agent with a calculator, which is given each element of `body.items`.
Workflow agentWorkflow(const QString& credential, double version)
{
    Node agent = node::askModel("Agent", "Work it out", credential);
    agent.type = "@n8n/n8n-nodes-langchain.agent";
    agent.version = version;
    agent.parameters["options"] = QJsonObject{{"maxIterations", 100}};
    agent.subNodes.push_back({.name = "Sums", .type = "@n8n/n8n-nodes-langchain.toolCalculator", .output = "ai_tool"});
    return {.nodes = {node::splitOut("Each", "body.items"), agent}};
}

QJsonObject items(int count)
{
    return {{"items", QJsonArray::fromStringList(QStringList(count, "item"))}};
}

} // namespace

class TestPrices : public QObject {
    Q_OBJECT

private slots:
    void moneyIsReadAndWrittenExactly()
    {
        const auto read = [](const char* typed) {
            const Result<Money> money = Money::parse(typed);
            return money ? money->exact() + ' ' + money->toString() : money.error().message;
        };
        QCOMPARE(read("$1,200.50"), "1200.5 $1,200.50");
        QCOMPARE(read("1.200,50 USD"), "1200.5 $1,200.50");
        QCOMPARE(read("0,0045"), "0.0045 $0.0045");
        QCOMPARE(read("1.5e-7"), "0.00000015 $0.00000015");
        QVERIFY(read("1,200").contains("two ways"));
        QVERIFY(read("-1").contains("below zero"));
        QVERIFY(read("5 €").contains("not a number"));
        QVERIFY(read("10000000").contains("too large"));

        QRandomGenerator random(5);
        for (int turn = 0; turn < 2000; ++turn) {
            const Money money{static_cast<qint64>(random.generate64() >> random.bounded(2, 64)) + 1};
            QVERIFY(Money::parse(money.exact()) == money);
            QVERIFY(Money::parse(money.toString()).value() > Money());
        }
    }

    void eachPartOfACallHasItsPrice()
    {
        const PriceTable table = tableOf("model,from,hours,above,input,output,cache_read,cache_write,cache_write_1h\n"
                                         "m,,,,3,15,0.3,3.75,6\n"
                                         "m,,,200k,6,20\n"
                                         "m,2027-02-01,,,1,2\n"
                                         "m,2027-02-01,22:00-02:00,,0.5,1\n"
                                         "vectors,,,,0.02\n");
        QCOMPARE(costOf(table, "m", {10'000, 1000, 4000, 3000, 1000, 500}), "0.0387");
        QCOMPARE(costOf(table, "m", {200'000, 1000}), "0.615");
        QCOMPARE(costOf(table, "m", {200'001, 1000}), "1.220006");
        QCOMPARE(costOf(table, "m", {1000}, "2027-01-31 23:59:59"), "0.003");
        QCOMPARE(costOf(table, "m", {1000}, "2027-02-01 01:59"), "0.0005");
        QCOMPARE(costOf(table, "m", {1000, 0, 400}, "2027-02-01 02:00"), "0.001");
        QCOMPARE(costOf(table, "vectors", {1}), "0.00000002");
        QCOMPARE(costOf(table, "vectors", {1, 1}), "no price");
    }

    void namesFindTheirModelAndNoOther_data()
    {
        QTest::addColumn<QString>("provider");
        QTest::addColumn<QString>("address");
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("cost");
        const auto add = [](const char* provider, const char* address, const char* model, const char* cost) {
            QTest::addRow("%s %s %s", provider, address, model) << provider << address << model << cost;
        };
        add("openai", "", "GPT-4o-mini-2024-07-18", "0.015");
        add("", "http://127.0.0.1:4000/v1", "gpt-4o-mini", "0.015");
        add("openai", "https://llm.example.com", "anthropic/claude-sonnet-4-5-20250929", "0.3");
        add("Google Gemini", "", "models/gemini-2.5-pro-preview-05-06", "0.125");
        add("openrouter", "", "openai/gpt-4o-mini", "0.015");
        add("azure-openai", "", "gpt-4o-mini", "0.015");
        add("bedrock", "", "us.anthropic.claude-sonnet-4-5-20250929-v1:0", "0.33");
        add("openai", "", "gpt-4o-2024-05-13", "0.5");
        add("openai", "", "gpt-4o-ultra", "no price");
        add("anthropic", "", "claude-opus-4-10", "no price");
        add("ollama", "", "mistral-nemo", "no price");
        add("openai", "http://localhost:11434/v1", "deepseek-r1", "no price");
        add("openai", "https://api.groq.com/openai/v1", "gpt-4o", "no price");
        add("openai", "", "someone/gpt-4o", "no price");
        add("openai", "", "", "no price");
    }

    void namesFindTheirModelAndNoOther()
    {
        QFETCH(QString, provider);
        QFETCH(QString, address);
        QFETCH(QString, model);
        QTEST(costOf(PriceTable::shipped(), model, {100'000}, "2026-10-01", provider, address), "cost");
    }

    void ownRowsWinFromTheirDate()
    {
        const PriceTable table =
            tableOf("provider,model,from,input\n,gpt-4o,2027-01-01,1\nllm.example.com,gpt-4o,,7\n");
        const domain::Tokens million{1'000'000};
        QCOMPARE(costOf(table, "gpt-4o-2024-08-06", million), "1");
        QCOMPARE(costOf(table, "gpt-4o", million, "2026-12-31"), "2.5");
        QCOMPARE(costOf(table, "gpt-4o-2024-05-13", million), "5");
        QCOMPARE(costOf(table, "gpt-4o", million, "2027-01-01", "openai", "https://llm.example.com/v1"), "7");
    }

    void theFormatOfGenaiPricesIsFollowed()
    {
        const PriceTable table = tableOf(genaiFile);
        const auto cost = [&](const char* model, qint64 input, const char* at) {
            return costOf(table, model, {input}, at, "openai", "https://api.acme.example/v1");
        };
        QCOMPARE(cost("large", 1000, "2027-01-01 12:00"), "0.001");
        QCOMPARE(cost("big-v2", 2000, "2027-01-01 12:00"), "0.004");
        QCOMPARE(cost("big", 2000, "2027-02-01 12:00"), "0.006");
        QCOMPARE(cost("big", 2000, "2027-01-01 00:30"), "0.001");
        QCOMPARE(cost("big", 2000, "2027-02-01 23:00"), "0.001");
        QCOMPARE(cost("unknown", 1, "2027-01-01"), "no price");
        QCOMPARE(cost("small:free", 1, "2027-01-01"), "0");
        QVERIFY(rowsOrError(QString(genaiFile).replace("0.5", "-1")).contains("acme, model \"big\""));
    }

    void csvIsReadAsPeopleSaveIt()
    {
        const QString meant = "m: from 2027-03-02, input 0.075, output 1.25";
        for (const char* text : {"\ufeffModel,Input,Output,From\r\nM,0.075,1.25,2027-03-02\r\n\r\n",
                                 "Prices, 2027\n;;;\nmodel;input;output;from\nm;0,075;1,250;02.03.2027",
                                 "Model name\tInput ($/1M tokens)\tOUTPUT\tValid from\nm\t$0.075\t1.25\tMar 2, 2027\n",
                                 "model, input per 1K, output, date\n\"m\", 7.5E-05, \"1,25\", 2-Mar-27 00:00\n"})
            QCOMPARE(rowsOrError(text), meant);
        QCOMPARE(rowsOrError("model,input,from\na,1,3/2/2027\nb,1,3/25/2027"),
                 "a: from 2027-03-02, input 1; b: from 2027-03-25, input 1");

        QCOMPARE(rowsOrError("model,input,from\nm,1,01/02/2027"),
                 "Line 2, from: \"01/02/2027\" can be read in two ways. Write 2027-02-01 or 2027-01-02.");
        QVERIFY(rowsOrError("model;input\nm;1,250").contains("two ways"));
        QVERIFY(rowsOrError("model,input\nm,1,25").contains("Line 2 has 3 cells"));
        QVERIFY(rowsOrError("model,input\nm,1\nm,2").contains("Lines 2 and 3"));
        QVERIFY(rowsOrError("model,input\n\"m,1").contains("never closed"));
        QVERIFY(rowsOrError("model,input (€)\nm,1").contains("No header row"));
        QVERIFY(rowsOrError("model,input\nm,").contains("no price"));
    }

    void changesAreWholeAndLogged_data() { TestDatabase::addRows(); }
    void changesAreWholeAndLogged()
    {
        BELAY_FETCH_DATABASE(database);
        Cli cli(database.location());
        const QTemporaryDir folder;
        const auto import = [&](const QString& text) {
            QFile file(folder.filePath("prices"));
            file.open(QIODevice::WriteOnly);
            file.write(text.toUtf8());
            file.close();
            return cli.run({"prices", "import", file.fileName()});
        };
        const auto added = [&] {
            cli.run({"prices", "list", "--added"});
            return cli.output().array();
        };
        QCOMPARE(import("model,input\ngood,1\nbad,cheap\n"), 1);
        QCOMPARE(added().size(), 0);
        QCOMPARE(cli.run({"prices", "set", "=odd, \"name\"", "--input", "0.1", "--from", "2027-01-02 10:30"}), 0);
        QCOMPARE(import(genaiFile), 0);
        const QJsonArray before = added();
        QCOMPARE(before.size(), 8);

        QCOMPARE(cli.run({"prices", "export", folder.filePath("all.csv")}), 0);
        QCOMPARE(cli.run({"prices", "import", folder.filePath("all.csv")}), 0);
        QCOMPARE(added(), before);
        QCOMPARE(cli.run({"prices", "remove", "--imported"}), 0);
        QCOMPARE(added().size(), 1);
        QCOMPARE(cli.run({"prices", "remove", "gpt-4o"}), 1);

        cli.run({"audit", "list"});
        QStringList actions;
        for (const auto& entry : cli.output().array())
            actions << entry.toObject()["action"].toString();
        actions.sort();
        QCOMPARE(actions, QStringList({"price_removed", "price_set", "prices_imported"}));

        if (backend == "postgresql") {
            Cli viewer(database.locationAs("viewer"));
            QCOMPARE(cli.run({"people", "set", database.roleOf("viewer"), "viewer"}), 0);
            QCOMPARE(viewer.run({"prices", "set", "m", "--input", "1"}), 3);
            QCOMPARE(viewer.run({"limit", "set", "day", "1"}), 3);
        }
    }

    void pricesComeFromAnAddress()
    {
        BELAY_REQUIRE_N8N();
        const StandIn server;
        server.script("/data.json", {{.body = genaiFile}});
        server.script("/gone", {{.status = 404}});
        const TestDatabase database;
        Cli cli(database.location());
        QCOMPARE(cli.run({"prices", "import", server.url("/data.json")}), 0);
        QCOMPARE(cli.output()["models"], 3);
        QCOMPARE(cli.run({"prices", "import", server.url("/gone")}), 1);
        QVERIFY(cli.printed.contains("status 404"));
    }

    void eachLimitIsCaughtOnceOnARealN8n()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const StandIn service;
        const TestDatabase database;
        Cli cli(database, n8n.url(), n8n.keyFile());
        const auto model = [&](const QString& path, const QList<Answer>& answers) {
            service.script(path + "/chat/completions", answers);
            return n8n.createModelCredential(service.url(path));
        };
        const auto limit = [&](const char* kind, const char* value, const Workflow& workflow) {
            QCOMPARE(cli.run({"limit", "set", kind, value, "--workflow", "prod/" + workflow.id}), 0);
        };
        const Answer useTool{.completion = {{"toolArguments", QJsonObject{{"input", "1+1"}}}}};
        const Answer done{.completion = {{"content", "2"}}};
        QList<Answer> onceEach;
        for (int item = 0; item < 30; ++item)
            onceEach << useTool << done;
        const Workflow runaway = n8n.publish(
            agentWorkflow(model("/loop", QList<Answer>(73, useTool) << done), LiveN8n::isSeries1() ? 3 : 3.1));
        const Workflow busy = n8n.publish(agentWorkflow(model("/busy", onceEach), 2.2));

        // Each call costs a dollar.
        QCOMPARE(cli.run({"prices", "set", "gpt-4o-mini", "--input", "1000", "--output", "0"}), 0);
        const Node ask = node::askModel("Ask", "Hello",
                                        model("/dear", {{.completion = {{"content", "Hi"}, {"promptTokens", 1000}}}}));
        const Workflow dear = n8n.publish({.nodes = {ask}});
        const Workflow failing = n8n.publish({.nodes = {ask, node::stopAndError("Stop", "No")}});
        const Workflow monthly = n8n.publish({.nodes = {ask}});
        const Workflow twin = n8n.publish({.nodes = {ask}});
        const Workflow past = n8n.publish({.nodes = {ask}});
        const QString loop = n8n.fire(runaway, items(1));
        const QString many = n8n.fire(busy, items(30));
        n8n.run(past);
        for (const char* kind : {"run", "day", "month"}) {
            limit(kind, "0.5", past);
            limit(kind, "1", twin);
        }
        limit("run", "0.99", dear);
        limit("run", "0.99", failing);
        limit("month", "1.5", monthly);
        const QString tooDear = n8n.run(dear).id;
        const QString failed = n8n.run(failing).id;
        for (const Workflow* workflow : {&twin, &monthly, &monthly})
            n8n.run(*workflow);
        QCOMPARE(n8n.waitForEnd(loop).status, "success");
        QCOMPARE(n8n.waitForEnd(many).status, "success");

        QCOMPARE(cli.cases(monthly).size(), 1);
        n8n.run(monthly);
        QCOMPARE(cli.cases(monthly).size(), 1);
        QMultiMap<QString, QString> cases;
        for (const auto& row : cli.output().array())
            cases.insert(row.toObject()["workflow_id"].toString(), row.toObject()["id"].toString().section('/', 1));
        QCOMPARE(cases.values(runaway.id), {loop});
        QCOMPARE(cases.values(dear.id), {tooDear});
        QCOMPARE(cases.values(failing.id), {failed});
        for (const Workflow* healthy : {&busy, &twin, &past})
            QCOMPARE(cases.count(healthy->id), 0);

        const QJsonObject looped = cli.show(loop);
        QCOMPARE(looped["class"], "agent_loop");
        QCOMPARE(looped["state"], "pending_manual");
        QCOMPARE(looped["verdict"], "blocked");
        QVERIFY(looped["message"].toString().contains("Sums 73 times"));
        QVERIFY(cli.show(tooDear)["message"].toString().contains("cost $1.00; the limit is $0.99"));
        QCOMPARE(QJsonDocument(cli.show(failed)["history"].toArray()).toJson().count("the limit is $0.99"), 1);
    }
};

QTEST_GUILESS_MAIN(TestPrices)
#include "tst_prices.moc"
