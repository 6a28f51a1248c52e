#pragma once

#include "tests/e2e/cli.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"

namespace belay::testing {

/// A team's database on PostgreSQL. Its owner and its people are plain login roles, named after their role.
class TeamDesk {
public:
    TeamDesk()
    {
        const QString name = QUrl(at("owner")).fileName();
        runSql(database, "ALTER DATABASE " + name + " OWNER TO " + database.roleOf("owner"));
        expect("owner", {"instance", "add", "prod", n8n.url(), "--key-file", n8n.keyFile()});
        for (const char* role : {"viewer", "watcher", "operator", "approver", "admin"})
            join(role, role);
    }

    ~TeamDesk() { stopWatchers(); }
    Q_DISABLE_COPY_MOVE(TeamDesk)

    QString at(const QString& person) const { return database.locationAs(person, TestDatabase::Login::Plain); }

    void join(const QString& person, const QString& role)
    {
        expect("owner", {"people", "set", QUrl(at(person)).userName(), role});
    }

    /// Runs belay-cli as that person, and returns all that it printed.
    QString expect(const QString& person, const QStringList& command, int status = 0)
    {
        Cli cli(at(person));
        if (const int actual = cli.run(command); actual != status)
            failTest(
                QString("%1: %2 gave %3. %4").arg(person, command.join(' '), QString::number(actual), cli.printed));
        output = cli.output();
        return QString::fromUtf8(cli.printed);
    }

    void startWatcher(const QString& person = "watcher") { m_watchers.push_back(Cli(at(person)).start({"watch"})); }

    void stopWatchers()
    {
        for (const auto& watcher : std::exchange(m_watchers, {})) {
            watcher->terminate();
            watcher->waitForFinished();
        }
    }

    /// A workflow whose one node posts to `path`, where it is refused `refusals` times and then taken.
    Workflow publishPayment(const QString& path, int refusals)
    {
        service.script(path, QList<Answer>(refusals, {.status = 401}) + QList<Answer>{{}});
        const HttpCall call{.method = "POST", .url = service.url(path), .body = "={{ JSON.stringify($json.body) }}"};
        return n8n.publish({.nodes = {node::httpRequest("Pay", call)}});
    }

    /// Returns the name that its case will have.
    QString fail(const Workflow& workflow) const { return "prod/" + n8n.run(workflow, {{"amount", 120}}).id; }

    void awaitState(const QString& name, const QString& state) const
    {
        waitUntil([&] { return Cli(at("viewer")).state(name.section('/', 1)) == state; }, name + " to be " + state);
    }

    const TestDatabase database{"postgresql"};
    LiveN8n n8n;
    const StandIn service;
    /// Of the last command.
    QJsonDocument output;

private:
    std::vector<std::unique_ptr<QProcess>> m_watchers;
};

} // namespace belay::testing
