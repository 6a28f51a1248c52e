#include "tests/support/standin.h"

#include "tests/support/services.h"

#include <QJsonArray>
#include <QUrl>

namespace belay::testing {
namespace {

QJsonObject encode(const Answer& answer)
{
    QJsonObject headers;
    for (const auto& [name, value] : answer.headers.asKeyValueRange())
        headers[name] = value;
    return {{"status", answer.status},
            {"body", answer.body},
            {"headers", headers},
            {"delayMs", answer.delayMs},
            {"hold", answer.hold},
            {"drop", answer.drop},
            {"completion", answer.completion.isEmpty() ? QJsonValue() : answer.completion}};
}

} // namespace

StandIn::StandIn() : m_origin(qEnvironmentVariable("BELAY_TEST_STANDIN_URL")), m_prefix("/" + uniqueName()) {}

QString StandIn::url(const QString& path) const
{
    return m_origin + m_prefix + path;
}

void StandIn::script(const QString& path, const QList<Answer>& answers) const
{
    QJsonArray encoded;
    for (const Answer& answer : answers)
        encoded.append(encode(answer));
    control("POST", "script", path, encoded);
}

void StandIn::release(const QString& path) const
{
    control("POST", "release", path);
}

QList<Received> StandIn::requests(const QString& pathPrefix) const
{
    QList<Received> received;
    const QJsonArray ledger = control("GET", "requests", pathPrefix).toArray();
    for (const QJsonValue entry : ledger) {
        Headers headers;
        const QJsonObject sent = entry["headers"].toObject();
        for (const QString& name : sent.keys())
            headers[name] = sent[name].toString();
        received.append({.method = entry["method"].toString(),
                         .path = entry["path"].toString().mid(m_prefix.size()),
                         .query = entry["query"].toString(),
                         .headers = headers,
                         .body = entry["body"].toString().toUtf8()});
    }
    return received;
}

int StandIn::count(const QString& pathPrefix) const
{
    return static_cast<int>(requests(pathPrefix).size());
}

bool StandIn::waitForRequests(const QString& pathPrefix, int atLeast) const
{
    return waitUntil([&] { return count(pathPrefix) >= atLeast; },
                     QString("%1 request(s) to %2").arg(atLeast).arg(pathPrefix));
}

QJsonValue StandIn::control(const QByteArray& method, const QString& action, const QString& path,
                            const QJsonValue& body) const
{
    const QString query = "?path=" + QString::fromLatin1(QUrl::toPercentEncoding(m_prefix + path));
    return expectOk(send(method, m_origin + "/_standin/" + action + query, body), "The stand-in");
}

} // namespace belay::testing
