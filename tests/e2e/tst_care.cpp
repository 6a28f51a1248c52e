#include "models/engine/replaycommands.h"
#include "models/store/backup.h"
#include "models/store/migration.h"
#include "models/store/schema.h"
#include "tests/e2e/gatedesk.h"

#include <QDirIterator>
#include <QRegularExpression>

using namespace belay;
using namespace belay::testing;

namespace {

QByteArray bytesOf(const QString& path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

void writeBytes(const QString& path, const QByteArray& bytes)
{
    QFile file(path);
    QVERIFY(file.open(QIODevice::WriteOnly, QFile::ReadOwner | QFile::WriteOwner) && file.write(bytes) == bytes.size());
}

QByteArray fixture(const QString& name)
{
    return bytesOf(QFINDTESTDATA("../store/fixtures") + '/' + name);
}

/// Writes the database that this release made, and gives what it said of it.
QJsonObject unpackRelease(const QString& release, const QString& path)
{
    // qUncompress wants a guess at the size first.
    writeBytes(path, qUncompress(QByteArray("\0\x10\0\0", 4) + fixture(release + ".db.zz")));
    return QJsonDocument::fromJson(fixture(release + ".json")).object();
}

template <typename Work>
auto readAsItIs(const QString& location, Work work)
{
    return store::Store::open(location, store::Store::Opening::AsItIs).value()->read(work).value();
}

qint64 numberIn(const QString& location, const QString& sql)
{
    return readAsItIs(location, [&](store::Db& db) { return db.integer(sql); });
}

QStringList backupsOf(const QString& location)
{
    QStringList paths;
    for (const QFileInfo& file : QDir(store::backupFolder(location)).entryInfoList(QDir::Files))
        paths << file.filePath();
    return paths;
}

/// Checks all that the release said of its database against what this program says.
void compareWithRelease(const QString& location, const QJsonObject& told)
{
    Cli cli(location);
    QVERIFY(told["queue"].toArray().size() >= 8);
    for (const QJsonValue row : told["queue"].toArray()) {
        QVERIFY2(cli.run({"show", row["id"].toString()}) == 0, cli.printed.constData());
        for (const char* field : {"state", "tier", "class", "workflow", "failed_node", "message", "attempts"})
            QCOMPARE(cli.output()[field], row[field]);
        QVERIFY(!cli.output()["history"].toArray().isEmpty());
        QCOMPARE(cli.output()["evidence_removed"], false);
    }
    QCOMPARE(cli.run({"audit", "verify", "--head", told["audit"].toObject()["head"].toString()}), 0);
    for (const char* command : {"workflows", "approvals", "overview", "readiness", "data"})
        QVERIFY2(cli.run({command}) != 1, cli.printed.constData());
    if (told.contains("costs")) {
        cli.run({"costs", "--by", "model"});
        QCOMPARE(cli.output()[0]["cost_usd"], told["costs"].toArray().at(0)["cost_usd"]);
    }
}

/// A refused payment, synced.
struct Shop : gates::Desk {
    explicit Shop(const QString& backend = "sqlite") : Desk(backend)
    {
        workflow = n8n.publish(gates::payment(service));
    }

    QString failPayment()
    {
        service.script("/pay", {{.status = 429}, {}});
        QString id = n8n.run(workflow, gates::order()).id;
        cli.run({"sync"});
        return id;
    }

    QString backUp()
    {
        const int status = cli.run({"backup"});
        QTest::qVerify(status == 0, "backup", cli.printed.constData(), __FILE__, __LINE__);
        return cli.output()["path"].toString();
    }
};

} // namespace

class TestCare : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("XDG_DATA_HOME", m_home.path().toUtf8()); }

    void opensEachReleasedFormat_data()
    {
        QTest::addColumn<QString>("release");
        static const QRegularExpression heading(R"(^## (\d+\.\d+\.0)$)", QRegularExpression::MultilineOption);
        bool isNewest = true;
        for (const auto& match : heading.globalMatch(QString::fromUtf8(bytesOf(QFINDTESTDATA("../../CHANGELOG.md"))))) {
            // The newest can get its fixture only once it is built.
            if (!std::exchange(isNewest, false) || !fixture(match.captured(1) + ".json").isEmpty())
                QTest::newRow(qPrintable(match.captured(1))) << match.captured(1);
        }
    }
    void opensEachReleasedFormat()
    {
        QFETCH(QString, release);
        const TestDatabase file;
        const QJsonObject told = unpackRelease(release, file.location());
        QVERIFY2(!told.isEmpty(), "Make its fixture with tests/store/fixtures/make.py.");
        const int format = readAsItIs(file.location(), store::schemaVersion);
        const qint64 evidence = numberIn(file.location(), "SELECT SUM(LENGTH(data)) FROM evidence");
        compareWithRelease(file.location(), told);
        const QStringList backups = backupsOf(file.location());
        QCOMPARE(backups.size(), format < store::latestSchemaVersion() ? 1 : 0);
        for (const QString& backup : backups) {
            QCOMPARE(readAsItIs(backup, store::schemaVersion), format);
            QCOMPARE(numberIn(backup, "SELECT SUM(LENGTH(data)) FROM evidence"), evidence);
            const QByteArray before = bytesOf(backup);
            const TestDatabase fresh;
            QCOMPARE(Cli(fresh.location()).run({"restore", backup}), 0);
            QCOMPARE(numberIn(fresh.location(), "SELECT COUNT(*) FROM cases"), told["queue"].toArray().size());
            QCOMPARE(bytesOf(backup), before);
        }

        if (!TestDatabase::has("postgresql"))
            return;
        const TestDatabase server("postgresql");
        Cli cli(file.location());
        QVERIFY2(cli.run({"move", server.location()}) == 0, cli.printed.constData());
        compareWithRelease(server.location(), told);
        QCOMPARE(numberIn(server.location(), "SELECT SUM(LENGTH(data)) FROM evidence"), evidence);
    }

    void movesAllOrNothing()
    {
        if (!TestDatabase::has("postgresql"))
            return;
        const TestDatabase file, other, server("postgresql");
        const QString name = unpackRelease("0.3.0", file.location())["queue"].toArray().at(0)["id"].toString();
        unpackRelease("0.3.0", other.location());
        Cli cli(file.location());
        Cli team(server.location());
        QCOMPARE(cli.run({"people", "set", "colleague", "operator"}), 0);
        runSql(file, "UPDATE sqlite_sequence SET seq = 500 WHERE name = 'causes'");

        QCOMPARE(team.run({"queue"}), 0);
        runSql(server, "ALTER TABLE replays ADD CONSTRAINT refuses CHECK (id < 2)");
        QCOMPARE(cli.run({"move", server.location()}), 1);
        QCOMPARE(numberIn(server.location(), "SELECT COUNT(*) FROM cases"), 0);
        QCOMPARE(cli.run({"note", name, "Still here"}), 0);

        runSql(server, "ALTER TABLE replays DROP CONSTRAINT refuses");
        QVERIFY2(cli.run({"move", server.location()}) == 0, cli.printed.constData());
        QCOMPARE(team.run({"retention", "30"}), 0);
        runSql(server, "INSERT INTO causes (workflow_id, failed_node, class, pattern) VALUES (1, '', 'auth', 'new')");
        QCOMPARE(numberIn(server.location(), "SELECT id FROM causes WHERE pattern = 'new'"), 501);
        for (const QStringList& change : {QStringList{"note", name, "Gone"}, {"sync"}, {"watch"}})
            QCOMPARE(cli.run(change), 1);
        QVERIFY(cli.printed.contains("has moved to"));
        QCOMPARE(cli.run({"show", name}), 0);
        QCOMPARE(Cli(other.location()).run({"move", server.location()}), 3);
        QCOMPARE(Cli(other.location()).run({"note", name, "Still live"}), 0);
    }

    void anUpgradeIsWholeOrNotAtAll_data() { TestDatabase::addRows(); }
    void anUpgradeIsWholeOrNotAtAll()
    {
        BELAY_FETCH_DATABASE(database);
        QVERIFY(
            store::Store::open(database.location(), store::Store::Opening::AsItIs).value()->write([](store::Db& db) {
                store::applyMigrations(db, 1);
                db.runPlain("INSERT INTO settings VALUES ('rules', '')");
                db.runPlain("CREATE TABLE drills (in_the_way INTEGER)");
            }));
        QVERIFY(!store::Store::open(database.location()));
        QCOMPARE(readAsItIs(database.location(), store::schemaVersion), 1);
        QCOMPARE(backupsOf(database.location()).size(), 0);

        runSql(database, "DROP TABLE drills");
        const auto upgraded = store::Store::open(database.location()).value();
        QCOMPARE(
            numberIn(backupsOf(database.location()).value(0), "SELECT COUNT(*) FROM settings WHERE name = 'rules'"), 1);
        runSql(database, "INSERT INTO belay_schema VALUES (999)");
        QVERIFY(upgraded->write([](store::Db&) {}).error().message.contains("newer"));
    }

    void leavesANewerDatabaseUntouched()
    {
        const TestDatabase old, newer;
        unpackRelease("0.1.0", old.location());
        unpackRelease("0.3.0", newer.location());
        runSql(newer, "INSERT INTO belay_schema VALUES (999)");
        const QByteArray before = bytesOf(newer.location());
        for (const QStringList& command : {QStringList{"queue"}, {"backup"}, {"restore", old.location()}})
            QCOMPARE(Cli(newer.location()).run(command), 1);
        QCOMPARE(Cli(old.location()).run({"restore", newer.location()}), 1);
        QCOMPARE(bytesOf(newer.location()), before);
    }

    void aRestoreRepeatsNoReplay_data() { TestDatabase::addRows(); }
    void aRestoreRepeatsNoReplay()
    {
        QFETCH(QString, backend);
        BELAY_REQUIRE_N8N();
        if (!TestDatabase::has(backend))
            return;
        Shop shop(backend);
        Cli& cli = shop.cli;
        const QString queued = shop.failPayment(), copied = shop.failPayment(), spared = shop.failPayment();
        QVERIFY(engine::requestReplay(*store::Store::open(shop.database.location()).value(),
                                      {.id = {"prod", queued.toLongLong()}}));
        const QString backup = shop.backUp();
        QCOMPARE(cli.run({"backup", backup}), 2);
        waitUntil([&] { return cli.run({"sync"}) == 0 && cli.state(queued) == "resolved"; }, "the queued replay");
        const QStringList accepted = {"--accept-risk", "--reason", "It was not paid"};
        QCOMPARE(cli.run(QStringList{"replay", "prod/" + copied, "--from-start"} + accepted), 0);
        // n8n is left with no trace of the retry.
        shop.n8n.remove(shop.n8n.executions(shop.workflow).last().id);
        QCOMPARE(shop.service.count("/pay"), 5);

        QVERIFY2(cli.run({"restore", backup}) == 0, cli.printed.constData());
        QCOMPARE(numberIn(cli.output()["replaced"].toString(), "SELECT COUNT(*) FROM replays"), 2);
        QCOMPARE(cli.state(queued), "pending_manual");
        for (const QString& id : {queued, copied})
            QCOMPARE(cli.run(QStringList{"replay", "prod/" + id} + accepted), 3);
        QCOMPARE(cli.run({"sync"}), 0);
        QCOMPARE(cli.state(copied), "resolved");
        QCOMPARE(cli.run({"replay", "prod/" + spared}), 0);
        QCOMPARE(cli.run({"audit", "verify"}), 0);
        QCOMPARE(cli.run({"restore", backup}), 0);
        QCOMPARE(cli.run(QStringList{"replay", "prod/" + queued} + accepted), 3);

        // With the log of that time gone too, and the backup copied into place.
        const TestDatabase elsewhere;
        QVERIFY(QFile::copy(backup, elsewhere.location()));
        Cli other(elsewhere.location());
        QCOMPARE(other.run({"sync"}), 1);
        QVERIFY(other.printed.contains("This is a backup"));
        QVERIFY2(other.run({"restore", elsewhere.location()}) == 0, other.printed.constData());
        QCOMPARE(other.run({"sync"}), 0);
        for (const QString& id : {queued, copied, spared})
            QCOMPARE(other.run({"replay", "prod/" + id}), 3);
        QCOMPARE(shop.service.count("/pay"), 6);
    }

    void aPlainCopyThatIsPutBackKnowsNothingOfLaterReplays()
    {
        BELAY_REQUIRE_N8N();
        Shop shop("sqlite");
        const QString name = "prod/" + shop.failPayment();
        const TestDatabase copy;
        QVERIFY(QFile::copy(shop.database.location(), copy.location()));
        QCOMPARE(shop.cli.run({"replay", name}), 0);
        shop.n8n.remove(shop.n8n.executions(shop.workflow).last().id);

        Cli cli(copy.location());
        QCOMPARE(cli.run({"restore", copy.location()}), 0);
        QCOMPARE(cli.run({"replay", name}), 3);
        QVERIFY2(cli.printed.contains("no log tells"), cli.printed.constData());
        QCOMPARE(shop.service.count("/pay"), 2);
    }

    void aRestoreWithdrawsWhatWaits()
    {
        const TestDatabase database;
        unpackRelease("0.3.0", database.location());
        Cli cli(database.location());
        QCOMPARE(cli.run({"queue"}), 0);
        const QStringList waiting = {"cases WHERE state IN ('retry_scheduled', 'replaying')",
                                     "replays WHERE has_ended = 0",
                                     "gates WHERE status = 'queued'",
                                     "workflow_changes WHERE status = 'queued'",
                                     "batches WHERE status = 'running' OR edit <> ''",
                                     "long_runs WHERE stop = 'queued'",
                                     "drills WHERE status = 'queued'",
                                     "deliveries WHERE status = 'waiting'"};
        for (const char* statement :
             {"UPDATE cases SET state = 'retry_scheduled' WHERE state = 'pending_manual'",
              "UPDATE gates SET status = 'queued', approves = 1 WHERE status = 'waiting'",
              "UPDATE workflow_changes SET status = 'queued'",
              "INSERT INTO batches VALUES (1, 'a', 1, 'a', '', 'original', 0, 1, '[]', 0, 'running', 1, 0)",
              "INSERT INTO long_runs VALUES (1, 1, 0, 0, 0, 1, 0, 'queued', 'a', '')",
              "INSERT INTO drills VALUES (1, 1, 'L2', 'a', 1, 't', 'queued', '', 1)",
              "INSERT INTO deliveries VALUES (99, 1, 'ops', '', 0, '', 0, 'waiting', 1, 0, 1, '', '')"})
            runSql(database, statement);
        for (const QString& rows : waiting)
            QVERIFY2(numberIn(database.location(), "SELECT COUNT(*) FROM " + rows) > 0, qPrintable(rows));
        QCOMPARE(cli.run({"backup"}), 0);
        QVERIFY2(cli.run({"restore", cli.output()["path"].toString()}) == 0, cli.printed.constData());
        for (const QString& rows : waiting)
            QVERIFY2(numberIn(database.location(), "SELECT COUNT(*) FROM " + rows) == 0, qPrintable(rows));
    }

    void backsUpButDoesNotRestoreUnderAWatcher()
    {
        BELAY_REQUIRE_N8N();
        Shop shop;
        const QString location = shop.database.location();
        const auto watch = shop.cli.start({"watch"});
        waitUntil([&] { return numberIn(location, "SELECT lease_until FROM instances") > 0; }, "the lease");
        const QString backup = shop.backUp();
        QCOMPARE(Cli(backup).run({"audit", "verify"}), 0);
        QCOMPARE(shop.cli.run({"restore", backup}), 3);
        const QFile::Permissions others = QFile::ReadGroup | QFile::ReadOther | QFile::ExeGroup | QFile::ExeOther;
        for (QDirIterator files(QFileInfo(location).path(), QDir::AllEntries | QDir::NoDotAndDotDot,
                                QDirIterator::Subdirectories);
             files.hasNext();)
            QVERIFY2(!(files.nextFileInfo().permissions() & others), qPrintable(files.filePath()));
        watch->terminate();
        QCOMPARE(shop.cli.finish(*watch), 0);
    }

    void removesTheEvidenceOfOldClosedCases_data() { TestDatabase::addRows(); }
    void removesTheEvidenceOfOldClosedCases()
    {
        QFETCH(QString, backend);
        BELAY_REQUIRE_N8N();
        if (!TestDatabase::has(backend))
            return;
        Shop shop(backend);
        Cli& cli = shop.cli;
        const QString open = shop.failPayment(), old = shop.failPayment(), recent = shop.failPayment();
        QCOMPARE(cli.run({"resolve", "prod/" + old, "prod/" + recent, "--reason", "Paid by hand"}), 0);
        runSql(shop.database, "UPDATE cases SET failed_at = 1000 WHERE execution_id = " + open);
        for (const auto& [id, days] : {std::pair(old, 91), std::pair(recent, 89)}) {
            runSql(shop.database, QString("UPDATE cases SET closed_at = closed_at - %1 WHERE execution_id = %2")
                                      .arg(days * 86'400'000LL)
                                      .arg(id));
        }
        QCOMPARE(cli.run({"retention", "forever"}), 0);
        QCOMPARE(cli.cases(shop.workflow, {"--search", "Acme"}).size(), 3);
        QCOMPARE(cli.run({"retention", "0"}), 2);
        QCOMPARE(cli.run({"retention", "90"}), 0);
        QCOMPARE(cli.cases(shop.workflow, {"--search", "Acme"}), QStringList({open, recent}));
        QCOMPARE(cli.cases(shop.workflow, {"--search", "Pay"}).size(), 3);
        for (const QString& id : {open, old, recent}) {
            QCOMPARE(cli.show(id)["evidence_removed"], id == old);
            QCOMPARE(toJson(cli.show(id)["evidence"]).contains("Acme"), id != old);
        }
        QCOMPARE(cli.run({"reopen", "prod/" + old, "--reason", "It was not paid"}), 0);
        QCOMPARE(cli.run({"replay", "prod/" + old}), 0);
        QCOMPARE(cli.run({"audit", "verify"}), 0);
    }

    void sendsNothingOnAFullDisk()
    {
        BELAY_REQUIRE_N8N();
        Shop shop;
        const QString id = shop.failPayment();
        const QString location = shop.database.location();
        // Each limit stops the write-ahead log at another step of the replay.
        for (int blocks = 64; shop.service.count("/pay") == 1 && !QTest::currentTestFailed(); blocks += 64) {
            QProcess limited;
            limited.start("sh", {"-c", QString("ulimit -f %1; exec \"$@\"").arg(blocks), "sh", BELAY_CLI, "--db",
                                 location, "replay", "prod/" + id});
            shop.cli.printed.clear();
            const int status = shop.cli.finish(limited);
            QVERIFY2(status != 1 || shop.cli.printed.contains("disk may be full"), shop.cli.printed.constData());
            QCOMPARE(
                numberIn(location, "SELECT COUNT(*) FROM audit WHERE action = 'replay_sent' AND case_name = 'prod/" +
                                       id + '\'') >= shop.service.count("/pay") - 1,
                true);
            if (status == 3)
                break;
        }
        shop.cli.run({"sync"});
        QVERIFY(shop.service.count("/pay") <= 2);
        QCOMPARE(shop.cli.run({"audit", "verify"}), 0);
    }

    void namesALockedOrFullFile()
    {
        const TestDatabase database;
        const auto holder = store::Store::open(database.location()).value();
        const auto waiter = store::Store::open(database.location()).value();
        QVERIFY(waiter->outsideTransaction([](store::Db& db) { db.runPlain("PRAGMA busy_timeout = 10"); }));
        QVERIFY(holder->write(
            [&](store::Db&) { QVERIFY(waiter->write([](store::Db&) {}).error().message.contains("locked")); }));
        const Result<> grown = holder->write([](store::Db& db) {
            db.runPlain("PRAGMA max_page_count = 1");
            db.runPlain("INSERT INTO evidence VALUES (1, 1, zeroblob(1000000))");
        });
        QVERIFY(grown.error().message.startsWith("The disk is full."));
    }

    void restoresOverADamagedFile_data()
    {
        QTest::addColumn<int>("from");
        QTest::addColumn<bool>("isCut");
        QTest::newRow("its header") << 0 << false;
        QTest::newRow("its pages") << 8192 << false;
        QTest::newRow("cut short") << 20'000 << true;
    }
    void restoresOverADamagedFile()
    {
        QFETCH(int, from);
        QFETCH(bool, isCut);
        const TestDatabase database;
        const QJsonObject told = unpackRelease("0.3.0", database.location());
        Cli cli(database.location());
        QCOMPARE(cli.run({"backup"}), 0);
        const QString backup = cli.output()["path"].toString();
        const QByteArray whole = bytesOf(database.location());
        const QByteArray damaged = whole.left(from) + QByteArray(isCut ? 0 : whole.size() - from, 'x');
        writeBytes(database.location(), damaged);
        QCOMPARE(cli.run({"queue"}), 1);
        QVERIFY2(cli.printed.contains("is damaged"), cli.printed.constData());
        QCOMPARE(Cli(TestDatabase().location()).run({"restore", database.location()}), 1);

        QVERIFY2(cli.run({"restore", backup}) == 0, cli.printed.constData());
        QCOMPARE(bytesOf(cli.output()["replaced"].toString()), damaged);
        QCOMPARE(cli.run({"audit", "verify", "--head", told["audit"].toObject()["head"].toString()}), 0);
    }

    void restoresWhereOnlyTheLogOfAFileIsLeft()
    {
        const TestDatabase database;
        const QJsonObject told = unpackRelease("0.3.0", database.location());
        Cli cli(database.location());
        QCOMPARE(cli.run({"backup"}), 0);
        const QString backup = cli.output()["path"].toString();
        const auto running = store::Store::open(database.location()).value();
        QCOMPARE(cli.run({"retention", "forever"}), 0);
        const QByteArray log = bytesOf(database.location() + "-wal");
        QVERIFY(QFile::remove(database.location()));
        QCOMPARE(cli.run({"queue"}), 1);
        QVERIFY2(cli.printed.contains("It is missing"), cli.printed.constData());

        QVERIFY2(cli.run({"restore", backup}) == 0, cli.printed.constData());
        QCOMPARE(bytesOf(backupsOf(database.location()).filter("missing.db-wal").value(0)), log);
        QVERIFY(!running->write([](store::Db&) {}));
        QCOMPARE(cli.run({"audit", "verify", "--head", told["audit"].toObject()["head"].toString()}), 0);
    }

private:
    QTemporaryDir m_home;
};

QTEST_GUILESS_MAIN(TestCare)
#include "tst_care.moc"
