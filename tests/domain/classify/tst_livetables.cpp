#include "models/domain/classify/classifier.h"
#include "models/domain/effects/effecttable.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"

#include <QFile>

#include <nlohmann/json.hpp>

using namespace belay;
using namespace belay::domain;
using namespace belay::testing;

namespace {

FailureFacts failureOf(LiveN8n& n8n, const Node& failing)
{
    const Execution run = n8n.run(n8n.publish({.nodes = {failing}}));
    const Json body = json::parse(n8n.executionWithData(run.id).body.toStdString()).value_or(Json());
    return readFailureFacts(json::at(body, "data", "resultData", "error"), failing.type);
}

QString summaryOf(const FailureFacts& facts)
{
    return nameOf(Classifier::create({})->classify(facts).errorClass) + (wasNotTaken(facts) ? ", not taken" : "");
}

bool allows(const Json& condition, const Json& value)
{
    for (const auto& [comparison, bound] : json::members(json::at(condition, "_cnd"))) {
        return (comparison == "gte" && value >= bound) || (comparison == "gt" && value > bound) ||
               (comparison == "lte" && value <= bound) || (comparison == "lt" && value < bound);
    }
    return condition == value;
}

/// The first property of that name which n8n shows for the version and resource.
const Json& shownProperty(const Json& description, const char* name, const Json& version, const Json& resource)
{
    const auto isShown = [](const Json& property, const char* key, const Json& value) {
        const auto fits = [&](const Json& condition) { return allows(condition, value); };
        const auto shown = json::elements(json::at(property, "displayOptions", "show", key));
        return (shown.empty() || value.is_null() || std::ranges::any_of(shown, fits)) &&
               std::ranges::none_of(json::elements(json::at(property, "displayOptions", "hide", key)), fits);
    };
    for (const Json& property : description["properties"]) {
        if (property["name"] == name && isShown(property, "@version", version) &&
            isShown(property, "resource", resource))
            return property;
    }
    return json::null();
}

} // namespace

class TestLiveTables : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { BELAY_REQUIRE_N8N(); }

    void readsWhatAServiceAnswered()
    {
        const QJsonObject spent{{"error", QJsonObject{{"message", "You have no credits left"}}}};
        const std::pair<Answer, const char*> cases[] = {{{.status = 429}, "rate_limit, not taken"},
                                                        {{.status = 429, .body = spent}, "quota, not taken"},
                                                        {{.status = 401}, "auth, not taken"},
                                                        {{.status = 409}, "bad_request"},
                                                        {{.status = 503}, "upstream"},
                                                        {{.drop = true}, "network"}};
        LiveN8n n8n;
        const StandIn service;
        for (const auto& [answer, expected] : cases) {
            service.script("/pay", {answer});
            const Node pay = node::httpRequest("Pay", {.method = "POST", .url = service.url("/pay")});
            QCOMPARE(summaryOf(failureOf(n8n, pay)), expected);
        }
        service.script("/pay", {{.delayMs = 5000}});
        const Node slow = node::httpRequest("Pay", {.method = "POST", .url = service.url("/pay"), .timeoutMs = 500});
        QCOMPARE(summaryOf(failureOf(n8n, slow)), "timeout");
    }

    void aRequestThatWasNeverBuiltReachedNobody()
    {
        LiveN8n n8n;
        const StandIn service;
        for (const char* body : {"={\"a\": {{ 'x' }}}", "={{ $('Missing').item.json }}"}) {
            const Node pay = node::httpRequest("Pay", {.method = "POST", .url = service.url("/pay"), .body = body});
            QCOMPARE(summaryOf(failureOf(n8n, pay)), "workflow_bug, not taken");
        }
        QCOMPARE(service.count(), 0);
    }

    void leavingOutADefaultChangesNothing()
    {
        QFile cookie(qEnvironmentVariable("BELAY_TEST_N8N_COOKIE_FILE"));
        QVERIFY(cookie.open(QIODevice::ReadOnly));
        const Reply reply = send("GET", LiveN8n().url() + "/types/nodes.json", {},
                                 {{"Cookie", QString::fromUtf8(cookie.readAll()).trimmed()}});
        QVERIFY(reply.ok());
        const Json descriptions = json::parse(reply.body.toStdString()).value();
        QVERIFY(descriptions.size() > 500);

        const EffectTable table = EffectTable::create({}).value();
        QStringList differing;
        for (const Json& description : descriptions) {
            const QString type = json::text(description["name"]);
            const Json& versions = description["version"];
            for (const Json& version : versions.is_array() ? versions : Json::array({versions})) {
                const auto check = [&](const Json& stored, const Json& resource) {
                    const Json& operation = shownProperty(description, "operation", version, resource);
                    const Json full{{"resource", resource}, {"operation", json::at(operation, "default")}};
                    // 1.x has a few defaults that are none of the node's operations, and cannot run.
                    const auto isDefault = [&](const Json& option) { return option["value"] == full["operation"]; };
                    if (LiveN8n::isSeries1() &&
                        std::ranges::none_of(json::elements(json::at(operation, "options")), isDefault))
                        return;
                    if (table.effectOf(type, version.get<double>(), stored).effect !=
                        table.effectOf(type, version.get<double>(), full).effect)
                        differing << type + ' ' + json::text(version) + ' ' + json::text(resource);
                };
                const Json& resources = shownProperty(description, "resource", version, {});
                check(Json::object(), json::at(resources, "default"));
                for (const Json& option : json::elements(json::at(resources, "options"))) {
                    // Only the editor's pointer to the HTTP Request node; it cannot run.
                    if (option["value"] != "__CUSTOM_API_CALL__")
                        check({{"resource", option["value"]}}, option["value"]);
                }
            }
        }
        QVERIFY2(differing.isEmpty(), qUtf8Printable(differing.join(", ")));
    }
};

QTEST_GUILESS_MAIN(TestLiveTables)
#include "tst_livetables.moc"
