#pragma once

#include "tests/support/liven8n.h"
#include "tests/support/testdatabase.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>

namespace belay::testing {

/// belay-cli on one database, with the instance "prod". It keeps all that the program prints.
class Cli {
public:
    Cli(const TestDatabase& database, const QString& url, const QString& keyFile) : m_location(database.location())
    {
        QCOMPARE(run({"instance", "add", "prod", url, "--key-file", keyFile}), 0);
    }

    /// For a database that has its instance, such as TestDatabase::locationAs().
    explicit Cli(QString location) : m_location(std::move(location)) {}

    std::unique_ptr<QProcess> start(const QStringList& arguments) const
    {
        auto process = std::make_unique<QProcess>();
        process->start(BELAY_CLI, QStringList{"--db", m_location, "--json"} + arguments);
        return process;
    }

    int finish(QProcess& process)
    {
        waitUntil([&] { return process.state() == QProcess::NotRunning; }, "belay-cli to end");
        m_output = process.readAllStandardOutput();
        printed += m_output + process.readAllStandardError();
        return process.exitCode();
    }

    int run(const QStringList& arguments) { return finish(*start(arguments)); }

    /// What the last command printed.
    QJsonDocument output() const { return QJsonDocument::fromJson(m_output); }

    QJsonObject show(const QString& execution)
    {
        run({"show", "prod/" + execution});
        return output().object();
    }

    QString state(const QString& execution) { return show(execution)["state"].toString(); }

    /// Syncs, and gives the executions that the workflow's cases are named after.
    QStringList cases(const Workflow& workflow, const QStringList& options = {})
    {
        if (run({"sync"}) != 0)
            failTest(QString::fromUtf8(printed));
        run(QStringList{"queue", "--state", "all"} + options);
        QStringList ids;
        for (const auto& row : output().array()) {
            if (row.toObject()["workflow_id"] == workflow.id)
                ids << row.toObject()["id"].toString().section('/', 1);
        }
        return ids;
    }

    /// Syncs. Such a run is no case, unless n8n 1.x has lost who stopped it and the case says so.
    bool takesAsStoppedByHand(const Workflow& workflow, const QString& execution)
    {
        return !cases(workflow).contains(execution) ||
               (LiveN8n::isSeries1() && show(execution)["message"].toString().contains("stopped by a person"));
    }

    QByteArray printed;

private:
    QString m_location;
    QByteArray m_output;
};

} // namespace belay::testing
