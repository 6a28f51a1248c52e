#include "models/notify/sending.h"

#include <QDateTime>

namespace belay::notify {
namespace {

constexpr qsizetype longestValue = 2000;
constexpr size_t maxListed = 200;

QJsonValue textOrNull(const QString& text)
{
    return text.isEmpty() ? QJsonValue() : cutTo(text, longestValue);
}

QJsonObject bodyOf(const Message& message, const QStringList& handles)
{
    QJsonArray lines;
    for (const domain::Redacted& line : std::span(message.lines).first(std::min(message.lines.size(), maxListed)))
        lines << cutTo(line.text(), longestValue);
    const Links links = linksOf(message);
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(message.at, Qt::UTC);
    return {{"version", 1},
            {"id", message.id},
            {"incident", message.incident.isEmpty() ? message.id : message.incident},
            {"kind", domain::nameOf(message.kind)},
            {"drill", message.isDrill},
            {"urgent", message.isUrgent},
            {"tier", message.tier ? nameOf(*message.tier) : QJsonValue()},
            {"text", wholeText(message, {}, 16'000)},
            {"workflow", textOrNull(message.workflow.text())},
            {"node", textOrNull(message.node.text())},
            {"title", textOrNull(message.title.text())},
            {"class", textOrNull(message.errorClass)},
            {"advice", textOrNull(message.advice.text())},
            {"error", textOrNull(message.error.text())},
            {"input", textOrNull(message.input.text())},
            {"execution", textOrNull(message.execution)},
            {"at", message.at == 0 ? QJsonValue() : time.toString(Qt::ISODateWithMs)},
            {"cost", textOrNull(message.cost)},
            {"owner", textOrNull(message.owner)},
            {"count", std::max<qint64>(message.count, 1)},
            {"lines", lines},
            {"n8n_url", textOrNull(links.n8n)},
            {"belay_url", textOrNull(links.belay)},
            {"mentions", QJsonArray::fromStringList(handles)}};
}

/// An unknown receiver's words are not quoted: they may be anything.
Reading readWebhookAnswer(const QJsonObject& answer, const QString&)
{
    for (const char* key : {"ok", "success"}) {
        if (!answer[key].toBool(true))
            return {false, key + QString(" is false")};
    }
    const qint64 code = answer["errcode"].toInteger();
    return {code == 0, code == 0 ? QString() : QString("errcode is %1").arg(code)};
}

} // namespace

Delivery sendToWebhook(const Sending& sending)
{
    n8n::Parcel parcel{.url = sending.values["url"], .body = compact(bodyOf(sending.message, sending.handles()))};
    if (const QString secret = sending.values["secret"]; !secret.isEmpty()) {
        const QByteArray time = QByteArray::number(QDateTime::currentSecsSinceEpoch());
        const QByteArray signature = hmacSha256(secret, time + '.' + QByteArray::fromStdString(parcel.body));
        parcel.headers = {{"X-Belay-Timestamp", time}, {"X-Belay-Signature", "sha256=" + signature.toHex()}};
    }
    return sending.post(parcel, readWebhookAnswer);
}

} // namespace belay::notify
