#include "tests/support/http.h"

#include "tests/support/services.h"

#include <QEventLoop>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QNetworkAccessManager>
#include <QNetworkProxy>
#include <QNetworkReply>

namespace belay::testing {

QJsonValue Reply::json() const
{
    const auto document = QJsonDocument::fromJson(body);
    return document.isArray() ? QJsonValue(document.array()) : QJsonValue(document.object());
}

Reply send(const QByteArray& method, const QString& url, const QJsonValue& body, const Headers& headers)
{
    QNetworkRequest request{QUrl(url)};
    request.setTransferTimeout(patienceMs);
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    for (const auto& [name, value] : headers.asKeyValueRange())
        request.setRawHeader(name.toUtf8(), value.toUtf8());

    QNetworkAccessManager network;
    network.setProxy(QNetworkProxy::NoProxy);
    QNetworkReply* reply = network.sendCustomRequest(request, method, body.isNull() ? QByteArray() : toJson(body));
    QEventLoop loop;
    QObject::connect(reply, &QNetworkReply::finished, &loop, &QEventLoop::quit);
    loop.exec();
    return {reply->attribute(QNetworkRequest::HttpStatusCodeAttribute).toInt(), reply->readAll()};
}

QJsonValue expectOk(const Reply& reply, const QString& what)
{
    if (reply.ok())
        return reply.json();
    failTest(QString("%1 answered %2: %3").arg(what, QString::number(reply.status), QString::fromUtf8(reply.body)));
    return {};
}

QByteArray toJson(const QJsonValue& objectOrArray)
{
    const auto document =
        objectOrArray.isArray() ? QJsonDocument(objectOrArray.toArray()) : QJsonDocument(objectOrArray.toObject());
    return document.toJson(QJsonDocument::Compact);
}

} // namespace belay::testing
