#include "models/engine/workflows/exportcheck.h"

#include <QFile>
#include <QRandomGenerator>
#include <QTemporaryDir>
#include <QTest>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::domain;

namespace {

/// JSON with backticks for quotes.
Json parsed(QString text)
{
    return json::parse(text.replace('`', '"').toStdString()).value();
}

/// A workflow with an error workflow, whose nodes form a chain unless they are added `apart`.
struct Drawing {
    explicit Drawing(const QString& trigger = "scheduleTrigger", const QString& parameters = {})
    {
        apart("Start", trigger, parameters);
        last = "Start";
    }

    Drawing& apart(const QString& name, QString type, const QString& parameters = {}, const QString& extra = {})
    {
        type = type.startsWith("lc.") ? "@n8n/n8n-nodes-langchain" + type.mid(2) : "n8n-nodes-base." + type;
        Json node =
            parsed(QString("{`name`:`%1`,`type`:`%2`,`typeVersion`:4,`parameters`:{%3}}").arg(name, type, parameters));
        node.update(parsed('{' + extra + '}'));
        body["nodes"].push_back(node);
        return *this;
    }

    Drawing& then(const QString& name, const QString& type, const QString& parameters = {}, const QString& extra = {})
    {
        return apart(name, type, parameters, extra).link(std::exchange(last, name), name);
    }

    Drawing& link(const QString& from, const QString& to, size_t output = 0, const char* kind = "main")
    {
        body["connections"][from.toStdString()][kind][output].push_back({{"node", to.toStdString()}});
        return *this;
    }

    Drawing& with(const QString& members)
    {
        body.update(parsed('{' + members + '}'), true);
        return *this;
    }

    Drawing& tagged(const QString& tier) { return with("`tags`:[{`name`:`" + tier + "`}]"); }

    Drawing& agent(const QString& name, const QString& options = {})
    {
        then(name, "lc.agent", "`needsFallback`:true,`options`:{" + options + '}');
        for (const QString& model : {name + " first", name + " second"})
            apart(model, "lc.lmChatOpenAi").link(model, name, 0, "ai_languageModel");
        return *this;
    }

    Drawing& gate()
    {
        QFile file(":/templates/gate.json");
        file.open(QIODevice::ReadOnly);
        const Json gate = json::parse(file.readAll().toStdString()).value();
        body["nodes"].insert(body["nodes"].end(), gate["nodes"].begin(), gate["nodes"].end());
        body["connections"].update(gate["connections"]);
        return link(std::exchange(last, "Approved?"), "Approval gate");
    }

    Drawing& copied()
    {
        body.erase("name");
        body.erase("settings");
        body["nodes"].erase(0);
        return *this;
    }

    QString text() const { return QString::fromStdString(json::dump(body)); }

    Json body = parsed("{`name`:`Orders`,`nodes`:[],`connections`:{},`settings`:{`errorWorkflow`:`errors`}}");
    QString last;
};

QString request(const QString& method, const QString& path = "orders", const QString& more = {})
{
    return QString("`method`:`%1`,`url`:`https://api.example.com/%2`,`options`:{`timeout`:5000}%3")
        .arg(method, path, more.isEmpty() ? more : ',' + more);
}

QString header(const QString& name, const QString& value)
{
    return QString("`sendHeaders`:true,`headerParameters`:{`parameters`:[{`name`:`%1`,`value`:`%2`}]}")
        .arg(name, value);
}

QString condition(const QString& expression)
{
    return "`conditions`:{`conditions`:[{`leftValue`:`={{ " + expression + " }}`}]}";
}

QString secret()
{
    return QString("q7Zp") + "X2mK9vL4" + "tR8wN3bY6cD1";
}

const Rules& rules()
{
    static const Rules builtIn = Rules::create({}).value();
    return builtIn;
}

Readiness readinessIn(const Drawing& drawing)
{
    return engine::checkText({}, drawing.text(), rules()).workflows.value().front().readiness;
}

/// "rule@node rule@node", or the error.
QString outcomeOf(const engine::CheckedExport& checked)
{
    if (!checked.workflows)
        return checked.workflows.error().message;
    QStringList found;
    for (const engine::CheckedWorkflow& workflow : *checked.workflows) {
        for (const Finding& finding : workflow.readiness.findings)
            found << nameOf(finding.rule) + '@' + finding.node;
    }
    return found.join(' ');
}

void row(const char* name, const Drawing& drawing, const QString& expected = {})
{
    QTest::newRow(name) << drawing.text() << expected;
}

constexpr char retried[] = "`retryOnFail`:true";
constexpr char continues[] = "`onError`:`continueRegularOutput`";
constexpr char errorOutput[] = "`onError`:`continueErrorOutput`";
constexpr char disabled[] = "`disabled`:true";
constexpr char mail[] = "`message`:`={{ $json.output }}`,`sendTo`:`buyer@example.com`";
constexpr char charge[] = "`resource`:`charge`,`operation`:`create`";

void addCallRows()
{
    const auto call = [](const QString& parameters, const QString& extra = {}) {
        return Drawing().then("Call", "httpRequest", parameters, extra);
    };
    row("no timeout", call({}), "no_timeout@Call");
    row("timeout", call(request("GET")));
    row("timeout by expression", call("`options`:{`timeout`:`={{ $json.wait }}`}"));
    row("disabled", call({}, disabled));
    row("unreachable", Drawing().apart("Call", "httpRequest"));
    row("behind a disabled node", Drawing().then("Off", "set", {}, disabled).then("Call", "httpRequest"),
        "no_timeout@Call");

    const QString repeated = "retry_without_idempotency_key@Call";
    row("retried POST", call(request("POST"), retried), repeated);
    row("retried GET", call(request("GET"), retried));
    row("retried PUT", call(request("PUT"), retried));
    row("retried search", call(request("POST", "search"), retried));
    row("retried with a key", call(request("POST", "a", header("Idempotency-Key", "={{ $json.id }}")), retried));
    row("key of the run", call(request("POST", "a", header("Idempotency-Key", "={{ $execution.id }}")), retried));
    row("key that changes", call(request("POST", "a", header("Idempotency-Key", "={{ $now }}")), retried), repeated);
    row("retried default operation", Drawing().then("Call", "telegram", {}, retried), repeated);

    const QString unchecked = "unchecked_continue_on_error@Call";
    row("continues", call(request("GET"), continues), unchecked);
    row("continues, old form", call(request("GET"), "`continueOnFail`:true"), unchecked);
    row("checked", call(request("GET"), continues).then("Tidy", "set").then("If", "if", condition("$json.error")));
    row("other condition", call(request("GET"), continues).then("If", "if", condition("$json.total")), unchecked);
    Drawing twoCalls = call(request("GET"), continues).then("Other", "httpRequest", request("GET"));
    row("check of a later call", Drawing(twoCalls).then("If", "if", condition("$json.error")), unchecked);
    row("checked by name", twoCalls.then("If", "if", condition("$('Call').item.json.error")));
    row("loose error output", call(request("GET"), errorOutput).then("Next", "set"), "unconnected_error_output@Call");
    row("handled", call(request("GET"), errorOutput).apart("Stop", "stopAndError").link("Call", "Stop", 1));
    row("false is no error output", Drawing().then("If", "if", {}, errorOutput).apart("No", "set").link("If", "No", 1),
        "unconnected_error_output@If");

    const auto authorized = [&](const QString& value) {
        return call(request("GET", "a", header("Authorization", value)));
    };
    row("typed token", authorized("Bearer " + secret()), "secret_in_parameter@Call");
    row("key in a URL", call(request("GET", "a?api_key=" + secret())), "secret_in_parameter@Call");
    row("token by expression", authorized("=Bearer {{ $env.TOKEN }}"));
    row("placeholder", authorized("Bearer YOUR_API_TOKEN"));
    row("password in a URL", call("`url`:`https://app:Tr0ub4dor@db.example.com`,`options`:{`timeout`:1}"),
        "secret_in_parameter@Call");
    row("key in code", Drawing().then("Code", "code", "`jsCode`:`const apiKey = '" + secret() + "';`"),
        "secret_in_parameter@Code");
    row("variable in code", Drawing().then("Code", "code", "`jsCode`:`const password = storedLogin;`"));
    row("own webhook", call(request("GET", "webhook/" + secret())));
    row("address", Drawing().then("Mail", "gmail", mail));
    row("sticky note", Drawing().apart("Note", "stickyNote", "`content`:`password: " + secret() + '`'));

    row("fragment", call({}, errorOutput).link("Call", "Absent").copied(), "no_timeout@Call");
    row("fragment that may check later", call(request("GET"), continues).link("Call", "Absent").copied());
}

void addFlowRows()
{
    row("one model", Drawing().then("Ask", "lc.chainLlm"), "no_fallback_model@Ask");
    row("two models", Drawing().agent("Ask"));
    row("many iterations", Drawing().agent("Ask", "`maxIterations`:500"), "unbounded_agent@Ask");
    row("output sent", Drawing().agent("Ask").then("Tidy", "set").then("Mail", "gmail", mail),
        "unvalidated_model_output@Ask");
    row("output checked", Drawing().agent("Ask").then("If", "if").then("Mail", "gmail", mail));
    row("output parsed", Drawing()
                             .agent("Ask")
                             .then("Mail", "gmail", mail)
                             .apart("Schema", "lc.outputParserStructured")
                             .link("Schema", "Ask", 0, "ai_outputParser"));
    row("chat bot", Drawing("telegramTrigger").agent("Ask").then("Reply", "telegram", mail));

    const auto polling = [](const QString& until) {
        return Drawing().then("Pause", "wait").then("Done", "if", condition(until)).link("Done", "Pause", 1);
    };
    row("polling", polling("$json.state"), "unbounded_loop@Done");
    row("counted", polling("$runIndex"));
    row("time limit", polling("$json.state").with("`settings`:{`executionTimeout`:60}"));
    row("batches",
        Drawing().then("Each", "splitInBatches").apart("Work", "set").link("Each", "Work", 1).link("Work", "Each"));
    row("no exit", Drawing().then("Again", "set").link("Again", "Again"), "unbounded_loop@Again");

    const Drawing answered("webhook", "`responseMode`:`responseNode`");
    row("answers late", Drawing(answered).agent("Ask").then("Answer", "respondToWebhook"),
        "slow_webhook_response@Start");
    row("answers first", Drawing(answered).then("Answer", "respondToWebhook").agent("Ask"));
    row("answers at once", Drawing("webhook").agent("Ask"));
    row("answers last", Drawing("webhook", "`responseMode`:`lastNode`").then("Pause", "wait"),
        "slow_webhook_response@Start");

    row("no error workflow", Drawing().with("`settings`:null"), "no_error_workflow@");
    row("its own error trigger", Drawing().with("`settings`:null").apart("Failed", "errorTrigger"));
    row("manual only", Drawing("manualTrigger").with("`settings`:null"));

    row("mail in L3", Drawing().then("Mail", "gmail", mail).tagged("L3"), "tier_too_low@Mail");
    row("mail in L2", Drawing().then("Mail", "gmail", mail).tagged("L2"));
    row("notice in L3", Drawing().then("Post", "slack").tagged("L3"));
    row("notice in L4", Drawing().then("Post", "slack").tagged("L4"), "tier_too_low@Post");
    row("L1 without a gate", Drawing().then("Pay", "stripe", charge).then("Post", "slack").tagged("L1"),
        "send_without_gate@Pay");
    row("gated", Drawing().gate().then("Pay", "stripe", charge));
    row("way round the gate", Drawing().gate().then("Pay", "stripe", charge).link("Start", "Pay"),
        "send_without_gate@Pay");
    row("gravest first", Drawing().then("Call", "httpRequest").then("Pay", "stripe", charge, retried),
        "retry_without_idempotency_key@Pay no_timeout@Call");
}

} // namespace

class TestReadiness : public QObject {
    Q_OBJECT

private slots:
    void finds_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("expected");
        addCallRows();
        addFlowRows();

        const QString one = Drawing().then("Call", "httpRequest").text();
        const auto shape = [](const char* name, const QString& text, const QString& expected) {
            QTest::newRow(name) << text << expected;
        };
        shape("list", '[' + one + ',' + one + ']', "no_timeout@Call no_timeout@Call");
        shape("API list", "{\"data\":[" + one + "]}", "no_timeout@Call");
        shape("template", "{\"workflow\":{\"nodes\":[{}],\"workflow\":" + one + "}}", "no_timeout@Call");
        shape("cut off", one.chopped(9), "not valid JSON: it ends too early");
        shape("bad entry", '[' + one + ",{\"nodes\":[1]}]",
              "entry 2 of the list is not an n8n workflow that can be checked: node 1 has no type");
        shape("unpublished error workflow",
              '[' + Drawing().text() + ',' +
                  Drawing("errorTrigger").with("`id`:`errors`,`active`:false,`settings`:null").text() + ']',
              "error_workflow_unpublished@");
    }

    void finds()
    {
        QFETCH(QString, text);
        QTEST(outcomeOf(engine::checkText({}, text, rules())), "expected");
    }

    void suggestsATier()
    {
        const Readiness pays = readinessIn(Drawing().then("Post", "slack").then("Pay", "stripe", charge));
        QCOMPARE(pays.suggestedTier, Tier::L1);
        QCOMPARE(pays.suggestedBecause, "“Pay” moves money (stripe charge: create).");
        QCOMPARE(readinessIn(Drawing().then("Send the quote", "gmail")).suggestedTier, Tier::L1);
        QCOMPARE(readinessIn(Drawing().then("Ticket", "zendesk")).suggestedTier, Tier::L2);
        QCOMPARE(readinessIn(Drawing().then("Post", "slack")).suggestedTier, Tier::L3);
        QCOMPARE(readinessIn(Drawing().then("Read", "googleSheets")).suggestedTier, Tier::L4);
        QCOMPARE(readinessIn(Drawing().then("Post", "slack").tagged("L3")).suggestedTier, Tier::Unassigned);
    }

    void keepsAnEchoedSecretOut()
    {
        const Readiness found = readinessIn(Drawing()
                                                .then("Call " + secret(), "httpRequest", request("POST"), retried)
                                                .apart("Old", "set", "`password`:`" + secret() + '`', disabled));
        QVERIFY(!found.findings.empty());
        QVERIFY(!(linesOf(found.findings) + found.outside << found.suggestedBecause).join(' ').contains(secret()));
    }

    void foldsALongLoop()
    {
        Drawing drawing;
        for (int i = 0; i < 5000; ++i)
            drawing.then(QString::number(i), "httpRequest");
        const auto groups = foldedByRule(readinessIn(drawing.link("4999", "0")).findings);
        QCOMPARE(groups.size(), 2U);
        QCOMPARE(groups[0].size(), 1U);
        QCOMPARE(linesOf(groups[1]),
                 QStringList{"0, 1, 2, 3, 4 and 4995 more: The request has no timeout, so n8n waits for 5 minutes."});
    }

    void namesOnlyEnabledNodesOfAnyGraph()
    {
        QRandomGenerator random(4);
        const QStringList types{"httpRequest",    "if",      "gmail", "lc.agent", "wait",
                                "splitInBatches", "webhook", "switch"};
        const QStringList extras{"", retried, continues, errorOutput, disabled};
        for (int round = 0; round < 200; ++round) {
            Drawing drawing;
            QStringList names{"Start"};
            for (int i = 0; i < 10; ++i) {
                const QString& extra = extras[random.bounded(extras.size())];
                names << (extra == disabled ? "Off " : "On ") + QString::number(i);
                drawing.apart(names.last(), types[random.bounded(types.size())], {}, extra);
            }
            for (int i = 0; i < 20; ++i) {
                const QString& from = names[random.bounded(names.size())];
                const QString& to = names[random.bounded(names.size())];
                drawing.link(from, to, random.bounded(2U), i % 5 == 0 ? "ai_tool" : "main");
            }
            for (const Finding& finding : readinessIn(drawing.tagged(round % 2 == 0 ? "L1" : "L4")).findings)
                QVERIFY2(!finding.node.startsWith("Off"), qPrintable(drawing.text()));
        }
    }

    void walksAFolderPastABrokenFile()
    {
        const QTemporaryDir folder;
        const auto write = [&](const QString& name, const QString& text) {
            QFile file(folder.filePath(name));
            QVERIFY(file.open(QIODevice::WriteOnly));
            file.write("\xEF\xBB\xBF" + text.toUtf8());
        };
        write("a.json", "{]");
        write("b.json", Drawing().text());
        write("c.json", Drawing("errorTrigger").with("`id`:`errors`,`active`:false,`settings`:null").text());
        write("notes.txt", "no workflow");
        QStringList outcomes;
        for (const engine::CheckedExport& file : engine::checkFiles({folder.path()}, rules()))
            outcomes << outcomeOf(file);
        QCOMPARE(outcomes, QStringList({"not valid JSON at line 1, column 2", "error_workflow_unpublished@", ""}));
    }
};

QTEST_GUILESS_MAIN(TestReadiness)
#include "tst_readiness.moc"
