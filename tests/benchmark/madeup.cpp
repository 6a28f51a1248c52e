#include "tests/benchmark/madeup.h"

#include "models/engine/rulecommands.h"
#include "models/engine/sync/intake.h"
#include "models/n8n/reader.h"

#include <QDateTime>

#include <nlohmann/json.hpp>

namespace belay::testing {
namespace {

Json timeOf(qint64 at)
{
    return json::from(QDateTime::fromMSecsSinceEpoch(at, Qt::UTC).toString(Qt::ISODateWithMs));
}

Json itemsOf(const BulkRun& run)
{
    Json items = Json::array();
    for (int i = 0; i < run.items; ++i) {
        const std::string number = std::to_string(run.id + i);
        const Json line = {{"sku", "SKU-" + std::to_string((run.id + i) % 997)}, {"quantity", 1 + i % 5}};
        items.push_back({{"json",
                          {{"order", "ORD-" + number},
                           {"customer", json::from(run.customer)},
                           {"email", "buyer" + number + "@example.com"},
                           {"amount", static_cast<double>((run.id + i) % 9000) / 4},
                           {"currency", "EUR"},
                           {"note", "Deliver to the loading dock on a weekday morning, and ring twice."},
                           {"lines", Json::array({line})}}}});
    }
    return items;
}

Json nodeRun(const BulkRun& run, const char* previous, const char* field, Json value)
{
    return Json::array({{{"startTime", run.at},
                         {"executionTime", 20},
                         {"source", previous ? Json::array({{{"previousNode", previous}}}) : Json::array()},
                         {"executionStatus", std::string_view(field) == "error" ? "error" : "success"},
                         {field, std::move(value)}}});
}

Json output(Json items)
{
    return {{"main", Json::array({std::move(items)})}};
}

Json node(const std::string& name, const std::string& type, double version, Json parameters)
{
    return {{"name", name},
            {"type", "n8n-nodes-base." + type},
            {"typeVersion", version},
            {"parameters", std::move(parameters)}};
}

Json leadsTo(const std::string& name)
{
    return output(Json::array({{{"node", name}, {"type", "main"}, {"index", 0}}}));
}

} // namespace

QString workflowIdOf(const QString& name)
{
    return QString::fromLatin1(name.toUtf8().toPercentEncoding()).remove('%').right(32);
}

Json bodyOf(const BulkRun& run)
{
    Json body = {{"id", std::to_string(run.id)},
                 {"status", run.answer.isEmpty() ? "success" : "error"},
                 {"finished", run.answer.isEmpty()},
                 {"mode", json::from(run.mode)},
                 {"retryOf", run.retryOf == 0 ? Json() : Json(std::to_string(run.retryOf))},
                 {"workflowId", json::from(workflowIdOf(run.workflow))},
                 {"startedAt", timeOf(run.at - 60)},
                 {"stoppedAt", timeOf(run.at)}};
    if (run.answer.isEmpty())
        return body;

    const std::string name = run.node.toStdString();
    const Json request = node(name, "httpRequest", 4.2, {{"method", "POST"}, {"url", "https://api.example.com/v1"}});
    const Json error = {{"name", "NodeApiError"},
                        {"message", json::from(run.answer)},
                        {"description", json::from(run.answer)},
                        {"httpCode", std::to_string(run.status)},
                        {"node", request}};
    const Json call = {{"json", {{"headers", {{"content-type", "application/json"}}}, {"body", {{"batch", run.id}}}}}};
    Json& result = body["data"]["resultData"];
    result = {{"error", error}, {"lastNodeExecuted", name}};
    result["runData"]["Webhook"] = nodeRun(run, nullptr, "data", output(Json::array({call})));
    result["runData"]["Load orders"] = nodeRun(run, "Webhook", "data", output(itemsOf(run)));
    result["runData"][name] = nodeRun(run, "Load orders", "error", error);
    // n8n keeps the failed node's input a second time, to resume from.
    body["data"]["executionData"]["nodeExecutionStack"] =
        Json::array({{{"node", request}, {"data", output(itemsOf(run))}}});
    body["workflowData"] = {{"name", json::from(run.workflow)},
                            {"nodes", Json::array({node("Webhook", "webhook", 2, Json::object()),
                                                   node("Load orders", "set", 3.4, Json::object()), request})},
                            {"connections", {{"Webhook", leadsTo("Load orders")}, {"Load orders", leadsTo(name)}}}};
    return body;
}

std::vector<engine::Arrival> arrivalsOf(const std::vector<BulkRun>& runs, const domain::Rules& rules)
{
    std::vector<engine::Arrival> arrivals;
    arrivals.reserve(runs.size());
    for (const BulkRun& run : runs)
        arrivals.push_back(engine::arrivalOf(n8n::readExecution(std::make_shared<const Json>(bodyOf(run))), rules));
    return arrivals;
}

void admitArrivals(store::Db& db, const QString& instance, std::vector<engine::Arrival> arrivals)
{
    const qint64 key = store::saveInstance(db, {.name = instance, .url = "https://n8n.example.com"});
    engine::admit(db, key, std::move(arrivals));
    store::saveSyncStatus(db, key, {.syncedAt = db.now(), .completeAt = db.now()});
}

Result<> admit(store::Store& store, const QString& instance, const std::vector<BulkRun>& runs)
{
    return store.read(engine::currentRules).and_then([&](const domain::Rules& rules) {
        std::vector<engine::Arrival> arrivals = arrivalsOf(runs, rules);
        return store.writeLightly([&](store::Db& db) { admitArrivals(db, instance, std::move(arrivals)); });
    });
}

} // namespace belay::testing
