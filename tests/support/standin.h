#pragma once

#include "tests/support/http.h"

#include <QJsonObject>
#include <QList>

namespace belay::testing {

struct Answer {
    int status = 200;
    /// A string is sent as it is, anything else as JSON.
    QJsonValue body;
    Headers headers;
    int delayMs = 0;
    /// Waits for StandIn::release().
    bool hold = false;
    /// Resets the connection in place of an answer, once the request has been read.
    bool drop = false;
    /// Answers as an OpenAI chat model. Keys: content, toolArguments, promptTokens, completionTokens.
    QJsonObject completion;
};

struct Received {
    QString method;
    QString path;
    QString query;
    /// Names are in lower case.
    Headers headers;
    QByteArray body;
};

/// A private corner of the stand-in for outside services: paths such as "/pay" are relative to this object.
/// A path with no script answers 200, and one that ends in "/chat/completions" answers as a model.
class StandIn {
public:
    StandIn();

    QString url(const QString& path = {}) const;

    /// The path gives these answers in turn, and then repeats the last. Replaces its earlier script.
    void script(const QString& path, const QList<Answer>& answers) const;
    /// Lets held requests go. Later ones pass too, until the path is scripted again.
    void release(const QString& path) const;

    /// In order of arrival, whether answered yet or not.
    QList<Received> requests(const QString& pathPrefix = {}) const;
    int count(const QString& pathPrefix = {}) const;
    bool waitForRequests(const QString& pathPrefix, int atLeast = 1) const;

private:
    QJsonValue control(const QByteArray& method, const QString& action, const QString& path,
                       const QJsonValue& body = {}) const;

    QString m_origin;
    QString m_prefix;
};

} // namespace belay::testing
