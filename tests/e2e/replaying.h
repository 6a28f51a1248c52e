#pragma once

#include "tests/e2e/cli.h"
#include "tests/e2e/relay.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"

#include <QDirIterator>
#include <QFileInfo>

#include <mutex>

namespace belay::testing {

/// belay-cli, a real n8n behind a relay that a test can step into, and an outside service.
class Replaying {
public:
    using Hook = std::function<std::optional<Reply>(const Request&)>;

    explicit Replaying(const QString& backend = "sqlite") : database(backend) {}

    ~Replaying()
    {
        for (const QJsonValue& copy : copies())
            n8n.api("DELETE", "/workflows/" + copy["id"].toString());
    }
    Q_DISABLE_COPY_MOVE(Replaying)

    /// Runs on the relay's thread, in place of `pass`.
    void intercept(Hook hook)
    {
        const std::scoped_lock lock(m_mutex);
        m_hook = std::move(hook);
    }

    Reply pass(const Request& request) const { return relay(m_origin, request); }

    /// Hides that n8n can save a draft. Any save then counts as a fault.
    void playOldN8n()
    {
        intercept([this](const Request& request) -> std::optional<Reply> {
            saves += request.method == "PUT" ? 1 : 0;
            return passAsOldN8n(request);
        });
    }

    Reply passAsOldN8n(const Request& request) const
    {
        const bool tellsOfDrafts = !LiveN8n::isSeries1() && request.url.path().endsWith("openapi.yml");
        return tellsOfDrafts ? Reply{200, "openapi: 3.0.0"} : pass(request);
    }

    /// Publishes it, runs it once and syncs. Returns the case's name.
    QString fail(const Workflow& definition, const QJsonObject& body = {})
    {
        workflow = n8n.publish(definition);
        execution = n8n.run(workflow, body).id;
        cli.cases(workflow);
        return "prod/" + execution;
    }

    QJsonObject saved() const { return n8n.api("GET", "/workflows/" + workflow.id).json().toObject(); }

    /// All of the workflow that a replay must leave as it is.
    QByteArray content() const
    {
        const QJsonObject whole = saved();
        return toJson(QJsonArray{whole["name"], whole["nodes"], whole["connections"], whole["settings"],
                                 whole["activeVersionId"]});
    }

    QJsonObject lastBody(const QString& path) const
    {
        return QJsonDocument::fromJson(service.requests(path).value(service.count(path) - 1).body).object();
    }

    /// The temporary copies that call this test's service.
    QList<QJsonValue> copies() const
    {
        QList<QJsonValue> found;
        for (const auto& each : n8n.api("GET", "/workflows?limit=250&name=Belay%20replay").json()["data"].toArray()) {
            if (toJson(each).contains(service.url().toUtf8()))
                found << each;
        }
        return found;
    }

    QByteArray databaseFiles() const
    {
        QByteArray bytes;
        for (QDirIterator files(QFileInfo(database.location()).path(), QDir::Files); files.hasNext();) {
            QFile file(files.next());
            bytes += file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
        }
        return bytes;
    }

    LiveN8n n8n;
    const StandIn service;
    const TestDatabase database;
    std::atomic<int> saves = 0;

private:
    std::mutex m_mutex;
    Hook m_hook;
    const QUrl m_origin{n8n.url()};
    const LoopbackServer m_relay{[this](const Request& request) -> std::optional<Reply> {
        const std::scoped_lock lock(m_mutex);
        return m_hook ? m_hook(request) : pass(request);
    }};

public:
    Cli cli{database, m_relay.url(), n8n.keyFile()};
    Workflow workflow;
    QString execution;
};

/// Rows for the two ways in which an edit reaches n8n. n8n 1.x has only the second.
inline void addRoutes()
{
    QTest::addColumn<bool>("isOld");
    if (!LiveN8n::isSeries1())
        QTest::newRow("draft") << false;
    QTest::newRow("copy") << true;
}

/// The exit status of belay-cli must be this; else what it printed is shown.
#define BELAY_EXPECT_EXIT(replaying, status, ...)                                                                      \
    do {                                                                                                               \
        (replaying).cli.printed.clear();                                                                               \
        const int exitStatus = (replaying).cli.run(QStringList __VA_ARGS__);                                           \
        QVERIFY2(exitStatus == (status),                                                                               \
                 (QByteArray::number(exitStatus) + ' ' + (replaying).cli.printed).constData());                        \
    } while (false)

} // namespace belay::testing
