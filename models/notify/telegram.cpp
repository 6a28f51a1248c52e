#include "models/notify/sending.h"

#include <QRegularExpression>

namespace belay::notify {
namespace {

Reading readTelegramAnswer(const QJsonObject& answer, const QString&)
{
    Reading reading{answer["ok"].toBool(), answer["description"].toString()};
    const QJsonObject parameters = answer["parameters"].toObject();
    if (parameters.contains("retry_after"))
        reading.retryAfter = std::chrono::seconds(parameters["retry_after"].toInteger());
    if (parameters.contains("migrate_to_chat_id"))
        reading.complaint += QString(" (its id is now %1)").arg(parameters["migrate_to_chat_id"].toInteger());
    return reading;
}

} // namespace

Delivery sendToTelegram(const Sending& sending)
{
    static const QRegularExpression botCommand(R"((?<![\w/])/(?=\w))");
    QString tail = linksOf(sending.message).lines().toHtmlEscaped();
    for (const QString& handle : sending.handles()) {
        tail += handle.front().isDigit() ? QString("\n<a href=\"tg://user?id=%1\">User %1</a>").arg(handle)
                                         : "\n@" + handle;
    }
    // The limit counts what is left when the markup has been read.
    QString text = fittedText(sending.message, [&](const QString& all) { return all.size() + tail.size() <= 4096; });
    QJsonObject body{{"chat_id", sending.values["chat"]},
                     {"text", text.replace(botCommand, "\u2215").toHtmlEscaped() + tail},
                     {"parse_mode", "HTML"},
                     {"link_preview_options", QJsonObject{{"is_disabled", true}}}};
    if (const QString thread = sending.values["thread"]; !thread.isEmpty())
        body["message_thread_id"] = thread.toLongLong();
    return sending.post(sending.endpoint("/bot" + sending.values["token"] + "/sendMessage"), body, readTelegramAnswer);
}

} // namespace belay::notify
