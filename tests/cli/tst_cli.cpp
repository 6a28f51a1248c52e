#include "tests/n8n/rawserver.h"
#include "tests/support/liven8n.h"
#include "tests/support/standin.h"
#include "tests/support/testdatabase.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QProcess>
#include <QSqlDatabase>
#include <QSqlQuery>
#include <QStringEncoder>

using namespace belay::testing;

namespace {

struct Ran {
    int status = -1;
    QByteArray out;
    QByteArray err;

    QJsonDocument json() const { return QJsonDocument::fromJson(out); }
    QJsonDocument line(int number) const { return QJsonDocument::fromJson(out.split('\n').value(number)); }
    /// One field of each element of the list printed.
    QStringList column(const QString& field) const
    {
        QStringList values;
        for (const auto& element : json().array())
            values << element.toObject()[field].toString();
        return values;
    }
};

/// Runs the real program, with a home of its own.
class Cli {
public:
    explicit Cli(const QString& database = {}) : m_database(database.isEmpty() ? path("belay.db") : database) {}

    QString path(const QString& name) const { return m_home.filePath(name); }
    const QString& database() const { return m_database; }

    QString write(const QString& name, const QByteArray& content) const
    {
        QFile file(path(name));
        file.open(QIODevice::WriteOnly);
        file.write(content);
        return file.fileName();
    }

    void start(QProcess& process, const QStringList& arguments) const
    {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("BELAY_DB", m_database);
        environment.insert("XDG_DATA_HOME", m_home.path());
        environment.insert("DBUS_SESSION_BUS_ADDRESS", "unix:path=" + path("no-bus"));
        environment.insert("N8N_KEY", "planted-key");
        process.setProcessEnvironment(environment);
        process.start(BELAY_CLI, arguments);
    }

    /// Fails the test unless it exits with `status`.
    Ran operator()(int status, const QStringList& arguments, const QByteArray& input = {}) const
    {
        QProcess process;
        start(process, arguments);
        process.write(input);
        process.closeWriteChannel();
        const bool hasExited = process.waitForFinished(patienceMs) && process.exitStatus() == QProcess::NormalExit;
        Ran ran{hasExited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
        if (ran.status != status) {
            failTest(QString("`%1` exited with %2: %3")
                         .arg(arguments.join(' '), QString::number(ran.status), QString::fromUtf8(ran.err)));
        }
        return ran;
    }

private:
    QTemporaryDir m_home;
    QString m_database;
};

const QByteArray someMail = "kim.lee@example.com";

RawAnswer emptyList()
{
    return httpAnswer(200, "{\"data\":[]}");
}

} // namespace

class TestCli : public QObject {
    Q_OBJECT

private slots:
    void refusesWrongUsageBeforeDoingAnything()
    {
        const Cli cli;
        for (const char* line : {"",
                                 "frobnicate",
                                 "audit",
                                 "audit frobnicate",
                                 "queue --frobnicate",
                                 "queue extra",
                                 "queue --state sleeping",
                                 "queue --tier L9",
                                 "queue --limit 0",
                                 "queue --limit x",
                                 "queue --since yesterday",
                                 "show",
                                 "show 1234",
                                 "replay prod/1 prod/x",
                                 "replay prod/1 --workflow newest",
                                 "replay prod/1 --accept-risk=false",
                                 "resolve prod/1",
                                 "tier set prod L1",
                                 "tier set prod/W L9",
                                 "explain",
                                 "instance add prod localhost",
                                 "audit export --format xml",
                                 "instance add prod localhost --key-env A --key-stdin",
                                 "instance add prod localhost --key planted",
                                 "instance add prod localhost planted"}) {
            const Ran ran = cli(2, QString(line).split(' ', Qt::SkipEmptyParts));
            QVERIFY2(ran.out.isEmpty() && !ran.err.isEmpty() && !ran.err.contains("planted"), line);
        }
        QVERIFY(cli(0, {"--help"}).out.contains("take-over"));
        QVERIFY(cli(0, {"audit", "verify", "--help"}).out.contains("--head"));
        QVERIFY(cli(0, {"--version"}).out.startsWith("belay-cli "));
        cli(2, {"--db", "", "queue"});
        cli(1, {"audit", "verify"});
        QVERIFY(!QFile::exists(cli.database()));
    }

    void takesGlobalOptionsAnywhere()
    {
        const Cli cli;
        QCOMPARE(cli(0, {"--json", "--db", cli.path("a.db"), "queue"}).out, "[]\n");
        QCOMPARE(cli(0, {"audit", "list", "--db", cli.path("b.db"), "--json"}).out, "[]\n");
        QVERIFY(QFile::exists(cli.path("a.db")) && QFile::exists(cli.path("b.db")) && !QFile::exists(cli.database()));
        QCOMPARE(cli(1, {"resolve", "prod/1", "prod/2", "--json", "--reason", "-"}).out, "[]\n");
        cli(1, {"sync"});
    }

    void redactsWithOrWithoutADatabase()
    {
        const Cli cli;
        const QByteArray text = "订单 4711 from " + someMail + "\r\nticket ACME-123456";
        const QByteArray masked = cli(0, {"redact"}, text).out;
        QVERIFY(masked.startsWith("订单 4711 from ") && masked.endsWith("\r\nticket ACME-123456"));
        QVERIFY(!masked.contains(someMail));

        const QString rules =
            cli.write("rules.json", "{\"redaction\": [{\"label\": \"ticket\", \"pattern\": \"ACME-[0-9]+\"}]}");
        QVERIFY(!cli(0, {"redact", "--rules", rules}, text).out.contains("ACME-123456"));
        cli(1, {"redact", "--rules", cli.write("broken.json", "{")}, text);
        QVERIFY(!QFile::exists(cli.database()));

        cli(1, {"rules", "set", cli.path("broken.json")});
        cli(0, {"rules", "set", rules});
        QVERIFY(cli(0, {"rules", "show"}).out.contains("ACME"));
        QVERIFY(!cli(0, {"redact"}, text).out.contains("ACME-123456"));
    }

    void managesInstances()
    {
        const Cli cli;
        const RawServer first(emptyList());
        const RawServer second(emptyList());
        cli(1, {"instance", "add", "list", closedPort(), "--key-env", "N8N_KEY"});
        cli(1, {"instance", "add", "list", first.url(), "--key-file", cli.path("missing")});
        cli(0,
            {"instance", "add", "list", first.url() + "/api/v1/", "--key-stdin", "--headers-file",
             cli.write("headers", "X-Pass: planted-pass\r\n")},
            "planted-typed\r\n");
        cli(0, {"instance", "test", "LIST"});
        QVERIFY(first.requests().last().contains(": planted-typed\r\nX-Pass: planted-pass\r\n"));

        cli(2, {"instance", "change", "list", "--key-stdin"});
        cli(2, {"instance", "change", "list", second.url()});
        QCOMPARE(second.connections(), 0);
        cli(0, {"instance", "change", "list", second.url(), "--key-env", "N8N_KEY", "--no-headers"});
        QCOMPARE(cli(0, {"instance", "list", "--json"}).column("url"), QStringList{second.url()});
        cli(0, {"instance", "remove", "list"});
        cli(1, {"instance", "test", "list"});
        const Ran log = cli(0, {"audit", "list", "--json"});
        QCOMPARE(log.column("action").join(' '), "instance_add instance_change instance_remove");
        QVERIFY(log.json()[0]["case"].isNull() && !log.out.contains("planted"));
    }

    void watchesUntilTerminated()
    {
        const Cli cli;
        std::atomic<bool> isDown = false;
        const RawServer server([&](const QByteArray& request) {
            if (isDown)
                return webPage(503);
            return request.contains("executions?") ? emptyList() : httpAnswer(404, "{\"message\":\"Not Found\"}");
        });
        cli(0, {"instance", "add", "prod", server.url(), "--key-env", "N8N_KEY"});
        isDown = true;
        QVERIFY(cli(1, {"sync", "prod"}).err.contains("503"));

        QProcess watcher;
        cli.start(watcher, {"watch"});
        QByteArray said;
        const auto says = [&](const char* words) {
            return waitUntil([&] { return (said += watcher.readAllStandardError()).contains(words); }, words);
        };
        QVERIFY(says("503"));
        isDown = false;
        QVERIFY(says("prod: working again"));
        watcher.terminate();
        QVERIFY(watcher.waitForFinished(patienceMs));
        QVERIFY(watcher.exitStatus() == QProcess::NormalExit && watcher.exitCode() == 0);
    }

    void verifiesAndExportsTheLog()
    {
        const Cli cli;
        for (const char* document : {"{}", "{ }", "{  }"})
            cli(0, {"rules", "set", "-"}, document);
        const QString head = cli(0, {"audit", "verify", "--json"}).json()["head"].toString();
        QCOMPARE(cli(0, {"audit", "list", "--json", "--limit", "1", "--since", "2h"}).column("hash"),
                 QStringList{head});
        QCOMPARE(cli(0, {"audit", "export", "--json"}).line(2)["hash"], head);
        QVERIFY(cli(0, {"audit", "export"}).out.contains("\"audit_export\""));
        cli(2, {"audit", "export", "--output", cli.database()});
        cli(0, {"audit", "verify", "--head", head.toUpper()});
        cli(2, {"audit", "verify", "--head", ""});

        QSqlDatabase database = QSqlDatabase::addDatabase("QSQLITE");
        database.setDatabaseName(cli.database());
        QVERIFY(database.open());
        QSqlQuery owner(database);
        QVERIFY(owner.exec("DROP TRIGGER audit_no_delete") && owner.exec("DELETE FROM audit WHERE seq > 2"));
        QCOMPARE(cli(1, {"audit", "verify", "--json", "--head", head}).json()["problem"], "tail_cut");
        QVERIFY(owner.exec("DELETE FROM audit WHERE seq = 1"));
        QCOMPARE(cli(1, {"audit", "verify"}).out, "Entry 1 was removed.\n");
    }

    void explainsSavedExecutions()
    {
        BELAY_REQUIRE_N8N();
        LiveN8n n8n;
        const StandIn service;
        service.script("/notify", {{.status = 503, .body = "订单 \x1b[2J\u009b2J"}, {}});
        const Workflow workflow =
            n8n.publish({.nodes = {node::httpRequest("Save", {.method = "POST", .url = service.url("/save")}),
                                   node::httpRequest("Notify", {.method = "POST", .url = service.url("/notify")})}});
        const QByteArray failed = n8n.executionWithData(n8n.run(workflow, {{"to", QString(someMail)}}).id).body;
        const QByteArray healthy = n8n.executionWithData(n8n.run(workflow).id).body;
        QStringEncoder utf16(QStringConverter::Utf16LE, QStringConverter::Flag::WriteBom);

        const Cli cli;
        QFile huge(cli.write("huge", ""));
        QVERIFY(huge.resize(qint64{129} << 20));
        const Ran ran = cli(1,
                            {"--json", "explain", "-", cli.write("utf16", utf16(QString::fromUtf8(failed))),
                             cli.write("cut", failed.left(200)), cli.write("list", "[]"), cli.path("missing"),
                             huge.fileName(), cli.write("healthy", "\xEF\xBB\xBF" + healthy)},
                            failed);
        QCOMPARE(ran.out.count('\n'), 7);
        QCOMPARE(ran.line(0)["class"], "upstream");
        QCOMPARE(ran.line(0)["failed_node"], "Notify");
        QCOMPARE(ran.line(0)["verdict"], "risky");
        QCOMPARE(ran.line(0)["writes_done"], QJsonArray{"Save"});
        QCOMPARE(ran.line(1)["evidence"], ran.line(0)["evidence"]);
        for (const int broken : {2, 3, 4, 5})
            QCOMPARE(ran.line(broken).object().keys(), (QStringList{"error", "file"}));
        QVERIFY(ran.line(5)["error"].toString().contains("128 MiB"));
        QVERIFY(ran.line(6)["class"].isNull());
        QVERIFY(ran.out.contains("订单") && !ran.out.contains(someMail) && !ran.out.contains("\u009b"));
        QCOMPARE(cli(0, {"explain", "-"}, failed).out.count('\n'), 1);
        QVERIFY(!QFile::exists(cli.database()));
    }

    void worksACaseThrough_data() { TestDatabase::addRows(); }
    void worksACaseThrough()
    {
        BELAY_REQUIRE_N8N();
        BELAY_FETCH_DATABASE(database);
        LiveN8n n8n;
        const StandIn service;
        service.script("/pay", {{.status = 503}, {.status = 503}, {.status = 503}, {}});
        const Workflow workflow =
            n8n.publish({.name = "Pay \x1b[2J\u009b\u202e" + uniqueName(),
                         .nodes = {node::httpRequest("Pay", {.method = "POST", .url = service.url("/pay")})}});
        const QString first = "prod/" + n8n.run(workflow, {{"city", "Hà Nội"}, {"to", QString(someMail)}}).id;
        const QString second = "prod/" + n8n.run(workflow).id;

        const Cli cli(database.location());
        cli(0, {"instance", "add", "prod", n8n.url(), "--key-file", n8n.keyFile()});
        cli(0, {"sync"});
        const auto queue = [&](const QStringList& options) {
            return cli(0, QStringList{"queue", "--json", "--workflow", workflow.id} + options);
        };
        QCOMPARE(queue({}).column("id").size(), 2);
        QCOMPARE(queue({"--limit", "1", "--class", "upstream", "--since", "1h"}).column("id").size(), 1);
        QCOMPARE(queue({"--until", "2001-01-01"}).out, "[]\n");
        QCOMPARE(queue({"--by-cause"}).json()[0]["count"], 2);
        QCOMPARE(queue({"--search", "ha noi"}).column("id"), QStringList{first});
        QVERIFY(queue({}).json()[0]["tier"].isNull() && queue({}).json()[0]["cause"].isString());

        const Ran shown = cli(0, {"show", first, "--json"});
        QCOMPARE(shown.json()["verdict"], "risky");
        QCOMPARE(shown.json()["failed_node"], "Pay");
        QVERIFY(shown.out.contains("Hà Nội") && !shown.out.contains(someMail));
        QVERIFY(cli(0, {"reveal", first, "--reason", "to write back"}).out.contains(someMail));
        for (const QStringList& command : {QStringList{"queue"}, {"show", first}, {"workflows"}}) {
            const QByteArray text = cli(0, command).out;
            QVERIFY(text.contains("Pay ") && !text.contains('\x1b') && !text.contains("\u009b") &&
                    !text.contains("\u202e"));
        }

        QCOMPARE(cli(3, {"replay", first, "--json"}).column("id"), QStringList{first});
        const QStringList replay = {"replay", first, first.toUpper(), "--json", "--accept-risk", "--reason", "unpaid"};
        QCOMPARE(cli(1, replay).column("state"), QStringList{"pending_manual"});
        QCOMPARE(service.count("/pay"), 3);
        cli(0, {"tier", "set", "prod/" + workflow.id, "l1"});
        QCOMPARE(cli(3, replay).column("state"), QStringList{"awaiting_approval"});
        QCOMPARE(cli(0, {"approve", first, "--reason", "checked", "--json"}).column("state"), QStringList{"resolved"});
        QCOMPARE(service.count("/pay"), 4);

        cli(0, {"take-over", second});
        cli(0, {"note", second, "queue"});
        cli(0, {"release", second});
        cli(3, {"discard", first, second, "--reason", "a test order"});
        QCOMPARE(queue({}).out, "[]\n");
        QCOMPARE(queue({"--state", "all"}).column("id").size(), 2);
        QCOMPARE(cli(0, {"audit", "list", "--json", "--people", "--case", second}).column("action").join(' '),
                 "take_over note release discard");
        cli(0, {"audit", "verify"});
    }
};

QTEST_GUILESS_MAIN(TestCli)
#include "tst_cli.moc"
