#include "tests/support/madeuprun.h"

#include <QDateTime>

namespace belay::testing {
namespace {

QJsonValue idOrNull(qint64 id)
{
    return id == 0 ? QJsonValue() : QString::number(id);
}

QJsonObject through(const QJsonArray& list)
{
    QJsonArray outputs;
    outputs.append(list);
    return {{"main", outputs}};
}

QJsonObject wrapped(const QJsonArray& values)
{
    QJsonArray items;
    for (const auto& value : values)
        items.append(QJsonObject{{"json", value}});
    return through(items);
}

QJsonObject linkTo(const QString& node)
{
    return through({QJsonObject{{"node", node}, {"type", "main"}, {"index", 0}}});
}

QJsonArray from(const QString& node)
{
    return {QJsonObject{{"previousNode", node}}};
}

} // namespace

QJsonObject postTo(const QString& url)
{
    return {{"method", "POST"}, {"url", url}};
}

QJsonObject MadeUpRun::row() const
{
    const QDateTime start =
        QDateTime::fromMSecsSinceEpoch(isFresh ? endedAt - 2000 : 1'790'000'000'000 + id * 10'000, Qt::UTC);
    const bool hasEnd = status != "running" && status != "new";
    return {
        {"id", QString::number(id)},
        {"status", status},
        {"finished", status == "success"},
        {"mode", retryOf != 0    ? "retry"
                 : parentId != 0 ? "integrated"
                                 : mode},
        {"workflowId", workflowId},
        {"retryOf", idOrNull(retryOf)},
        {"retrySuccessId", idOrNull(retrySuccessId)},
        {"startedAt", start.toString(Qt::ISODateWithMs)},
        {"stoppedAt", hasEnd ? start.addSecs(endsBeforeItStarts ? -5 : 2).toString(Qt::ISODateWithMs) : QJsonValue()}};
}

QJsonObject MadeUpRun::workflow() const
{
    QJsonObject step = stepSettings;
    step["name"] = stepName;
    step["type"] = childId != 0 ? "n8n-nodes-base.executeWorkflow" : stepType;
    step["typeVersion"] = childId != 0 ? 1.2 : 4.2;
    step["parameters"] = childId != 0 ? QJsonObject{{"workflowId", QJsonObject{{"value", "child"}}}} : stepParameters;
    const QJsonObject book{{"name", "Book"},
                           {"type", booksFirst ? "n8n-nodes-base.httpRequest" : "n8n-nodes-base.noOp"},
                           {"typeVersion", 4.2},
                           {"parameters", postTo("https://ledger.example.com/entries")}};
    return {{"id", workflowId},
            {"name", "Workflow " + workflowId},
            {"versionId", "v1"},
            {"nodes", QJsonArray{QJsonObject{{"name", "Webhook"}, {"type", "n8n-nodes-base.webhook"}}, book, step}},
            {"active", true},
            {"connections", QJsonObject{{"Webhook", linkTo("Book")}, {"Book", linkTo(stepName)}}}};
}

QJsonObject MadeUpRun::body() const
{
    QJsonObject runs{{"Webhook", QJsonArray{QJsonObject{{"data", wrapped(items)}}}},
                     {"Book", QJsonArray{QJsonObject{{"source", from("Webhook")}, {"data", wrapped(items)}}}}};
    QJsonObject result{{"lastNodeExecuted", "Book"}};
    QJsonArray stack;
    if (status == "error") {
        QJsonObject error{{"name", "NodeApiError"}, {"message", "The request failed"}, {"httpCode", httpCode}};
        if (!description.isEmpty())
            error["description"] = description;
        if (childId != 0)
            error["executionId"] = QString::number(childId);
        runs[stepName] =
            QJsonArray{QJsonObject{{"source", from("Book")}, {"executionStatus", "error"}, {"error", error}}};
        result = {{"lastNodeExecuted", stepName}, {"error", error}};
        stack.append(QJsonObject{{"node", QJsonObject{{"name", stepName}}}, {"data", wrapped(items)}});
    } else if (isStoppedByHand) {
        result["error"] = QJsonObject{{"name", "ManualExecutionCancelledError"}};
    }
    result["runData"] = runs;

    QJsonObject data{{"resultData", result}, {"executionData", QJsonObject{{"nodeExecutionStack", stack}}}};
    if (parentId != 0)
        data["parentExecution"] = QJsonObject{{"executionId", QString::number(parentId)}};
    QJsonObject whole = row();
    whole["data"] = data;
    whole["workflowData"] = workflow();
    return whole;
}

} // namespace belay::testing
