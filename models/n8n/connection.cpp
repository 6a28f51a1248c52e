#include "models/n8n/connection.h"

#include <QRegularExpression>

#include <algorithm>

namespace belay::n8n {
namespace {

bool hasControlCharacter(const QByteArray& value)
{
    return std::ranges::any_of(value, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7f; });
}

/// What is wrong with it; empty if nothing is.
QString faultOf(const Header& header)
{
    static const QRegularExpression token(R"(\A[-!#$%&'*+.^_`|~0-9A-Za-z]+\z)");
    static const QByteArrayList reserved = {"x-n8n-api-key",  "accept",       "accept-encoding",   "connection",
                                            "content-length", "content-type", "transfer-encoding", "expect"};
    if (!token.match(QString::fromLatin1(header.name)).hasMatch() || header.value.isEmpty())
        return "is not of the form Name: value";
    if (hasControlCharacter(header.value))
        return "holds a line break or another control character";
    if (reserved.contains(header.name.toLower()))
        return QString("sets %1, which Belay sets itself").arg(QString::fromLatin1(header.name));
    return {};
}

} // namespace

Result<QList<Header>> parseHeaders(const QByteArray& lines)
{
    QList<Header> headers;
    int number = 0;
    for (const QByteArray& line : lines.split('\n')) {
        ++number;
        if (line.trimmed().isEmpty())
            continue;
        const qsizetype colon = line.indexOf(':');
        const Header header = colon < 0 ? Header{} : Header{line.left(colon).trimmed(), line.mid(colon + 1).trimmed()};
        if (const QString fault = faultOf(header); !fault.isEmpty())
            return fail(Error::Code::BadInput, QString("Line %1 of the extra headers %2.").arg(number).arg(fault));
        headers << header;
    }
    return headers;
}

Result<> checkHeaders(const Connection& connection)
{
    if (connection.apiKey.isEmpty())
        return fail(Error::Code::BadInput, "The API key is empty. Create one in n8n under Settings > n8n API.");
    if (hasControlCharacter(connection.apiKey))
        return fail(Error::Code::BadInput, "The API key holds a line break or another control character.");
    for (const Header& header : connection.headers) {
        if (const QString fault = faultOf(header); !fault.isEmpty())
            return fail(Error::Code::BadInput, QString("An extra header %1.").arg(fault));
    }
    return {};
}

bool isLoopback(const QString& host)
{
    static const QRegularExpression loopback(R"(\A((.+\.)?localhost|127(\.\d{1,3}){3}|::1)\z)",
                                             QRegularExpression::CaseInsensitiveOption);
    return loopback.match(host).hasMatch();
}

} // namespace belay::n8n
