#include "tests/support/liven8n.h"

#include <QDeadlineTimer>
#include <QFile>
#include <QJsonArray>

#include <map>

namespace belay::testing {
namespace {

QByteArray contents(const QString& path)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failTest(QString("Cannot read %1: %2").arg(path, file.errorString()));
    return file.readAll();
}

/// n8n writes an id as a string in some answers and as a number in others.
QString idText(const QJsonValue& id)
{
    return id.toVariant().toString();
}

Execution decode(const QJsonValue& row)
{
    return {idText(row["id"]), row["status"].toString(), row["mode"].toString(), idText(row["retryOf"])};
}

bool hasEnded(const Execution& execution)
{
    return QStringList{"success", "error", "canceled", "crashed"}.contains(execution.status);
}

/// A webhook answers 404, and starts nothing, for a moment after it is published.
QString postToWebhook(const QString& url, const QJsonObject& body, const Headers& headers)
{
    Reply reply;
    waitUntil(
        [&] {
            reply = send("POST", url, body, headers);
            return reply.status != 404;
        },
        url);
    expectOk(reply, url);
    return reply.ok() ? QString::fromUtf8(reply.body) : QString();
}

} // namespace

LiveN8n::~LiveN8n()
{
    // Parents go before the sub-workflows they call.
    while (!m_published.isEmpty()) {
        const QString path = "/workflows/" + m_published.last();
        // n8n refuses the deletion until it has finished unpublishing, which it does in the background.
        if (setPublished(m_published.takeLast(), false).ok())
            waitUntil([&] { return api("DELETE", path).status != 409; }, "the deletion of " + path);
    }
}

bool LiveN8n::isSeries1()
{
    return qgetenv("BELAY_TEST_N8N_VERSION").startsWith("1.");
}

QString LiveN8n::url() const
{
    return qEnvironmentVariable("BELAY_TEST_N8N_URL");
}

QString LiveN8n::keyFile(Key which) const
{
    switch (which) {
    case Key::All:
        return qEnvironmentVariable("BELAY_TEST_N8N_KEY_FILE");
    case Key::ReadOnly:
        return qEnvironmentVariable("BELAY_TEST_N8N_READ_KEY_FILE");
    case Key::WorkflowsOnly:
        return qEnvironmentVariable("BELAY_TEST_N8N_WORKFLOWS_KEY_FILE");
    }
    Q_UNREACHABLE();
}

QByteArray LiveN8n::key(Key which) const
{
    return contents(keyFile(which));
}

Reply LiveN8n::api(const QByteArray& method, const QString& path, const QJsonValue& body, Key which) const
{
    return send(method, url() + "/api/v1" + path, body, {{"X-N8N-API-KEY", QString::fromUtf8(key(which))}});
}

QJsonValue LiveN8n::call(const QByteArray& method, const QString& path, const QJsonValue& body) const
{
    return expectOk(api(method, path, body), QString::fromUtf8(method) + " " + path);
}

Reply LiveN8n::editor(const QByteArray& method, const QString& path, const QJsonValue& body) const
{
    const Headers session{{"Cookie", QString::fromUtf8(contents(qEnvironmentVariable("BELAY_TEST_N8N_COOKIE_FILE")))}};
    return send(method, url() + "/rest" + path, body, session);
}

Workflow LiveN8n::publish(Workflow workflow)
{
    workflow.id = call("POST", "/workflows", workflow.definition())["id"].toString();
    if (workflow.id.isEmpty())
        return workflow;
    m_published.append(workflow.id);
    // n8n 1.x calls a sub-workflow as it is saved, and refuses to activate it.
    if (!isSeries1() || !workflow.isSubWorkflow)
        expectOk(setPublished(workflow.id, true), "Publishing " + workflow.name);
    // There, a run that waits is found only near one that is kept, and earlier tests have deleted all theirs.
    if (isSeries1() && m_published.size() == 1)
        run(publish({}));
    return workflow;
}

Reply LiveN8n::setPublished(const QString& id, bool isPublished) const
{
    const char* action = isPublished ? "/publish" : "/unpublish";
    if (isSeries1())
        action = isPublished ? "/activate" : "/deactivate";
    return api("POST", "/workflows/" + id + action, QJsonObject());
}

void LiveN8n::update(const Workflow& workflow, bool live) const
{
    call("PUT", "/workflows/" + workflow.id + (live ? "" : "?publishIfActive=false"), workflow.definition());
}

QString LiveN8n::createModelCredential(const QString& baseUrl) const
{
    const QJsonObject credential{{"name", "Stand-in model"},
                                 {"type", "openAiApi"},
                                 {"data", QJsonObject{{"apiKey", uniqueName()}, {"url", baseUrl}, {"header", false}}}};
    return call("POST", "/credentials", credential)["id"].toString();
}

QString LiveN8n::fire(const Workflow& workflow, const QJsonObject& body, const Headers& headers) const
{
    return start(workflow, "/webhook/", body, headers);
}

QString LiveN8n::start(const Workflow& workflow, const QString& path, const QJsonObject& body,
                       const Headers& headers) const
{
    const QString address = url() + path + workflow.webhookPath;
    if (!isSeries1()) {
        // n8n publishes in the background, and runs the former version until then. Only its editor's API tells.
        const QString status = "/workflows/" + workflow.id + "/publication-status";
        waitUntil([&] { return expectOk(editor("GET", status), status)["data"]["status"] != "in_progress"; },
                  "the publication of " + workflow.name);
        return postToWebhook(address, body, headers);
    }

    // n8n 1.x answers before it has given the run an id.
    const qint64 before = newestRun(workflow);
    postToWebhook(address, body, headers);
    const bool mayGoUnsaved = toJson(call("GET", "/workflows/" + workflow.id)["settings"]).contains("\"none\"");
    const QDeadlineTimer unsavedBy(3000);
    qint64 newest = 0;
    waitUntil([&] { return (newest = newestRun(workflow)) > before || (mayGoUnsaved && unsavedBy.hasExpired()); },
              "a run of " + workflow.name);
    return newest > before ? QString::number(newest) : QString();
}

qint64 LiveN8n::newestRun(const Workflow& workflow) const
{
    // The editor's list has the runs that wait, too.
    const QByteArray filter = toJson(QJsonObject{{"workflowId", workflow.id}}).toPercentEncoding();
    const QJsonValue list = expectOk(editor("GET", "/executions?filter=" + filter), "The editor's list");
    qint64 newest = 0;
    for (const QJsonArray rows = list["data"]["results"].toArray(); const QJsonValue row : rows) {
        if (row["mode"] == "webhook" || row["mode"] == "manual")
            newest = std::max(newest, idText(row["id"]).toLongLong());
    }
    return newest;
}

Execution LiveN8n::run(const Workflow& workflow, const QJsonObject& body, const Headers& headers) const
{
    return waitForEnd(fire(workflow, body, headers));
}

QString LiveN8n::fireManually(const Workflow& workflow, const QJsonObject& body) const
{
    QJsonObject request{{"triggerToStartFrom", QJsonObject{{"name", "Trigger"}}}};
    if (isSeries1())
        request["workflowData"] = call("GET", "/workflows/" + workflow.id);
    expectOk(editor("POST", "/workflows/" + workflow.id + "/run", request), "The editor's API");
    return start(workflow, "/webhook-test/", body, {});
}

Execution LiveN8n::execution(const QString& id) const
{
    return decode(call("GET", "/executions/" + id));
}

Reply LiveN8n::executionWithData(const QString& id) const
{
    const Reply reply = api("GET", "/executions/" + id + "?includeData=true");
    expectOk(reply, "Execution " + id);
    return reply;
}

QList<Execution> LiveN8n::executions(const Workflow& workflow) const
{
    // The plain list leaves out running executions. It is read last, so that a run that ends meanwhile is not lost.
    std::map<qint64, Execution> byId;
    for (const char* filter : {"&status=running", ""}) {
        const QString path = "/executions?limit=250&workflowId=" + workflow.id + filter;
        QString cursor;
        do {
            const QJsonValue page = call("GET", cursor.isEmpty() ? path : path + "&cursor=" + cursor);
            const QJsonArray rows = page["data"].toArray();
            for (const QJsonValue row : rows)
                byId[idText(row["id"]).toLongLong()] = decode(row);
            cursor = QString::fromLatin1(page["nextCursor"].toString().toLatin1().toPercentEncoding());
        } while (!cursor.isEmpty());
    }

    QList<Execution> all;
    for (const auto& [id, found] : byId)
        all.append(found);
    return all;
}

Execution LiveN8n::waitForEnd(const QString& id) const
{
    Execution latest;
    waitUntil([&] { return hasEnded(latest = execution(id)); }, "the end of execution " + id);
    return latest;
}

bool LiveN8n::waitForStatus(const QString& id, const QString& status) const
{
    return waitUntil([&] { return execution(id).status == status; }, "execution " + id + " to be " + status);
}

QList<Execution> LiveN8n::waitForEnded(const Workflow& workflow, int atLeast) const
{
    QList<Execution> ended;
    waitUntil(
        [&] {
            ended = executions(workflow);
            ended.removeIf(std::not_fn(hasEnded));
            return ended.size() >= atLeast;
        },
        QString("%1 run(s) of %2 to end").arg(atLeast).arg(workflow.name));
    return ended;
}

Execution LiveN8n::retry(const QString& id, bool loadWorkflow) const
{
    return decode(call("POST", "/executions/" + id + "/retry", QJsonObject{{"loadWorkflow", loadWorkflow}}));
}

void LiveN8n::resume(const QString& id, const QJsonObject& body) const
{
    const QString token = executionWithData(id).json()["data"]["resumeToken"].toString();
    expectOk(send("POST", url() + "/webhook-waiting/" + id + "?signature=" + token, body), "Resuming " + id);
}

void LiveN8n::stop(const QString& id) const
{
    expectOk(tryToStop(id), "Stopping " + id);
}

Reply LiveN8n::tryToStop(const QString& id) const
{
    const QString path = "/executions/" + id + "/stop";
    return isSeries1() ? editor("POST", path, QJsonObject()) : api("POST", path);
}

void LiveN8n::remove(const QString& id) const
{
    call("DELETE", "/executions/" + id);
}

} // namespace belay::testing
