#include "models/domain/classify/classifier.h"
#include "models/domain/ruletable.h"

#include <QRandomGenerator>
#include <QSet>
#include <QTest>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::domain;

namespace {

const QString tooMany = "The service is receiving too many requests from you";
const QString badRequest = "Bad request - please check your parameters";

Json parsed(const char* text)
{
    return json::parse(QByteArray(text).replace('\'', '"').toStdString()).value();
}

FailureFacts http(const QString& httpCode, const QString& description, const QStringList& details = {})
{
    return {"n8n-nodes-base.httpRequest", "NodeApiError", {}, description, httpCode, details};
}

FailureFacts node(const QString& type, const QString& message, const QString& description = {})
{
    return {"n8n-nodes-base." + type, "NodeOperationError", message, description};
}

FailureFacts model(const QString& message, const QString& description = {})
{
    return {"@n8n/n8n-nodes-langchain.lmChatOpenAi", "NodeOperationError", message, description};
}

/// As n8n keeps a JSON answer: the status, then the body as a string literal.
QString rawAnswer(int status, const char* body)
{
    return QString::number(status) + " - " + QString::fromStdString(json::dump(json::dump(parsed(body))));
}

Diagnosis diagnose(const FailureFacts& facts)
{
    static const Classifier classifier = Classifier::create({}).value();
    return classifier.classify(facts);
}

void add(const char* expected, const char* what, const FailureFacts& facts)
{
    QTest::addRow("%s: %s", expected, what) << facts << QString(expected);
}

void addColumns()
{
    QTest::addColumn<FailureFacts>("facts");
    QTest::addColumn<QString>("expected");
}

} // namespace

class TestClassify : public QObject {
    Q_OBJECT

private slots:
    void classifies_data()
    {
        addColumns();
        add("rate_limit", "bare status", http("429", {}));
        add("rate_limit", "a quota by the minute", model(tooMany, "Quota exceeded: 60 requests per minute"));
        add("rate_limit", "with an offer", model(tooMany, "Rate limit reached. Upgrade your plan today for more."));
        add("rate_limit", "as a 403", http("403", "You have exceeded a secondary rate limit"));
        add("rate_limit", "by code", http("400", "Sorry", {rawAnswer(400, "{'__type':'ThrottlingException'}")}));
        add("rate_limit", "in Chinese", http("400", "请求过于频繁"));
        add("rate_limit", "a request made by code", node("code", "Request failed with status code 429 [line 2]"));
        add("quota", "by code", http("429", "Sorry", {rawAnswer(429, "{'error':{'code':'insufficient_quota'}}")}));
        add("quota", "a rate limit by the day", model(tooMany, "Rate limit reached on requests per day: Limit 200"));
        add("quota", "both windows",
            model(tooMany, R"(Quota exceeded [{"quotaId":"PerMinute"},{"quotaId":"PerDay"}])"));
        add("quota", "only money is named", http("429", "This workspace has no active subscription"));
        add("quota", "a wait of hours", http("429", "Limit hit, resets in 14 hours"));
        add("quota", "behind a gateway's 500", http("500", "Insufficient credits"));
        add("quota", "in Chinese", model("429 账户余额不足"));
        add("quota", "declared by the node", {.message = tooMany, .declaredCause = "quota-exhausted"});
        add("upstream", "a gateway's timeout", http("504", "Timed out"));
        add("upstream", "the service's own login", http("500", "Password authentication failed for user db"));
        add("upstream", "Python's notation", model("Error code: 529 - {'error': {'message': 'Busy'}}"));
        add("upstream", "mail put off", node("emailSend", "Message failed: 451 4.3.0 Try later"));
        add("timeout", "aborted", http("ECONNABORTED", "timeout of 50ms exceeded"));
        add("timeout", "statement", node("postgres", "canceling statement due to statement timeout"));
        add("timeout", "the workflow's limit", {.name = "TimeoutExecutionCancelledError"});
        add("network", "reset", http("ECONNRESET", {}));
        add("network", "certificate", http("CERT_HAS_EXPIRED", {}));
        add("network", "in a model's cause", model("getaddrinfo EAI_AGAIN api.example.com"));
        add("auth", "status outranks words", http("401", "Session timed out, too many requests"));
        add("auth", "as a 400", http("400", "Nope", {rawAnswer(400, "{'error':'invalid_grant'}")}));
        add("auth", "with a mask", model("Incorrect API key provided: [masked: key …a1b2]"));
        add("auth", "FTP's 530", node("ftp", "530 Login incorrect."));
        add("bad_request", "a quoted name", node("postgres", "column \"rate limit exceeded\" does not exist"));
        add("bad_request", "an echoed query", node("postgres", "division by zero", "Failed query: SELECT timed_out"));
        add("bad_request", "an echoed field", http("400", "No", {rawAnswer(400, "{'input':'too many requests'}")}));
        add("bad_request", "a declined card", http("402", "Your card was declined."));
        add("bad_request", "SMTP's 550", node("emailSend", "550 Mailbox unavailable"));
        add("bad_request", "a stock phrase chosen by substring",
            {.message = "The connection cannot be established, this usually occurs due to an incorrect host",
             .details = {"ResourceNotFoundException: no such table"}});
        add("model_output", "by context key", {.message = "Timed out", .contextKeys = {"outputParserFailReason"}});
        add("model_output", "an echoed answer", model(R"(Failed to parse. Text: "a "b" HTTP 503, overloaded")"));
        add("context_overflow", "tokens", model(badRequest, "The prompt has 9000 tokens, which exceeds 8000"));
        add("context_overflow", "too large for any minute",
            model(tooMany, "Request too large for m on tokens per min (TPM): Limit 10, Requested 20"));
        add("content_policy", "by code", http("400", "No", {rawAnswer(400, "{'error':{'code':'content_filter'}}")}));
        add("agent_loop", "limit", model("Max iterations (4) reached."));
        add("runner", "not taken", node("code", "Task request timed out"));
        add("crashed", "no message", {.name = "WorkflowCrashedError"});
        add("workflow_bug", "an author's words", node("code", "503 orders timed out [line 1]"));
        add("workflow_bug", "a node that calls nobody", node("set", "Connection refused is not a number"));
        add("business_rule", "whatever it says", node("stopAndError", tooMany));
        add("unknown", "a number is no status", node("hubspot", "Order 503 looks odd"));
        add("unknown", "a provider's code is no status",
            {.message = "The service failed to process your request", .httpCode = "50035"});
        add("unknown", "nothing", {});
    }

    void classifies()
    {
        QFETCH(FailureFacts, facts);
        QTEST(nameOf(diagnose(facts).errorClass), "expected");
        QVERIFY(!diagnose(facts).advice.isEmpty());
    }

    void noWordsMakeAPermanentStatusOrSpentCreditTransient()
    {
        const QStringList words{"rate limit exceeded", "timed out",  "503",      "ECONNRESET",        "overloaded", ".",
                                "try again later",     "per minute", "deadlock", "too many requests", "\n"};
        QRandomGenerator random(7);
        for (int round = 0; round < 300; ++round) {
            QStringList text;
            for (int i = random.bounded(1, 6); i > 0; --i)
                text << words[random.bounded(words.size())];
            const QString said = text.join(' ');
            for (const FailureFacts& facts :
                 {http("401", said), http("404", said), http("422", said), node("stopAndError", said),
                  http("429", said, {rawAnswer(429, "{'code':'insufficient_quota'}")}),
                  http("429", "Insufficient balance. " + said)})
                QVERIFY2(!isTransient(diagnose(facts).errorClass), qUtf8Printable(facts.httpCode + ' ' + said));
        }
    }

    void builtInRulesPassTheChecksOfUserRules()
    {
        const Json table = builtInTable("errors");
        const auto checked = Classifier::create(table["rules"]);
        QVERIFY2(checked, checked ? "" : qUtf8Printable(checked.error().message));
        QSet<QString> ids;
        for (const Json& rule : table["rules"])
            ids << json::text(rule["id"]);
        QCOMPARE(static_cast<size_t>(ids.size()), table["rules"].size());
        for (const ErrorClass errorClass : allOf<ErrorClass>())
            QVERIFY(table["advice"].contains(nameOf(errorClass).toStdString()));
        const QString all = QString::fromStdString(json::dump(table));
        QVERIFY(!all.contains("is safe") && !all.contains("safely") && !all.contains("harmless"));
    }

    void userRulesComeFirst()
    {
        const Classifier classifier =
            Classifier::create(parsed("[{'id':'erp','class':'Rate limit','status':409,'words':['locked','busy'],"
                                      "'unless':{'text':'for good'},'advice':'Wait for the import.'},"
                                      "{'class':'upstream','node':'.*'}]"))
                .value();
        const Diagnosis locked = classifier.classify(http("409", "Ledger is LOCKED"));
        QCOMPARE(locked.errorClass, ErrorClass::RateLimit);
        QCOMPARE(locked.rule, "erp");
        QCOMPARE(locked.advice, "Wait for the import.");
        const Diagnosis other = classifier.classify(http("409", "Locked for good"));
        QCOMPARE(other.rule, "errors[1]");
        QCOMPARE(other.advice, diagnose(http("500", {})).advice);
        QCOMPARE(classifier.classify({.name = "UnreadableExecution", .message = "503"}).errorClass,
                 ErrorClass::Unknown);
    }

    void refusesBadRules()
    {
        const std::pair<const char*, const char*> cases[] = {
            {"{}", "errors: give a list"},
            {"[1]", "errors[0]: a rule is an object"},
            {"[{'class':'auth'}]", "errors[0]: give at least one condition"},
            {"[{'class':'auth','text':'a'},{'class':'oops','text':'a'}]", "errors[1].class: use one of"},
            {"[{'class':'auth','txet':'a'}]", "errors[0].txet: no such field"},
            {"[{'class':'auth','text':'a)|(b'}]", "errors[0].text: not a regular expression"},
            {"[{'class':'auth','text':'a|'}]", "errors[0].text: it matches empty text"},
            {"[{'class':'auth','text':[]}]", "errors[0].text: the list is empty"},
            {"[{'class':'auth','text':null}]", "errors[0].text: give a regular expression"},
            {"[{'class':'auth','text':'a','advice':3}]", "errors[0].advice: give text"},
            {"[{'class':'auth','text':'a','unless':'b'}]", "errors[0].unless: give an object"},
            {"[{'class':'auth','text':'a','unless':{'txet':'b'}}]", "errors[0].unless: give an object"},
            {"[{'class':'auth','text':'a','unless':{'text':'('}}]", "errors[0].unless.text: not a regular"}};
        for (const auto& [rules, start] : cases) {
            const auto classifier = Classifier::create(parsed(rules));
            QVERIFY2(!classifier, rules);
            QCOMPARE(classifier.error().message.left(qstrlen(start)), start);
        }
    }

    void readsTheErrorInsideASubWorkflow()
    {
        const FailureFacts facts = readFailureFacts(
            parsed("{'message':'outer','executionId':'9','errorResponse':{'name':'NodeApiError','message':'inner',"
                   "'httpCode':502,'node':{'type':'child'},'messages':['raw','raw'],'context':{'itemIndex':0}}}"),
            "parent");
        QCOMPARE(facts.nodeType, "child");
        QCOMPARE(facts.httpCode, "502");
        QCOMPARE(facts.details, QStringList{"raw"});
        QCOMPARE(facts.contextKeys, QStringList{"itemIndex"});
    }

    void copesWithOddAndHugeErrors()
    {
        for (const char* error : {"null", "7", "[]", "{'message':{},'messages':3,'context':[1],'errorResponse':'x'}"})
            QVERIFY(!headlineOf(readFailureFacts(parsed(error), "type")).isEmpty());
        const Json huge{{"httpCode", "503"}, {"description", std::string(1'000'000, 'A')}};
        const FailureFacts facts = readFailureFacts(huge, {});
        QVERIFY(facts.description.size() < 10'000);
        QCOMPARE(diagnose(facts).errorClass, ErrorClass::Upstream);
        QCOMPARE(headlineOf(facts).size(), 200);
    }

    void headline_data()
    {
        addColumns();
        add("400 · No e-mail", "body", http("400", "bad_input", {rawAnswer(400, "{'message':'No e-mail'}")}));
        add("400 · Bad request", "nothing said", model(badRequest, rawAnswer(400, "{'ok':false}")));
        add("502 · Down", "page", http("502", "<html><title>502 Down</title><body>nginx</body></html>"));
        add("429 · Slow down", "model", model(tooMany, "Slow down\n\nTroubleshooting URL: https://example.com/a"));
        add("connect ECONNREFUSED ::1", "code said once", http("ECONNREFUSED", {}, {"connect ECONNREFUSED ::1"}));
        add("404 rows differ", "author", node("stopAndError", "404 rows differ"));
        add("Refused {\"id\": 7}", "author's JSON", node("stopAndError", "Refused {\"id\": 7}"));
        add("WorkflowCrashedError", "only a name", {.name = "WorkflowCrashedError"});
    }

    void headline()
    {
        QFETCH(FailureFacts, facts);
        QTEST(headlineOf(facts), "expected");
    }

    void headlineCutsNeitherMaskNorCharacter()
    {
        for (int padding = 170; padding < 205; ++padding) {
            const QString cut =
                headlineOf(node("code", QString(padding, 'a') + "😀[masked: card …4242] and more words"));
            QVERIFY(cut.size() <= 200 && cut.isValidUtf16());
            QCOMPARE(cut.count('['), cut.count(']'));
        }
    }

    void oneCauseGivesOnePattern()
    {
        const std::pair<QString, QString> same[] = {
            {"404 · Order ORD-17 not found", "404 · Order ORD-2291-b not found"},
            {"Try again in 20ms, used 1,200.5", "Try again in 6m0s, used 7"},
            {"No user [masked: e-mail]", "No user [masked: phone …12]"},
            {"No such customer: cus_AbCdEfGhIjKlMn", "No such customer: cus_9x1LqWe"},
            {"Row deadbeef-aaaa-4bbb-cccc-dddddddddddd", "Row 11111111-2222-4333-8444-555555555555"},
            {"订单１２不存在", "订单7不存在"}};
        for (const auto& [one, other] : same)
            QCOMPARE(causePattern(one), causePattern(other));
        QVERIFY(causePattern("401 · Denied") != causePattern("403 · Denied"));
        QVERIFY(causePattern("Missing 'email'") != causePattern("Missing 'amount'"));
    }

    void notTakenNeedsProof()
    {
        for (const char* code :
             {"400", "401", "403", "404", "422", "429", "ECONNREFUSED", "ENOTFOUND", "CERT_HAS_EXPIRED"})
            QVERIFY2(wasNotTaken(http(code, {})), code);
        QVERIFY(wasNotTaken(http("EHOSTUNREACH", {}, {"connect EHOSTUNREACH 192.0.2.1:443"})));
        QVERIFY(wasNotTaken({.name = "ExpressionError"}));
        QVERIFY(wasNotTaken(node("stripe", "Credential with ID \"a\" does not exist for type \"stripeApi\".")));
        QVERIFY(wasNotTaken(node("httpRequest", "The value in the \"JSON Body\" field is not valid JSON")));

        for (const char* code : {"", "200", "302", "408", "409", "423", "424", "499", "500", "503", "40001",
                                 "ECONNRESET", "ECONNABORTED", "ETIMEDOUT", "EPIPE", "EPROTO", "EHOSTUNREACH"})
            QVERIFY2(!wasNotTaken(http(code, "401 Unauthorized: connect ECONNREFUSED")), code);
        QVERIFY(!wasNotTaken(http("400", "The order was partially saved")));
        QVERIFY(!wasNotTaken(http("500", "Credentials not found")));
        QVERIFY(!wasNotTaken(node("httpRequest", "Response body is not valid JSON")));
        QVERIFY(!wasNotTaken(node("stripe", tooMany)));
        QVERIFY(!wasNotTaken({.nodeType = "n8n-nodes-base.code", .name = "ExpressionError"}));
    }
};

QTEST_APPLESS_MAIN(TestClassify)
#include "tst_classify.moc"
