#include "models/domain/runs/evidence.h"
#include "models/domain/runs/reading.h"
#include "models/domain/runs/rundata.h"
#include "models/domain/verdict/drift.h"
#include "models/n8n/reader.h"
#include "tests/support/http.h"
#include "tests/support/madeuprun.h"

#include <QRandomGenerator>
#include <QTest>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::domain;
using namespace belay::testing;

namespace {

const Rules& rules()
{
    static const Rules builtIn = Rules::create({}).value();
    return builtIn;
}

Json parsed(const QJsonObject& object)
{
    return json::parse(testing::toJson(object).toStdString()).value();
}

Execution read(const Json& body)
{
    return n8n::readExecution(std::make_shared<const Json>(body));
}

Outline outline(const Execution& execution)
{
    return outlineFromJson(json::parse(readingOf(execution, rules()).outline.text().toStdString()).value());
}

const QJsonObject pay = postTo("https://bank.example.com/payments");
const QJsonArray twoItems = {QJsonObject{{"n", 1}}, QJsonObject{{"n", 2}}};

QJsonObject payWithKey(const QString& value)
{
    QJsonObject parameters = pay;
    parameters["sendHeaders"] = true;
    parameters["headerParameters"] =
        QJsonObject{{"parameters", QJsonArray{QJsonObject{{"name", "Idempotency-Key"}, {"value", value}}}}};
    return parameters;
}

Json agentWithTool(const QJsonObject& toolParameters, const Json& toolRuns)
{
    Json body = parsed(MadeUpRun{.stepType = "@n8n/n8n-nodes-langchain.agent", .stepParameters = {}}.body());
    body["workflowData"]["nodes"].push_back(
        {{"name", "Tool"}, {"type", "n8n-nodes-base.httpRequestTool"}, {"parameters", parsed(toolParameters)}});
    body["workflowData"]["connections"]["Tool"]["ai_tool"][0][0]["node"] = "Step";
    body["data"]["resultData"]["runData"]["Tool"] = toolRuns;
    return body;
}

} // namespace

Q_DECLARE_METATYPE(MadeUpRun)

class TestReading : public QObject {
    Q_OBJECT

private slots:
    void judgesTheFailedNode_data()
    {
        QTest::addColumn<MadeUpRun>("run");
        QTest::addColumn<QString>("verdict");
        const auto row = [](const char* name, const MadeUpRun& run, const char* verdict) {
            QTest::newRow(name) << run << verdict;
        };
        row("a read", {.items = twoItems}, "safe");
        for (const char* code : {"ECONNREFUSED", "400", "401", "403", "429"})
            row(code, {.stepParameters = pay, .httpCode = code}, "safe");
        for (const char* code : {"ECONNABORTED", "ECONNRESET", "500", "503", ""})
            row(code, {.stepParameters = pay, .httpCode = code}, "risky");
        row("several items", {.stepParameters = pay, .httpCode = "422", .items = twoItems}, "risky");
        row("only the first of several",
            {.stepParameters = pay, .stepSettings = {{"executeOnce", true}}, .httpCode = "422", .items = twoItems},
            "safe");
        row("several tries", {.stepParameters = pay, .stepSettings = {{"retryOnFail", true}}, .httpCode = "429"},
            "risky");
        row("a steady key", {.stepParameters = payWithKey("={{ $json.order }}"), .items = twoItems}, "safe");
        row("a key that changes", {.stepParameters = payWithKey("={{ $now }}")}, "risky");
        row("an unknown type", {.stepType = "n8n-nodes-acme.thing", .stepParameters = {}}, "risky");
        row("a read that another run called", {.parentId = 1}, "safe");
        row("a write that its caller may have redone", {.stepParameters = pay, .httpCode = "429", .parentId = 1},
            "risky");
        row("a sub-workflow out of sight", {.childId = 2}, "risky");
        for (const char* status : {"running", "waiting", "success", "crashed", "canceled"})
            row(status, {.status = status}, "blocked");
    }
    void judgesTheFailedNode()
    {
        QFETCH(MadeUpRun, run);
        const Outline judged = outline(read(parsed(run.body())));
        QTEST(nameOf(judged.verdict.safety()), "verdict");
        QCOMPARE(judged.writesDone, QStringList{"Book"});
    }

    void judgesAnAgentByTheToolsThatRan()
    {
        const Json once = Json::array({Json::object()});
        const Json refused = Json::array({Json{{"error", {{"name", "NodeApiError"}, {"httpCode", "403"}}}}});
        QCOMPARE(outline(read(agentWithTool(pay, Json::array()))).verdict.safety(), Safety::Safe);
        QCOMPARE(outline(read(agentWithTool(pay, refused))).verdict.safety(), Safety::Safe);
        QCOMPARE(outline(read(agentWithTool({{"url", "https://example.com/a"}}, once))).verdict.safety(), Safety::Safe);
        const Verdict wrote = outline(read(agentWithTool(pay, once))).verdict;
        QCOMPARE(wrote.safety(), Safety::Risky);
        QVERIFY(wrote.reasons().front().contains("Tool"));
    }

    void showsWhatTheModelSawAndAnswered()
    {
        const auto items = [](const char* kind, const Json& value) {
            Json connections;
            connections[kind][0][0]["json"] = value;
            return connections;
        };
        Json body = agentWithTool(
            pay, Json::array({Json{{"startTime", 20}, {"inputOverride", items("ai_tool", {{"sum", 5}})}}}));
        for (const int start : {10, 30}) {
            Json answer = {{"tokenUsage", {{"promptTokens", 100}, {"completionTokens", 7}}}};
            answer["response"]["generations"][0][0]["text"] = start == 10 ? "" : "Paid.";
            body["data"]["resultData"]["runData"]["Model"].push_back(
                {{"startTime", start},
                 {"source", Json::array({Json{{"previousNode", "Step"}}})},
                 {"inputOverride", items("ai_languageModel", {{"messages", {"Human: pay"}}})},
                 {"data", items("ai_languageModel", answer)}});
        }
        const Execution execution = read(body);
        QCOMPARE(execution.modelCalls.at(0).prompt, QStringList{"Human: pay"});
        QCOMPARE(execution.modelCalls.at(0).answer, "[Calls Tool with {\"sum\":5}]");
        QCOMPARE(execution.modelCalls.at(1).answer, "Paid.");
        QCOMPARE(outline(execution).inputTokens, 200);

        // In a retry, calls from before its start are copies.
        body["id"] = "9";
        body["retryOf"] = "8";
        QCOMPARE(outline(read(body)).inputTokens, 0);
    }

    void judgesTheCurrentWorkflow()
    {
        const auto drift = [](const MadeUpRun& run, const std::function<void(Json&)>& edit) {
            Json workflow = parsed(run.workflow());
            edit(workflow);
            const CurrentWorkflow current = n8n::readCurrentWorkflow(std::make_shared<const Json>(workflow));
            return nameOf(checkDrift(read(parsed(run.body())), current, {}, rules().effects).safety);
        };
        const auto fixUrl = [](Json& workflow) { workflow["nodes"][2]["parameters"]["url"] = "https://example.com/b"; };
        QCOMPARE(drift({}, fixUrl), "safe");
        QCOMPARE(drift({}, [](Json& workflow) { workflow["nodes"][2]["name"] = "Renamed"; }), "blocked");
        QCOMPARE(drift({}, [](Json& workflow) { workflow["connections"]["Step"]["main"][0][0]["node"] = "Book"; }),
                 "risky");
        QCOMPARE(drift({},
                       [&](Json& workflow) {
                           workflow["activeVersion"] = Json(workflow);
                           fixUrl(workflow);
                       }),
                 "risky");
        const MadeUpRun keyed{.stepParameters = payWithKey("={{ $json.order }}")};
        QCOMPARE(drift(keyed, [](Json&) {}), "safe");
        QCOMPARE(
            drift(keyed,
                  [](Json& workflow) { workflow["nodes"][2]["parameters"] = parsed(payWithKey("={{ $json.n }}")); }),
            "risky");
    }

    void namesTheNodeInFlightAtATimeLimit()
    {
        const RunReading reading = readingOf(read(parsed(MadeUpRun{.status = "canceled"}.body())), rules());
        QCOMPARE(reading.errorClass, ErrorClass::Timeout);
        QCOMPARE(reading.failedNode.text(), "Step");
        QVERIFY(reading.searchText.text().contains("a-1001"));
        QVERIFY(!readingOf(read(parsed(MadeUpRun{.status = "canceled", .isStoppedByHand = true}.body())), rules())
                     .errorClass);
    }

    void masksASecretWhereverItIsEchoed()
    {
        const QString secret = "q8Zr" + QString("Lm2Vx7Tn");
        Json body = parsed(MadeUpRun{.stepParameters = postTo("https://api.example.com/" + secret),
                                     .items = {QJsonObject{{"password", secret}, {"order", "A-7"}}}}
                               .body());
        body["data"]["resultData"]["error"]["description"] = "No account for " + secret.toStdString();
        const RunReading reading = readingOf(read(body), rules());
        for (const Redacted* text : {&reading.message, &reading.outline, &reading.data, &reading.searchText})
            QVERIFY2(!text->text().contains(secret, Qt::CaseInsensitive), qPrintable(text->text()));

        const Json data = json::parse(reading.data.text().toStdString()).value();
        const auto inputs = rundata::inputs(data, rundata::runs(data, 2).back());
        QCOMPARE(json::text(json::at(json::element(*inputs.at(0), 0), "order")), "A-7");
    }

    void leavesOutTheBytesOfABuffer()
    {
        const QJsonObject buffer{{"type", "Buffer"}, {"data", QJsonArray{112, 119, 100}}};
        const QString data =
            readingOf(read(parsed(MadeUpRun{.items = {QJsonObject{{"b", buffer}}}}.body())), rules()).data.text();
        QVERIFY(data.contains("3 bytes") && !data.contains("119"));
    }

    void keepsTheFailedNodesInputWhenARunIsTooLarge()
    {
        Json body = parsed(MadeUpRun().body());
        for (const char* node : {"Webhook", "Book"}) {
            body["data"]["resultData"]["runData"][node][0]["data"]["main"][0][0]["json"]["text"] =
                std::string(maxRunDataBytes * 2 / 3, 'x');
        }
        const RunData data = runDataOf(read(body));
        QCOMPARE(data.leftOut.size(), 1);
        QCOMPARE(rundata::inputs(*data.document, rundata::runs(*data.document, 2).back()).at(0)->size(), 1U);
    }

    void readsAnyShapeOfAFailedRunAsAFailure()
    {
        const Json whole = agentWithTool(pay, Json::array({Json::object()}));
        std::vector<Json::json_pointer> places;
        const Json leaves = whole.flatten();
        for (const auto& leaf : json::members(leaves)) {
            for (Json::json_pointer place(leaf.first); !place.empty() && leaf.first != "/status"; place.pop_back())
                places.push_back(place);
        }
        const Json oddities = {
            nullptr, -1, 1e300, "", "Step", true, Json::array(), Json::object(), Json::array({nullptr})};
        QRandomGenerator random(7);
        for (int round = 0; round < 600; ++round) {
            Json body = whole;
            for (int change = 0; change < 3; ++change) {
                if (const auto& place = places[random.bounded(qint64(places.size()))]; body.contains(place))
                    body[place] = oddities[random.bounded(qint64(oddities.size()))];
            }
            const RunReading reading = readingOf(read(body), rules());
            QVERIFY(reading.errorClass);
            QVERIFY(!reading.message.text().isEmpty());
        }
    }
};

QTEST_APPLESS_MAIN(TestReading)
#include "tst_reading.moc"
