#pragma once

#include <QJsonArray>
#include <QJsonObject>

namespace belay::testing {

/// An execution in n8n's shape: Webhook, then Book (a POST that succeeded), then Step, which failed.
struct MadeUpRun {
    qint64 id = 0;
    QString status = "error";
    QString workflowId = "wf1";
    QString mode = "webhook";
    qint64 retryOf = 0;
    qint64 retrySuccessId = 0;

    QString stepName = "Step";
    QString stepType = "n8n-nodes-base.httpRequest";
    QJsonObject stepParameters = {{"url", "https://api.example.com/v1/things"}};
    /// Further keys of the node, such as retryOnFail.
    QJsonObject stepSettings;
    QString httpCode = "503";
    QJsonArray items = {QJsonObject{{"order", "A-1001"}}};
    bool booksFirst = true;

    qint64 parentId = 0;
    /// Makes Step call the workflow "child", whose execution with this id failed.
    qint64 childId = 0;
    bool isStoppedByHand = false;
    bool endsBeforeItStarts = false;
    /// It ends as it is added to n8n, which sets `endedAt`. Any other run lies months back.
    bool isFresh = false;
    qint64 endedAt = 0;
    /// What the service said.
    QString description;

    QJsonObject row() const;
    QJsonObject body() const;
    QJsonObject workflow() const;
};

QJsonObject postTo(const QString& url);

} // namespace belay::testing
