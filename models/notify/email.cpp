#include "models/notify/sending.h"

#include <QDateTime>

namespace belay::notify {
namespace {

using Outcome = Delivery::Outcome;

/// As RFC 2047 words, each of whole characters and short enough for its line.
QString encodedSubject(const QString& subject)
{
    QStringList words;
    for (QByteArray rest = subject.toUtf8(); !rest.isEmpty();) {
        qsizetype length = std::min<qsizetype>(rest.size(), 39);
        while (length < rest.size() && (rest.at(length) & 0xC0) == 0x80)
            --length;
        words << "=?UTF-8?B?" + QString::fromLatin1(rest.left(length).toBase64()) + "?=";
        rest.remove(0, length);
    }
    return words.join("\r\n ");
}

std::string letter(const Message& message, const QString& from, const QStringList& to)
{
    QStringList lines{"Date: " + QDateTime::currentDateTime().toString(Qt::RFC2822Date),
                      "From: Belay <" + from + '>',
                      "To: " + to.join(",\r\n "),
                      "Subject: " + encodedSubject(headline(message) + " · " + statusLine(message)),
                      "Message-ID: <" + sha256Hex(message.id).left(32) + '@' + from.section('@', 1) + '>',
                      "Auto-Submitted: auto-generated",
                      QString("Importance: ") + (message.isUrgent ? "high" : "normal"),
                      "MIME-Version: 1.0",
                      "Content-Type: text/plain; charset=utf-8",
                      "Content-Transfer-Encoding: base64",
                      ""};
    const QByteArray body = wholeText(message, {}, 100'000).append('\n').replace('\n', "\r\n").toUtf8().toBase64();
    for (qsizetype start = 0; start < body.size(); start += 76)
        lines << QString::fromLatin1(body.mid(start, 76));
    return (lines.join("\r\n") + "\r\n").toStdString();
}

} // namespace

Delivery sendEmail(const Sending& sending)
{
    QStringList to = domain::mailboxesIn(sending.values["to"]) + sending.handles();
    to.removeDuplicates();
    n8n::Parcel parcel{.url = sending.values["server"],
                       .body = letter(sending.message, sending.values["from"], to),
                       .user = sending.values["user"].toUtf8(),
                       .password = sending.values["password"].toUtf8(),
                       .sender = sending.values["from"].toLatin1()};
    std::ranges::transform(to, std::back_inserter(parcel.recipients),
                           [](const QString& one) { return one.toLatin1(); });

    const n8n::Response response = sending.dispatch(parcel);
    if (response.fault == n8n::Response::Fault::None)
        return {Outcome::Delivered};
    if (response.status < 400)
        return sending.failure(response);
    return sending.failure(response.status < 500 ? Outcome::Later : Outcome::Refused, "The mail server answered",
                           QString::fromStdString(response.body));
}

} // namespace belay::notify
