#include "models/domain/effects/effecttable.h"
#include "models/domain/ruletable.h"

#include <QRandomGenerator>
#include <QTest>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::domain;

namespace {

Json parsed(const char* text)
{
    return json::parse(QByteArray(text).replace('\'', '"').toStdString()).value();
}

NodeEffect effectOf(const QString& name, double version, const Json& parameters)
{
    static const EffectTable table = EffectTable::create({}).value();
    if (name.startsWith("lc."))
        return table.effectOf("@n8n/n8n-nodes-langchain" + name.mid(2), version, parameters);
    return table.effectOf(name.contains('.') ? name : "n8n-nodes-base." + name, version, parameters);
}

QString summaryOf(const NodeEffect& effect)
{
    return nameOf(effect.effect) + (effect.writesInSteps ? " in steps" : "");
}

NodeEffect request(const char* method, const char* url)
{
    return effectOf("httpRequest", 4.2, {{"method", method}, {"url", url}});
}

QString sql(const std::string& query)
{
    return summaryOf(effectOf("postgres", 2.5, {{"operation", "executeQuery"}, {"query", query}}));
}

Json withKey(const std::string& value)
{
    const Json header{{"name", "Idempotency-Key"}, {"value", value}};
    return {{"method", "POST"}, {"sendHeaders", true}, {"headerParameters", {{"parameters", Json::array({header})}}}};
}

QString keyOf(const Json& parameters, double version = 4.2)
{
    return effectOf("httpRequest", version, parameters).idempotencyKey;
}

} // namespace

class TestEffects : public QObject {
    Q_OBJECT

private slots:
    void knowsTypesAndTheirDefaults()
    {
        const struct {
            const char* type;
            double version;
            const char* parameters;
            const char* expected;
        } cases[] = {
            {"set", 3, "{}", "none"},
            {"respondToWebhook", 1, "{}", "none"},
            {"telegramTrigger", 1, "{}", "none"},
            {"telegram", 1.2, "{}", "send"},
            {"telegram", 1.2, "{'resource':'chat'}", "read"},
            {"gmail", 1, "{}", "write"},
            {"gmail", 2.1, "{}", "send"},
            {"gmailTool", 2.1, "{'operation':'getAll'}", "read"},
            {"slackHitlTool", 2, "{}", "send"},
            {"googleSheets", 4.5, "{}", "read"},
            {"googleSheets", 4.5, "{'resource':'spreadsheet'}", "write"},
            {"googleSheets", 4.5, "{'resource':'={{ $json.r }}'}", "write"},
            {"googleSheets", 4.5, "{'operation':'={{ $json.getAll }}'}", "write"},
            {"microsoftExcel", 1, "{}", "write"},
            {"microsoftExcel", 2, "{}", "read"},
            {"discord", 2, "{'resource':'member','authentication':'webhook'}", "send"},
            {"stripe", 1, "{'resource':'charge','operation':'create'}", "send"},
            {"mongoDb", 1, "{'operation':'findOneAndUpdate'}", "write"},
            {"mongoDb", 1, "{'operation':'aggregate','query':'[{$out: 1}]'}", "write"},
            {"redis", 1, "{'operation':'pop'}", "write"},
            {"postgres", 2.5, "{}", "write"},
            {"graphql", 1, "{'query':'{ shop { name } }'}", "read"},
            {"graphql", 1, "{'query':'query A { a } mutation B { b }'}", "write in steps"},
            {"graphql", 1, "{'query':'={{ $json.query }}'}", "write in steps"},
            {"httpRequest", 4.2, "{}", "read"},
            {"httpRequest", 2, "{'requestMethod':'POST'}", "write"},
            {"httpRequest", 1, "{'method':'POST'}", "write"},
            {"httpRequest", 4.2, "{'options':{'pagination':{'pagination':{}}}}", "read"},
            {"httpRequest", 4.2, "{'method':'PUT','options':{'pagination':{'pagination':{}}}}", "write in steps"},
            {"httpRequest", 4.2, "{'queryParameters':{'parameters':[{'name':'action','value':'delete'}]}}", "write"},
            {"httpRequestTool", 4.2, "{'method':'DELETE'}", "write"},
            {"lc.toolHttpRequest", 1.1, "{}", "read"},
            {"lc.agent", 3, "{}", "model"},
            {"lc.openAi", 2, "{}", "model"},
            {"lc.openAi", 2, "{'resource':'file'}", "write in steps"},
            {"lc.memoryBufferWindow", 1, "{}", "none"},
            {"lc.memoryPostgresChat", 1, "{}", "write in steps"},
            {"lc.vectorStoreQdrant", 1, "{}", "read"},
            {"lc.vectorStoreQdrant", 1, "{'mode':'insert'}", "write in steps"},
            {"lc.vectorStorePineconeInsert", 1, "{}", "write in steps"},
            {"lc.mcpClientTool", 1, "{}", "unknown in steps"},
            {"n8n-nodes-other.set", 1, "{'operation':'get'}", "unknown"},
            {"newerThanTheTable", 1, "{'operation':'get'}", "unknown"},
            {"slack", 2, "null", "send"},
        };
        for (const auto& row : cases) {
            const QString node = QString(row.type) + row.parameters + ' ';
            QCOMPARE(node + summaryOf(effectOf(row.type, row.version, parsed(row.parameters))), node + row.expected);
        }
        QCOMPARE(effectOf("slack", 2.3, {}).action, "message: post");
    }

    void judgesARequestByMethodAndAddress()
    {
        const char* cases[][3] = {
            {"GET", "https://send.example.com/updates/settings?sort=created", "read"},
            {"HEAD", "={{ $json.url }}", "read"},
            {"={{ $json.method }}", "https://example.com", "write"},
            {"GET", "=https://api.telegram.org/bot{{ $json.t }}/sendMessage?text=a", "send"},
            {"GET", "https://example.com/orders/7/cancel", "write"},
            {"GET", "https://example.com/webhook/restock", "write"},
            {"POST", "https://api.example.com/v1/payments", "send"},
            {"POST", "https://api.openai.com/v1/chat/completions", "model"},
            {"POST", "https://api.anthropic.com/v1/messages", "model"},
            {"POST", "https://generativelanguage.googleapis.com/v1/models/m:generateContent?key=k", "model"},
            {"POST", "https://api.openai.com/v1/files", "write"},
            {"POST", "https://api.openai.com.example.com/v1/embeddings", "write"},
            {"POST", "https://api.openai.com@example.com/v1/embeddings", "write"},
        };
        for (const auto& row : cases)
            QCOMPARE(row[1] + summaryOf(request(row[0], row[1])), QString(row[1]) + row[2]);
    }

    void anActionHoldsNoQueryOrCredential()
    {
        QCOMPARE(request("post", "https://me:pw@example.com:8443/v1/a?key=k#b").action, "POST example.com:8443/v1/a");
        QCOMPARE(request("GET", "https://me:p/w?@example.com/a").action, "GET example.com/a");
        QCOMPARE(request("GET", "=https://example.com/{{ $json.a ? 'k' : 1 }}/b").action, "GET example.com/{…}/b");
        QCOMPARE(request("GET", "https://example.com/bot12:abc/getMe").action, "GET example.com/…/getMe");
        QCOMPARE(request("GET", "https://example.com/a/key/short").action, "GET example.com/a/key/…");
        QCOMPARE(request("GET", "https://example.com/hook/aaaaaaaa1bbbbbbbb").action, "GET example.com/hook/…");
    }

    void onlyAPlainSelectIsARead()
    {
        for (const char* query : {"select 1;", "-- it's new\nSELECT count(*) FROM t WHERE a = 'x; delete' /* into */",
                                  "WITH a AS (SELECT 1) SELECT * FROM a WHERE updated_at > $1",
                                  "=SELECT * FROM t WHERE id = {{ $json.id }} AND b = '{{ $json.b }}'"})
            QCOMPARE(query + sql(query), QString(query) + "read");
        for (const char* query : {"", "INSERT INTO t VALUES ('a;b');", "SELECT * INTO copy FROM t", "SELECT charge(7)",
                                  "SELECT \"count\"(1)", "SELECT billing.sum(1)", "SELECT * FROM t FOR UPDATE",
                                  "WITH gone AS (DELETE FROM t RETURNING *) SELECT * FROM gone"})
            QCOMPARE(query + sql(query), QString(query) + "write");
        for (const char* query : {"SELECT 1; DELETE FROM t", "={{ $json.sql }}", "=SELECT 1 {{ $json.rest }}",
                                  "CALL settle()", "SELECT '\\''; DROP TABLE t; --'", "SELECT 1 /*! , f() */"})
            QCOMPARE(query + sql(query), QString(query) + "write in steps");
    }

    void codeHasNoEffectUnlessItCanReachOutside()
    {
        for (const char* code : {"return items; // fetch the rest later", "require('crypto'); /a/.exec(b)",
                                 "await this.helpers.getBinaryDataBuffer(0, 'data')", "import json, re\nreturn []"})
            QVERIFY2(effectOf("code", 2, {{"jsCode", code}}).effect == Effect::None, code);
        for (const char* code : {"await this.helpers.httpRequest({})", "const { helpers } = this", "fetch (url)",
                                 "require('fs')", "require(name)", "import json, requests", "from os import system"}) {
            QVERIFY2(mayWrite(effectOf("code", 2, {{"pythonCode", code}}).effect), code);
            QVERIFY2(effectOf("lc.toolCode", 1, {{"jsCode", code}}).writesInSteps, code);
        }
    }

    void namesTheCalledWorkflow()
    {
        const NodeEffect call = effectOf("executeWorkflow", 1.2, parsed("{'workflowId':{'__rl':true,'value':'w1'}}"));
        QCOMPARE(call.effect, Effect::SubWorkflow);
        QCOMPARE(call.calledWorkflowId, "w1");
        QCOMPARE(effectOf("lc.toolWorkflow", 1, parsed("{'workflowId':'w2'}")).calledWorkflowId, "w2");
        QCOMPARE(effectOf("executeWorkflow", 1, parsed("{'workflowId':'={{ $json.id }}'}")).calledWorkflowId, "");
        QCOMPARE(effectOf("executeWorkflow", 1, parsed("{'workflowId':'w3','source':'url'}")).calledWorkflowId, "");
    }

    void aKeyCountsOnlyIfEveryPartIsTheSameOnAReplay()
    {
        const std::vector<std::string> stable{"$json.body.id", "$('Order (new)').item.json['the id']",
                                              "$node[\"A\"].json.id", "String($input.first().json.now).trim()"};
        const std::vector<std::string> varying{
            "$now",          "$today.toISO()",     "Date.now()",    "new Date",         "Math.random()",
            "$execution.id", "$runIndex",          "$fromAI('id')", "`${$now}`",        "$json.ids.randomItem()",
            "$vars.batch",   "$json['shuffle']()", "$jsonish",      "$('A').params.id", "$json.id.concat($now)",
            "$json.f?.()",   "crypto.randomUUID()"};
        QRandomGenerator random(3);
        const auto pick = [&](const std::vector<std::string>& list) { return list[random.generate() % list.size()]; };
        for (int round = 0; round < 200; ++round) {
            const std::string joint = pick({" + '-' + ", " || ", " }}-{{ "});
            const std::string start = "=order-{{ " + pick(stable) + joint;
            const std::string good = start + pick(stable) + " }}";
            const std::string bad = start + pick(varying) + " }}";
            QVERIFY2(keyOf(withKey(good)) == "Idempotency-Key", good.c_str());
            QVERIFY2(keyOf(withKey(bad)).isEmpty(), bad.c_str());
        }
        QCOMPARE(keyOf(withKey("fixed")), "Idempotency-Key");
        for (const char* empty : {"", " ", "=", "={{ '' }}", "={{ $json.id"})
            QVERIFY2(keyOf(withKey(empty)).isEmpty(), empty);
    }

    void aKeyCountsOnlyIfItIsSent()
    {
        Json parameters = withKey("fixed");
        parameters["sendHeaders"] = false;
        QCOMPARE(keyOf(parameters), "");
        parameters["sendHeaders"] = true;
        parameters["specifyHeaders"] = "json";
        QCOMPARE(keyOf(parameters), "");
        parameters["jsonHeaders"] = R"(={"A": "{{ $now }}", "x-idempotency-key": "{{ $json["id"] }}"})";
        QCOMPARE(keyOf(parameters), "x-idempotency-key");
        parameters["jsonHeaders"] = R"(={"Idempotency-Key": "a", "idempotency-key": {{ $runIndex }}})";
        QCOMPARE(keyOf(parameters), "");
        QCOMPARE(keyOf(parsed("{'headerParametersUi':{'parameter':[{'name':'PayPal-Request-Id','value':'a'}]}}"), 2),
                 "PayPal-Request-Id");
    }

    void userRulesComeFirst()
    {
        const EffectTable table =
            EffectTable::create(
                parsed("[{'node':'httpRequest','when':{'endpoint':'example.com/search'},'effect':'read'},"
                       "{'node':'n8n-nodes-erp.erp','when':{'options.dry':true},'effect':'none'},"
                       "{'node':'n8n-nodes-erp.erp','effect':'send','writesInSteps':true}]"))
                .value();
        const Json search = parsed("{'method':'POST','url':'https://example.com/search?q=1'}");
        QCOMPARE(table.effectOf("n8n-nodes-base.httpRequest", 4, search).effect, Effect::Read);
        QCOMPARE(summaryOf(table.effectOf("n8n-nodes-erp.erp", 1, parsed("{'options':{'dry':true}}"))), "none");
        QCOMPARE(summaryOf(table.effectOf("n8n-nodes-erp.erpTool", 1, {})), "send in steps");
    }

    void refusesBadRules()
    {
        const std::pair<const char*, const char*> cases[] = {
            {"'a'", "effects: give a list"},
            {"[{'effect':'read'}]", "effects[0].node: name the node type"},
            {"[{'node':'a','effect':'safe'}]", "effects[0].effect: use one of"},
            {"[{'node':'a','effect':'read','operation':'get'}]", "effects[0].operation: no such field"},
            {"[{'node':'a','effect':'read','when':'get'}]", "effects[0].when: give an object"},
            {"[{'node':'a','effect':'read','when':{'url':'('}}]", "effects[0].when.url: not a regular expression"},
            {"[{'node':'a','effect':'write','writesInSteps':1}]", "effects[0].writesInSteps: give true or false"}};
        for (const auto& [rules, start] : cases) {
            const auto table = EffectTable::create(parsed(rules));
            QVERIFY2(!table, rules);
            QCOMPARE(table.error().message.left(qstrlen(start)), start);
        }
    }

    void builtInRulesPassTheChecksOfUserRules()
    {
        Json rules = builtInTable("effects")["rules"];
        for (Json& rule : rules)
            rule.emplace("node", ".*");
        const auto checked = EffectTable::create(rules);
        QVERIFY2(checked, checked ? "" : qUtf8Printable(checked.error().message));
    }
};

QTEST_APPLESS_MAIN(TestEffects)
#include "tst_effects.moc"
