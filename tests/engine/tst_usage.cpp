#include "models/domain/costs/pricelist.h"
#include "models/engine/costs/usage.h"
#include "models/engine/sync/examination.h"
#include "models/n8n/reader.h"
#include "models/store/executions.h"
#include "models/store/instances.h"
#include "models/store/prices.h"
#include "models/store/readings.h"
#include "models/store/workflows.h"
#include "tests/support/testdatabase.h"

#include <QRandomGenerator>
#include <QTest>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::domain;
using namespace belay::store;

namespace {

constexpr qint64 hour = 3'600'000;
constexpr qint64 dollar = Money::unitsPerDollar;
constexpr char httpType[] = "n8n-nodes-base.httpRequest";
constexpr char chatUrl[] = "http://127.0.0.1:8000/v1/chat/completions";

/// JSON written with single quotes.
Json parsed(QString text)
{
    return json::parse(text.replace('\'', '"').toStdString()).value();
}

qint64 timeAt(const char* iso)
{
    return QDateTime::fromString(iso, Qt::ISODate).toMSecsSinceEpoch();
}

Json post(const char* url, const char* body = "={{ $json }}")
{
    return {{"method", "POST"}, {"url", url}, {"jsonBody", body}};
}

Json chat(int input, int output)
{
    return {{"model", "m"},
            {"choices", Json::array()},
            {"usage", {{"prompt_tokens", input}, {"completion_tokens", output}}}};
}

/// An execution whose nodes ran one after the other.
struct Run {
    Json body = {{"id", "7"}, {"status", "success"}, {"mode", "webhook"}, {"startedAt", "2026-03-01T10:00:00Z"}};
    qint64 clock = timeAt("2026-03-01T10:00:00Z");

    Json& add(const std::string& type, const Json& parameters, const std::vector<Json>& items)
    {
        const std::string name = "Node " + std::to_string(++clock);
        body["workflowData"]["nodes"].push_back(
            {{"name", name}, {"type", type}, {"typeVersion", 4}, {"parameters", parameters}});
        Json& run = body["data"]["resultData"]["runData"][name][0] = {{"startTime", clock}};
        for (const Json& item : items)
            run["data"]["main"][0].push_back({{"json", item}});
        return run;
    }

    Execution read() const { return n8n::readExecution(std::make_shared<const Json>(body)); }

    std::vector<UsedCall> calls() const { return engine::usedCalls(read(), Rules::create({}).value()); }

    /// "10/2 30/4"
    QString counts() const
    {
        QStringList each;
        for (const UsedCall& call : calls())
            each << QString("%1/%2").arg(call.tokens.input).arg(call.tokens.output);
        return each.join(' ');
    }
};

/// The instance "prod" with two workflows. The model "a" costs a dollar for a million tokens; "b" has no price.
class Books {
public:
    explicit Books(const testing::TestDatabase& database) : store(Store::open(database.location()).value())
    {
        write([&](Db& db) {
            instance = saveInstance(db, {"prod", "http://127.0.0.1:1", "env:KEY"});
            workflows = {workflowKey(db, instance, "one"), workflowKey(db, instance, "two")};
        });
        setPrice(0, 1);
    }

    void write(const std::function<void(Db&)>& work) const { QVERIFY(store->writeLightly(work).has_value()); }

    void setPrice(qint64 from, qint64 dollars)
    {
        PriceRow row{.model = "a", .from = from};
        row.rate(Rate::Input) = row.rate(Rate::Output) = Money{dollars * dollar};
        m_prices.rows.push_back(row);
        write([&](Db& db) { saveAddedPrices(db, m_prices); });
        QVERIFY(repriceUsage(*store));
    }

    static UsedCall call(qint64 at, qint64 input, bool isPriced = true)
    {
        return {.model = isPriced ? Redacted::literal("a") : Redacted::literal("b"), .at = at, .tokens = {input}};
    }

    void save(qint64 execution, const std::vector<UsedCall>& calls) const
    {
        write([&](Db& db) { saveUsage(db, instance, execution, workflows[0], false, calls); });
    }

    CostReport report(const CostFilter& filter = {}, CostStep step = CostStep::Day, const char* zone = "UTC") const
    {
        return store->read([&](Db& db) { return costReport(db, filter, step, CostGroup::Model, QTimeZone(zone)); })
            .value();
    }

    std::unique_ptr<Store> store;
    qint64 instance = 0;
    std::array<qint64, 2> workflows{};

private:
    PriceList m_prices;
};

} // namespace

class UsageTest : public QObject {
    Q_OBJECT

private slots:
    void readsEachProvider_data()
    {
        QTest::addColumn<QString>("answer");
        // Input, output, read from the cache, written to it, kept for an hour, reasoning.
        QTest::addColumn<QList<qint64>>("expected");
        const auto row = [](const char* name, const char* answer, const QList<qint64>& expected) {
            QTest::newRow(name) << QString(answer) << expected;
        };
        row("chat",
            "{'usage':{'prompt_tokens':90,'completion_tokens':30,'total_tokens':120,'prompt_tokens_details':"
            "{'cached_tokens':64,'cache_write_tokens':6},'completion_tokens_details':{'reasoning_tokens':20}}}",
            {90, 30, 64, 6, 0, 20});
        row("responses",
            "{'error':null,'usage':{'input_tokens':900,'output_tokens':60,'input_tokens_details':{'cached_tokens':800},"
            "'output_tokens_details':{'reasoning_tokens':50}}}",
            {900, 60, 800, 0, 0, 50});
        row("embeddings", "{'data':[{'embedding':[1]}],'usage':{'prompt_tokens':8,'total_tokens':8}}",
            {8, 0, 0, 0, 0, 0});
        row("anthropic",
            "{'usage':{'input_tokens':3,'output_tokens':40,'cache_read_input_tokens':900,"
            "'cache_creation_input_tokens':200,'cache_creation':{'ephemeral_1h_input_tokens':50}}}",
            {1103, 40, 900, 200, 50, 0});
        row("gemini",
            "{'usageMetadata':{'promptTokenCount':20,'toolUsePromptTokenCount':100,'candidatesTokenCount':200,"
            "'thoughtsTokenCount':300,'cachedContentTokenCount':5}}",
            {120, 500, 5, 0, 0, 300});
        row("thinking only in the total", "{'usage':{'prompt_tokens':30,'completion_tokens':10,'total_tokens':100}}",
            {30, 70, 0, 0, 0, 60});
        row("deepseek", "{'usage':{'prompt_tokens':560,'completion_tokens':9,'prompt_cache_hit_tokens':512}}",
            {560, 9, 512, 0, 0, 0});
        row("dashscope",
            "{'usage':{'input_tokens':70,'output_tokens':9,'prompt_tokens_details':{'cached_tokens':40,"
            "'cache_creation_input_tokens':10}}}",
            {70, 9, 40, 10, 0, 0});
        row("ollama", "{'response':'Hi','prompt_eval_count':26,'eval_count':7,'prompt_eval_cached_count':4}",
            {26, 7, 4, 0, 0, 0});
        row("bedrock", "{'usage':{'inputTokens':20,'outputTokens':13,'cacheWriteInputTokens':2000}}",
            {2020, 13, 0, 2000, 0, 0});
        row("full response", "{'body':{'usage':{'prompt_tokens':5,'completion_tokens':2}},'statusCode':200}",
            {5, 2, 0, 0, 0, 0});
        row("stream",
            "{'data':'event: x\\ndata: {\\'type\\':\\'message_start\\',\\'message\\':{\\'usage\\':{\\'input_tokens\\':"
            "25,\\'output_tokens\\':1}}}\\n\\ndata: {\\'usage\\':{\\'output_tokens\\':15}}\\n\\ndata: [DONE]'}",
            {25, 15, 0, 0, 0, 0});
        row("nonsense", "{'usage':{'prompt_tokens':-5,'completion_tokens':2,'cached_tokens':9}}", {0, 2, 0, 0, 0, 0});
    }

    void readsEachProvider()
    {
        QFETCH(QString, answer);
        QFETCH(QList<qint64>, expected);
        Run run;
        run.add(httpType, post(chatUrl), {parsed(answer), parsed(answer)});
        const std::vector<UsedCall> calls = run.calls();
        QCOMPARE(calls.size(), 2U);
        const Tokens& got = calls[0].tokens;
        QCOMPARE((QList{got.input, got.output, got.cacheRead, got.cacheWrite, got.cacheWriteHour, got.reasoning}),
                 expected);
    }

    void countsEachCallOnce()
    {
        Run run;
        run.add("n8n-nodes-base.webhook", {}, {chat(1, 1)});
        run.add(httpType, post("https://store.example.com/rows"), {chat(1, 1)});
        run.add(httpType, post(chatUrl), {chat(10, 2)});
        run.add("n8n-nodes-base.set", {}, {chat(10, 2)});
        run.add(httpType, post("https://store.example.com/rows", "{model, prompt, usage}"), {chat(10, 2)});
        run.add(httpType, {{"url", "https://api.openai.com/v1/responses/r1"}}, {chat(77, 7)});
        run.add(httpType, post(chatUrl), {chat(10, 2)})["error"] = {{"message", "Went on with its input"}};
        run.add(httpType, post(chatUrl), {chat(10, 2), parsed("{'error':{'status':429}}")});
        run.add(httpType, post("={{ $json.url }}", "{model, messages}"), {chat(30, 4)});
        run.add(httpType, post(chatUrl), {chat(50, 5)});
        run.body["data"]["resultData"]["pinData"]["Node " + std::to_string(run.clock)] = Json::array();
        run.add("@n8n/n8n-nodes-langchain.modelSelector", {}, {})["data"]["ai_languageModel"][0][0]["json"] =
            parsed("{'tokenUsageEstimate':{'promptTokens':0}}");
        QCOMPARE(run.counts(), "10/2 10/2 30/4");

        run.body["mode"] = "manual";
        run.body["startedAt"] = "2026-03-01T10:00:00.009Z";
        QCOMPARE(run.counts(), "30/4");
    }

    void readsVendorNodes()
    {
        const Json model = parsed("{'modelId':{'value':'models/gemini-x'}}");
        Run run;
        run.add("@n8n/n8n-nodes-langchain.googleGemini", model, {Json::object(), Json::object()})["metadata"] =
            parsed("{'tokenUsage':{'inputTokens':21,'outputTokens':4}}");
        run.add("@n8n/n8n-nodes-langchain.openAi", {}, {chat(10, 2)})["metadata"] =
            parsed("{'tokenUsage':{'inputTokens':17,'outputTokens':3}}");
        run.add("@n8n/n8n-nodes-langchain.openAi", {{"resource", "file"}}, {Json::object()});
        run.add("@n8n/n8n-nodes-langchain.embeddingsOpenAi", {}, {})["data"]["ai_embedding"][0][0]["json"] =
            parsed("{'response':[[1]]}");
        Json stated = chat(5, 1);
        stated["usage"]["cost"] = {{"total_cost", 0.00513}};
        run.add("n8n-nodes-base.perplexity", {}, {stated});
        QCOMPARE(run.counts(), "10/2 11/2 10/2 7/1 0/0 5/1");
        const std::vector<UsedCall> calls = run.calls();
        QCOMPARE(calls[0].provider.text() + ' ' + calls[0].model.text(), "google gemini-x");
        const Spend spend = spendOf(calls, PriceTable::shipped());
        QCOMPARE(spend.cost.exact(), "0.00513");
        QCOMPARE(spend.uncountedCalls, 1);
        QVERIFY(spend.costText().startsWith("at least"));
    }

    void fetchesOnlyWhereAModelMayBeCalled()
    {
        const auto may = [](const char* type, const Json& parameters) {
            Run run;
            run.add(type, parameters, {});
            return engine::mayCallModels(run.read().workflow, Rules::create({}).value());
        };
        QVERIFY(may("@n8n/n8n-nodes-langchain.lmChatGroq", {}));
        QVERIFY(may(httpType, post(chatUrl)));
        QVERIFY(may(httpType, post("={{ $vars.base }}/chat/completions")));
        QVERIFY(may(httpType, post("https://api.anthropic.com/v1/messages")));
        QVERIFY(may(httpType, post("={{ $json.url }}", "={{ {model: $json.model, messages: $json.turns} }}")));
        QVERIFY(!may(httpType, post("={{ $json.url }}")));
        QVERIFY(!may(httpType, post("https://slack.com/api/chat.postMessage")));
        QVERIFY(!may(httpType, post("https://bucket.s3.amazonaws.com/cars", "{model: 3}")));
        QVERIFY(!may(httpType, {{"url", "https://api.openai.com/v1/models"}}));
    }

    void keepsTotalsEqualToRuns_data() { testing::TestDatabase::addRows(); }
    void keepsTotalsEqualToRuns()
    {
        BELAY_FETCH_DATABASE(database);
        Books books(database);
        const qint64 start = timeAt("2026-03-27T00:00:00Z");
        const qint64 change = start + 50 * hour;
        QRandomGenerator random(5);
        std::map<qint64, std::vector<UsedCall>> saved;
        books.write([&](Db& db) {
            for (int turn = 0; turn < 400; ++turn) {
                const qint64 id = random.bounded(1, 250);
                const qint64 at = start + random.bounded(100 * hour);
                saved[id] = {Books::call(at, random.bounded(1, 9) * 1000LL), Books::call(at + hour, 10, id % 3 != 0)};
                saveUsage(db, books.instance, id, books.workflows.at(id % 2), id % 5 == 0, saved[id]);
            }
        });
        books.setPrice(change, 3);

        Spend expected;
        for (const auto& [id, calls] : saved) {
            for (const UsedCall& call : calls) {
                const qint64 cost = call.model.text() == "a" ? call.tokens.input * (call.at < change ? 1 : 3) : 0;
                expected.cost.units += cost * 1'000'000;
                expected.lost.units += id % 5 == 0 ? cost * 1'000'000 : 0;
            }
        }
        const CostReport all = books.report({}, CostStep::Day, "Asia/Kathmandu");
        QCOMPARE(all.total.cost.units, expected.cost.units);
        QCOMPARE(all.total.lost.units, expected.lost.units);
        QCOMPARE(all.total.runs, std::ssize(saved));
        QCOMPARE(all.unpricedModels, QStringList{"b"});
        QCOMPARE(all.models.back().spend.costText(), "no price");
        QCOMPARE(books.report({.isOnlyLost = true}).total.cost.units, expected.lost.units);

        // Each bar and row is the sum of the runs behind it, which come dearest first.
        const auto sumOfRuns = [&](const CostFilter& filter) {
            Spend sum;
            std::optional<CostRun> last;
            for (bool hasMore = true; hasMore;) {
                const auto page =
                    books.store->read([&](Db& db) { return dearestRuns(db, filter, 17, last ? &*last : nullptr); });
                hasMore = !page.value().empty();
                for (const CostRun& run : *page) {
                    if (!last || run.spend.cost <= last->spend.cost)
                        sum += run.spend;
                    last = run;
                }
            }
            return sum;
        };
        for (const CostPeriod& day : all.periods)
            QVERIFY(sumOfRuns({day.from, day.to}) == day.spend);
        for (const CostRow& row : all.workflows)
            QVERIFY(sumOfRuns(row.filter) == row.spend);
        for (const CostRow& row : all.models)
            QCOMPARE(sumOfRuns(row.filter).runs, row.spend.runs);
    }

    void followsLocalDaysAndHours()
    {
        const testing::TestDatabase database;
        const Books books(database);
        qint64 id = 0;
        for (const char* time : {"2026-10-24T21:59:00Z", "2026-10-24T22:00:00Z", "2026-10-25T00:10:00Z",
                                 "2026-10-25T00:40:00Z", "2026-10-25T01:10:00Z", "2026-10-25T22:59:00Z"})
            books.save(++id, {Books::call(timeAt(time), 1)});
        const auto runs = [&](CostStep step, const char* zone) {
            QList<qint64> counts;
            for (const CostPeriod& period : books.report({}, step, zone).periods)
                counts << period.spend.runs;
            return counts;
        };
        QCOMPARE(runs(CostStep::Day, "Europe/Berlin"), (QList<qint64>{1, 5}));
        QCOMPARE(runs(CostStep::Hour, "Europe/Berlin"), (QList<qint64>{1, 1, 2, 1, 1}));
        QCOMPARE(runs(CostStep::Hour, "Asia/Kolkata"), (QList<qint64>{2, 1, 2, 1}));
    }

    void countsALoggedRunOnce_data() { testing::TestDatabase::addRows(); }
    void countsALoggedRunOnce()
    {
        BELAY_FETCH_DATABASE(database);
        const Books books(database);
        const qint64 at = timeAt("2026-03-01T10:00:00Z");
        books.save(1, {Books::call(at, 1000)});
        for (int turn = 0; turn < 2; ++turn) {
            books.write([&](Db& db) {
                std::vector<LoggedUsage> rows;
                for (const qint64 id : {1, 2, 3, 4, 4})
                    rows.push_back({id, books.workflows[0], at, 7 + std::ssize(rows), 0, Money{dollar}});
                saveLoggedUsage(db, books.instance, rows);
            });
            books.save(2, {Books::call(at, 1000)});
            books.save(3, {});
            const CostReport report = books.report();
            QCOMPARE(report.total.cost.exact(), "1.002");
            QCOMPARE(report.total.lost.exact(), "1");
            QCOMPARE(report.models.front().key, "(log table)");
        }
        UsedCall estimate = Books::call(at, 5);
        estimate.isEstimate = true;
        books.save(4, {estimate});
        QCOMPARE(books.report().total.cost.exact(), "1.002");
    }

    void saysWhatIsLeftOut_data() { testing::TestDatabase::addRows(); }
    void saysWhatIsLeftOut()
    {
        BELAY_FETCH_DATABASE(database);
        const Books books(database);
        const qint64 at = timeAt("2026-03-01T10:00:00Z");
        books.write([&](Db& db) {
            saveModelWorkflow(db, books.workflows[0], false);
            saveFacts(db, books.workflows[0], {.savesSuccesses = false}, Redacted::literal("Triage"), {});
            for (qint64 id = 1; id <= 8; ++id)
                saveRun(db, books.instance, books.workflows.at(id % 2), {id, RunStatus::Success, {}, {}, at, at});
            saveReading(db, books.instance, 2, Reading::Lost);
            saveReading(db, books.instance, 4, Reading::Read);

            const qint64 copy = workflowKey(db, books.instance, "copy");
            const qint64 drill = workflowKey(db, books.instance, "drill");
            saveCopyOrigin(db, copy, {4, copyMode});
            db.run("UPDATE workflows SET is_drill = 1 WHERE id = ?", {drill});
            const std::vector calls = {Books::call(at, 1000, false)};
            saveUsage(db, books.instance, 9, copy, false, calls);
            saveUsage(db, books.instance, 10, drill, false, calls);
        });
        const CostReport report = books.report();
        QCOMPARE(report.workflows.size(), 1U);
        QCOMPARE(report.workflows[0].label, "Triage");
        QCOMPARE(report.total.lostRuns, 1);
        QCOMPARE(report.leftOut, (QStringList{"No price for b: the cost leaves out 1 call with 1,000 tokens.",
                                              "Left out: the successful runs of Triage, which n8n does not save.",
                                              "Left out: the failed runs of Triage, which n8n does not save.",
                                              "Left out: 1 run that n8n had pruned, or whose data could not be read.",
                                              "Left out: 2 runs that Belay has not read yet."}));
        QVERIFY(engine::costCsv(report, CostGroup::Model).contains(",1000,0,,1,1,"));
    }
};

QTEST_GUILESS_MAIN(UsageTest)
#include "tst_usage.moc"
