#pragma once

#include <QByteArray>
#include <QJsonValue>
#include <QMap>
#include <QString>

namespace belay::testing {

using Headers = QMap<QString, QString>;

struct Reply {
    /// Zero when no answer came.
    int status = 0;
    QByteArray body;

    bool ok() const { return status / 100 == 2; }
    QJsonValue json() const;
};

/// Sends an object or an array as JSON, and runs the event loop until the answer is there. Never fails the test.
Reply send(const QByteArray& method, const QString& url, const QJsonValue& body = {}, const Headers& headers = {});

/// The JSON of a successful reply. Any other reply fails the test.
QJsonValue expectOk(const Reply& reply, const QString& what);

QByteArray toJson(const QJsonValue& objectOrArray);

} // namespace belay::testing
