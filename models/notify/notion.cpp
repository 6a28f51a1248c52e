#include "models/notify/sending.h"

#include "models/domain/language.h"

namespace belay::notify {
namespace {

QJsonObject richText(const QString& content, const QString& link = {})
{
    QJsonObject text{{"content", content}};
    if (!link.isEmpty())
        text["link"] = QJsonObject{{"url", link}};
    return {{"type", "text"}, {"text", text}};
}

QJsonObject paragraph(const QJsonArray& texts)
{
    return {{"object", "block"}, {"type", "paragraph"}, {"paragraph", QJsonObject{{"rich_text", texts}}}};
}

QJsonArray contentOf(const Sending& sending)
{
    // A request takes 100 blocks of 2000 characters, and 500 KB in all.
    const auto fits = [](const QString& text) { return text.count('\n') <= 95 && text.toUtf8().size() <= 200'000; };
    QJsonArray blocks;
    for (const QString& line : fittedText(sending.message, fits, 1900).split('\n').mid(1))
        blocks << paragraph({richText(line)});
    const Links links = linksOf(sending.message);
    if (!links.n8n.isEmpty())
        blocks << paragraph({richText(domain::translated("Open in n8n"), links.n8n)});
    if (!links.belay.isEmpty())
        blocks << paragraph({richText("Belay: " + links.belay)});
    QJsonArray people;
    for (const QString& handle : sending.handles()) {
        const QJsonObject mention{{"type", "user"}, {"user", QJsonObject{{"id", handle}}}};
        people << QJsonObject{{"type", "mention"}, {"mention", mention}} << richText(" ");
    }
    if (!people.isEmpty())
        blocks << paragraph(people);
    return blocks;
}

Reading readNotionAnswer(const QJsonObject& answer, const QString&)
{
    return {.isAccepted = answer["object"] == "page",
            .complaint = answer["message"].toString(),
            .receipt = answer["url"].toString()};
}

} // namespace

Delivery sendToNotion(const Sending& sending)
{
    const Message& message = sending.message;
    const QString title = (message.isUrgent ? domain::translated("[Urgent]") + ' ' : QString()) + headline(message);
    // Whatever the title column is called, its id is "title".
    QJsonObject properties{{"title", QJsonObject{{"title", QJsonArray{richText(title)}}}}};
    if (const QString column = sending.values["urgent-property"]; !column.isEmpty())
        properties[column] = QJsonObject{{"checkbox", message.isUrgent}};
    const QJsonObject body{{"parent", QJsonObject{{"data_source_id", sending.values["data-source"]}}},
                           {"properties", properties},
                           {"children", contentOf(sending)}};
    return sending.post({.url = sending.endpoint("/v1/pages"),
                         .body = compact(body),
                         .headers = {{"Authorization", "Bearer " + sending.values["token"].toLatin1()},
                                     {"Notion-Version", "2025-09-03"}}},
                        readNotionAnswer);
}

} // namespace belay::notify
