#include "models/notify/sending.h"

#include "models/domain/language.h"

#include <QUrl>

namespace belay::notify {
namespace {

std::string formField(const char* name, const QString& value)
{
    return name + ('=' + QUrl::toPercentEncoding(value).toStdString());
}

Reading readTwilioAnswer(const QJsonObject& answer, const QString&)
{
    if (answer["code"].isDouble())
        return {false, answer["message"].toString() + QString(" (code %1)").arg(answer["code"].toInt())};
    const bool hasFailed = answer["status"] == "failed";
    return {.isAccepted = answer["sid"].isString() && !hasFailed,
            .complaint = hasFailed ? "the call failed" : "",
            .receipt = answer["sid"].toString()};
}

} // namespace

Delivery sendToTwilio(const Sending& sending)
{
    // The two lines stay far below TwiML's 4000 characters, however they are escaped.
    QString speech =
        headline(sending.message) + ". " + statusLine(sending.message) + ". " + domain::translated("This is Belay.");
    speech.replace(" ›", ",").replace(" ·", ",").replace('_', ' ');
    // XML allows neither.
    speech.remove(QChar(0xFFFE)).remove(QChar(0xFFFF));
    const QString voice =
        domain::currentLanguage() == domain::Language::Chinese ? R"(voice="Polly.Zhiyu")" : R"(language="en-US")";
    const QString twiml = "<Response><Say " + voice + R"( loop="3">)" + speech.toHtmlEscaped() + "</Say></Response>";
    const QString account = sending.values["account"];
    return sending.post({.url = sending.endpoint("/2010-04-01/Accounts/" + account + "/Calls.json"),
                         .body = formField("To", sending.handles().value(0, sending.values["to"])) +
                                 formField("&From", sending.values["from"]) + formField("&Twiml", twiml),
                         .contentType = "application/x-www-form-urlencoded",
                         .user = account.toLatin1(),
                         .password = sending.values["token"].toLatin1()},
                        readTwilioAnswer);
}

} // namespace belay::notify
