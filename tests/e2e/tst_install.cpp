#include "models/store/audit.h"
#include "models/store/checkup.h"
#include "models/store/store.h"
#include "tests/e2e/cli.h"
#include "tests/support/liven8n.h"
#include "tests/support/loopbackserver.h"
#include "tests/support/standin.h"

#include <QDir>
#include <QUrlQuery>

using namespace belay;
using namespace belay::testing;

namespace {

/// What it prints. It must succeed.
QString outputOf(const QString& program, const QStringList& arguments, const QString& folder = {})
{
    QProcess process;
    process.setWorkingDirectory(folder);
    process.start(program, arguments);
    if (!process.waitForFinished(patienceMs) || process.exitStatus() != QProcess::NormalExit || process.exitCode() != 0)
        failTest(program + ' ' + arguments.join(' ') + ": " + QString::fromUtf8(process.readAllStandardError()));
    return QString::fromUtf8(process.readAllStandardOutput());
}

/// The last report's lines for that check, each as "status: message".
QString found(const Cli& cli, const QString& check)
{
    QStringList lines;
    for (const auto& row : cli.output().array()) {
        const QJsonObject finding = row.toObject();
        const QString status = finding["status"].toString();
        if ((status == "warning" || status == "problem") && finding["advice"].toString().isEmpty())
            failTest("No advice for: " + finding["message"].toString());
        if (finding["check"] == check)
            lines << status + ": " + finding["message"].toString();
    }
    return lines.join('\n');
}

QByteArray contentOf(const QString& path)
{
    QFile file(path);
    return file.open(QFile::ReadOnly) ? file.readAll() : QByteArray();
}

void writePrivately(const QString& path, const QByteArray& content)
{
    QFile file(path);
    QVERIFY(file.open(QFile::WriteOnly, QFile::ReadOwner | QFile::WriteOwner));
    file.write(content);
}

} // namespace

#define VERIFY_HAS(text, words)                                                                                        \
    do {                                                                                                               \
        const QString said = (text);                                                                                   \
        QVERIFY2(said.contains(words), qPrintable(said));                                                              \
    } while (false)

class TestInstall : public QObject {
    Q_OBJECT

private slots:
    void thePackagesConnectShowAndReplay()
    {
        BELAY_REQUIRE_N8N();
        if (!QFile::exists("/usr/bin/dpkg-shlibdeps"))
            return skipOrFail("dpkg-dev");
        const QTemporaryDir folder;
        const QString root = folder.filePath("root");
        outputOf(BELAY_CPACK,
                 {"--config", BELAY_CPACK_CONFIG, "-B", folder.path(), "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=gzip"});
        QMap<QString, QString> depends;
        for (const QFileInfo& package : QDir(folder.path()).entryInfoList({"*.deb"})) {
            depends[package.fileName().section('_', 0, 0)] =
                outputOf("dpkg-deb", {"-f", package.filePath(), "Depends"});
            outputOf("dpkg-deb", {"-x", package.filePath(), root});
        }
        QCOMPARE(depends.keys(), QStringList({"belay", "belay-cli"}));
        for (const char* name : {"libqt6core6", "libcurl4", "libqt6sql6-sqlite", "libqt6sql6-psql"})
            VERIFY_HAS(depends["belay-cli"], name);
        for (const char* name : {"belay-cli (= ", "libqt6widgets6", "libqt6svg6", "qt6-qpa-plugins"})
            VERIFY_HAS(depends["belay"], name);
        const QString program = root + "/usr/bin/belay-cli";
        const QString loaded = depends["belay-cli"] + outputOf("ldd", {program});
        for (const char* name : {"qt6gui", "qt6widgets", "libx11", "libgl1", "libgl.so"})
            QVERIFY2(!loaded.contains(name, Qt::CaseInsensitive), name);

        const QString share = root + "/usr/share/";
        for (const char* file : {"icons/hicolor/scalable/apps/belay.svg", "metainfo/com.example.belay.metainfo.xml",
                                 "doc/belay/copyright", "doc/belay-cli/docs/install.md", "man/man1/belay.1.gz",
                                 "../lib/systemd/system/belay-watch.service", "../sbin/belay-service"})
            QVERIFY2(QFile::exists(share + file), file);
        QVERIFY(contentOf(share + "applications/belay.desktop").contains("x-scheme-handler/belay"));
        VERIFY_HAS(outputOf("zcat", {share + "man/man1/belay-cli.1.gz"}), "instance add NAME URL");
        QCOMPARE(outputOf("bash", {"-c",
                                   "source $0; COMP_WORDS=(x --db a audit ve); COMP_CWORD=4; _belay_cli $1; "
                                   "echo ${COMPREPLY[@]}",
                                   share + "bash-completion/completions/belay-cli", program}),
                 "verify\n");
        VERIFY_HAS(outputOf(root + "/usr/bin/belay", {"--version"}), "belay ");

        LiveN8n n8n;
        const StandIn service;
        service.script("/stock", {{.status = 503}, {.status = 200}});
        const Workflow workflow =
            n8n.publish({.nodes = {node::httpRequest("Check stock", {.url = service.url("/stock")})}});
        const QString name = "prod/" + n8n.run(workflow).id;
        const auto run = [&](const QStringList& arguments) {
            return outputOf(program, QStringList{"--db", "belay.db"} + arguments, folder.path());
        };
        run({"instance", "add", "prod", n8n.url(), "--key-file", n8n.keyFile()});
        run({"sync"});
        VERIFY_HAS(run({"show", name}), "Check stock");
        VERIFY_HAS(run({"replay", name, "--json"}), "resolved");
        QCOMPARE(service.count("/stock"), 2);
    }

    void completionFollowsTheCommands()
    {
        const auto complete = [](const QStringList& words) {
            return outputOf(BELAY_CLI, QStringList{"--complete"} + words).section('\t', 0, 0);
        };
        QCOMPARE(complete({"doc"}), "doctor");
        QCOMPARE(complete({"--db", "audit", "doc"}), "doctor");
        QCOMPARE(complete({"replay", "prod/1", "--from"}), "--from-start");
        QCOMPARE(complete({"audit", "verify", "--js"}), "--json");
        QCOMPARE(complete({"--db", ""}), "");
    }

    void doctorNamesWhatEachKeyLacks_data() { TestDatabase::addRows(); }
    void doctorNamesWhatEachKeyLacks()
    {
        BELAY_REQUIRE_N8N();
        BELAY_FETCH_DATABASE(database);
        LiveN8n n8n;
        const Workflow forgetful = n8n.publish({.nodes = {node::httpRequest("Call", {.url = StandIn().url("/")})},
                                                .settings = {{"saveDataErrorExecution", "none"}}});
        const QTemporaryDir folder;
        const QString keyFile = folder.filePath("key");
        writePrivately(keyFile, n8n.key());
        Cli cli(database, n8n.url(), keyFile);
        QCOMPARE(cli.run({"doctor"}), 0);
        VERIFY_HAS(found(cli, "version"), "It is n8n ");
        VERIFY_HAS(found(cli, "clock"), "ok: The clock of n8n");
        VERIFY_HAS(found(cli, "failed_runs"), forgetful.id);
        VERIFY_HAS(found(cli, "watcher"), "warning");
        VERIFY_HAS(found(cli, "audit"), "ok: The chain is intact");
        const bool listsScopes = !found(cli, "version").contains("n8n 1.");
        VERIFY_HAS(found(cli, "scopes"), listsScopes ? "ok: " : "does not list");

        writePrivately(keyFile, n8n.key(LiveN8n::Key::ReadOnly));
        QCOMPARE(cli.run({"doctor", "--thorough"}), 0);
        VERIFY_HAS(found(cli, "scopes"), listsScopes ? "warning: The key lacks execution:retry" : "does not list");
        writePrivately(keyFile, n8n.key(LiveN8n::Key::WorkflowsOnly));
        // Without a licence, 1.x lets every key do everything.
        QCOMPARE(cli.run({"doctor"}), listsScopes ? 1 : 0);
        VERIFY_HAS(found(cli, "connection"), listsScopes ? "execution:list" : "ok: ");
        QFile::remove(keyFile);
        QCOMPARE(cli.run({"doctor"}), 1);
        VERIFY_HAS(found(cli, "key"), "problem: Cannot read");
        for (const auto key : {LiveN8n::Key::All, LiveN8n::Key::ReadOnly, LiveN8n::Key::WorkflowsOnly})
            QVERIFY(!cli.printed.contains(n8n.key(key)));
    }

    void doctorOnlyReadsAndFindsHardPruningAndAnExpiringKey()
    {
        std::atomic<int> writes = 0;
        const LoopbackServer server([&](const Request& request) -> std::optional<Reply> {
            writes += request.method != "GET";
            if (request.url.path() != "/api/v1/executions")
                return Reply{404, "{}"};
            const QByteArray cursor = QUrlQuery(request.url).queryItemValue("cursor", QUrl::FullyDecoded).toLatin1();
            const int below = QJsonDocument::fromJson(QByteArray::fromBase64(cursor))["lastId"].toVariant().toInt();
            const int id = cursor.isEmpty() ? 9000 : below - 1;
            const QDateTime start = QDateTime::currentDateTimeUtc().addSecs(id - 9000);
            const QJsonObject row{{"id", QString::number(id)}, {"startedAt", start.toString(Qt::ISODate)}};
            return Reply{200, toJson(QJsonObject{{"data", id < 5000 ? QJsonArray() : QJsonArray{row}}})};
        });
        const TestDatabase database;
        const QTemporaryDir folder;
        const QByteArray claims = toJson(QJsonObject{{"exp", QDateTime::currentSecsSinceEpoch() + 3600}});
        writePrivately(folder.filePath("key"), "a." + claims.toBase64(QByteArray::Base64UrlEncoding) + ".c");
        writePrivately(folder.filePath("hook"), server.url().toUtf8() + "/hook");
        Cli cli(database, server.url(), folder.filePath("key"));
        QCOMPARE(cli.run({"channel", "add", "ops", "webhook", "--url-file", folder.filePath("hook")}), 0);

        const QByteArray before = contentOf(database.location());
        QCOMPARE(cli.run({"doctor"}), 0);
        VERIFY_HAS(found(cli, "pruning"), "warning");
        VERIFY_HAS(found(cli, "key"), "warning: The key expires");
        VERIFY_HAS(found(cli, "secrets"), "ok");
        QCOMPARE(contentOf(database.location()), before);
        QCOMPARE(writes.load(), 0);

        QCOMPARE(cli.run({"channel", "test", "ops"}), 1);
        QFile::remove(folder.filePath("hook"));
        QCOMPARE(cli.run({"doctor"}), 1);
        VERIFY_HAS(found(cli, "delivery"), "problem");
        VERIFY_HAS(found(cli, "secrets"), "problem");
    }

    void doctorFindsFaultsOfTheDatabase()
    {
        const TestDatabase database;
        Cli cli(database.location());
        QCOMPARE(cli.run({"doctor"}), 1);
        VERIFY_HAS(found(cli, "open"), "no database");
        QVERIFY(!QFile::exists(database.location()));

        const auto broken = store::Store::open(database.location()).value()->write([](store::Db& db) {
            for (int i = 0; i < 5; ++i)
                store::appendAudit(db, {.action = "note"});
            QList<qint64> seqs{store::brokenAuditEntry(db, 9), store::brokenAuditEntry(db, 2)};
            for (const QString& trigger :
                 db.list("SELECT name FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'audit'", {},
                         &store::Row::text))
                db.run("DROP TRIGGER " + trigger);
            db.run("UPDATE audit SET reason = 'other' WHERE seq = 4");
            return seqs << store::brokenAuditEntry(db, 2) << store::brokenAuditEntry(db, 1);
        });
        QCOMPARE(broken.value(), QList<qint64>({0, 0, 4, 0}));
        QFile file(database.location());
        file.setPermissions(file.permissions() | QFile::ReadOther);
        QCOMPARE(cli.run({"doctor"}), 1);
        VERIFY_HAS(found(cli, "audit"), "problem: Entry 4 was altered");
        VERIFY_HAS(found(cli, "privacy"), "warning");
        VERIFY_HAS(found(cli, "integrity"), "ok");

        const auto page = store::Store::open(database.location()).value()->read([](store::Db& db) {
            return db.integer("SELECT rootpage - 1 FROM sqlite_schema WHERE name = 'audit'") *
                   db.integer("PRAGMA page_size");
        });
        QVERIFY(file.open(QFile::ReadWrite) && file.seek(page.value()));
        file.write(QByteArray(100, 'x'));
        file.close();
        QCOMPARE(cli.run({"doctor"}), 1);
        VERIFY_HAS(found(cli, "integrity"), "problem");
    }
};

QTEST_GUILESS_MAIN(TestInstall)
#include "tst_install.moc"
