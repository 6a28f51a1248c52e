#include "models/notify/sending.h"

#include "models/domain/language.h"

namespace belay::notify {
namespace {

const char* severityOf(const Message& message)
{
    if (message.isUrgent || message.tier == domain::Tier::L1 || message.kind == Kind::Down)
        return "critical";
    return message.tier == domain::Tier::L3 || message.tier == domain::Tier::L4 ? "warning" : "error";
}

Reading readPagerDutyAnswer(const QJsonObject& answer, const QString&)
{
    return {answer["status"] == "success",
            (answer["message"].toString() + ' ' + answer["errors"][0].toString()).trimmed()};
}

} // namespace

Delivery sendToPagerduty(const Sending& sending)
{
    const Message& message = sending.message;
    const bool resolves = message.kind == Kind::Recovered;
    QJsonObject body{{"routing_key", sending.values["key"]},
                     {"event_action", resolves ? "resolve" : "trigger"},
                     {"dedup_key", sha256Hex(message.incident.isEmpty() ? message.id : message.incident)}};
    if (!resolves) {
        body["payload"] = QJsonObject{{"summary", headline(message) + " · " + statusLine(message)},
                                      {"source", "Belay"},
                                      {"severity", severityOf(message)},
                                      {"custom_details", QJsonObject{{"details", wholeText(message, {}, 16'000)}}}};
        if (const QString link = linksOf(message).n8n; !link.isEmpty())
            body["links"] = QJsonArray{QJsonObject{{"href", link}, {"text", domain::translated("Open in n8n")}}};
    }
    return sending.post(sending.endpoint("/v2/enqueue"), body, readPagerDutyAnswer);
}

} // namespace belay::notify
