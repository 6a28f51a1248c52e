#include "models/store/audit.h"
#include "models/store/cases.h"
#include "models/store/checkup.h"
#include "models/store/instances.h"
#include "models/store/people.h"
#include "models/store/replays.h"
#include "models/store/schema.h"
#include "models/store/server.h"
#include "models/store/settings.h"
#include "models/store/store.h"
#include "models/store/workflows.h"
#include "tests/support/ownpostgresql.h"
#include "tests/support/testdatabase.h"

#include <QFile>
#include <QSqlDatabase>
#include <QSqlQuery>
#include <QUrl>

#include <thread>

using namespace belay;
using namespace belay::store;
using belay::testing::TestDatabase;

namespace {

/// Makes a database of the first schema, and runs `statements` in it.
void writeFirstSchema(const QString& location, const QStringList& statements)
{
    const QUrl url(location);
    const bool isPostgres = url.scheme() == "postgresql";
    auto old = QSqlDatabase::addDatabase(isPostgres ? "QPSQL" : "QSQLITE", location);
    old.setHostName(url.host());
    old.setPort(url.port());
    old.setUserName(url.userName());
    old.setDatabaseName(isPostgres ? url.fileName() : location);
    QVERIFY(old.open());
    const QStringList marks = {isPostgres ? "SELECT 1" : "PRAGMA application_id = 1113943137",
                               "CREATE TABLE belay_schema (version INTEGER NOT NULL)",
                               "INSERT INTO belay_schema VALUES (1)"};
    for (const QString& statement : marks + migrationTo(1, isPostgres) + statements)
        QVERIFY2(statement.trimmed().isEmpty() || QSqlQuery(old).exec(statement), qPrintable(statement));
    old.close();
}

} // namespace

class TestStore : public QObject {
    Q_OBJECT

private slots:
    void manyCanCreateAndWriteAtOnce_data() { TestDatabase::addRows(); }
    void manyCanCreateAndWriteAtOnce()
    {
        BELAY_FETCH_DATABASE(database);
        const auto count = [&] {
            const auto store = Store::open(database.locationApart());
            for (int i = 0; store && i < 10; ++i)
                (*store)->write([](Db& db) { saveUserRules(db, userRules(db) + 'x'); });
        };
        {
            std::vector<std::jthread> threads(8);
            std::ranges::generate(threads, [&] { return std::jthread(count); });
        }
        QCOMPARE(Store::open(database.location()).value()->read(userRules).value().size(), 80);
    }

    void aChangeAndItsLogEntryFallTogether_data() { TestDatabase::addRows(); }
    void aChangeAndItsLogEntryFallTogether()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = Store::open(database.location()).value();
        CaseRow seen =
            store
                ->write([](Db& db) {
                    const qint64 instance = saveInstance(db, {"prod"});
                    return caseRow(db, insertCase(db, instance, 1, workflowKey(db, instance, "w"), false, 0));
                })
                .value();
        const auto change = [&](Db& db) {
            CaseRow row = seen;
            appendAudit(db, {.action = "change"});
            saveState(db, row);
        };
        QVERIFY(store->write(change));
        QCOMPARE(store->write(change).error().code, Error::Code::HeldBack);
        QVERIFY(!store->write([](Db& db) { db.run("DELETE FROM no_such_table"); }));
        QCOMPARE(store->read(revision).value(), 1);
    }

    void keepsAnyTextAsText_data() { TestDatabase::addRows(); }
    void keepsAnyTextAsText()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = Store::open(database.location()).value();
        const QString nul = QString("a") + QChar(0) + 'b';
        for (const QString& text : {QString("'); DROP TABLE audit; -- \\' ? :x $1 %1"), QString("报价单 فاکتور 😀"), nul,
                                    QString(QChar(0xd83d)), QChar(QChar::ByteOrderMark) + QString("a"), QString()}) {
            QVERIFY(store->write([&](Db& db) { saveUserRules(db, text); }));
            QCOMPARE(store->read(userRules).value(), storable(text));
        }
    }

    void outlivesADroppedConnection()
    {
        if (!TestDatabase::has("postgresql"))
            return;
        const TestDatabase database("postgresql");
        const auto store = Store::open(database.location()).value();
        const qint64 backend = store->read([](Db& db) { return db.integer("SELECT pg_backend_pid()"); }).value();
        QVERIFY(Store::open(database.locationApart()).value()->read([&](Db& db) {
            db.run("SELECT pg_terminate_backend(CAST(? AS INTEGER), 5000)", {backend});
        }));
        QVERIFY(store->write([](Db& db) { saveUserRules(db, "{}"); }));
    }

    void manyThreadsShareFewConnections()
    {
        if (!TestDatabase::has("postgresql"))
            return;
        const TestDatabase database("postgresql");
        const auto store = Store::open(database.location()).value();
        {
            std::vector<std::jthread> threads(30);
            std::ranges::generate(threads, [&] {
                return std::jthread([&] {
                    const auto own = Store::open(database.location()).value();
                    for (int i = 0; i < 5 && own->read(userRules); ++i)
                        own->writeLightly([](Db& db) { saveUserRules(db, userRules(db) + 'x'); });
                });
            });
        }
        QCOMPARE(store->read(userRules).value().size(), 150);
        // Four, unless a busy machine has kept a reader waiting.
        const QString count = "SELECT COUNT(*) FROM pg_stat_activity WHERE datname = current_database()";
        QVERIFY(store->read([&](Db& db) { return db.integer(count); }).value() < 15);
    }

    void verifiesAServerElsewhere()
    {
        if (!testing::OwnPostgresql::isInstalled())
            return;
        testing::OwnPostgresql server;
        const auto outcome = [](const QString& address) {
            const auto isSafe = Store::open(address, Store::Opening::AsItIs).and_then([](const auto& store) {
                return store->read(usesTls);
            });
            return !isSafe ? isSafe.error().message : *isSafe ? "encrypted" : "plain";
        };
        const QString elsewhere = server.location("db.example.com");
        const QString rightCa = "&sslrootcert=" + server.caFile();
        QCOMPARE(outcome(elsewhere + rightCa), "encrypted");
        QVERIFY(outcome(elsewhere).contains("private CA"));
        QVERIFY(outcome(elsewhere + "&sslrootcert=" + server.otherCaFile()).contains("certificate verify failed"));
        QVERIFY(
            outcome(server.location() + "&sslrootcert=" + server.otherCaFile()).contains("certificate verify failed"));
        QVERIFY(outcome(server.location("other.example.com") + rightCa).contains("does not match host name"));
        QCOMPARE(outcome(elsewhere + "&sslmode=require"), "encrypted");
        server.stop();
        server.start(false);
        QVERIFY(outcome(elsewhere + rightCa).contains("add sslmode=disable"));
        QCOMPARE(outcome(elsewhere + "&sslmode=disable"), "plain");
        QCOMPARE(outcome(server.location()), "plain");

        for (const char* here :
             {"postgresql:///belay", "postgresql://[::1]/belay", "postgres:///b?host=/run/postgresql"})
            QVERIFY2(!verifiesServer(here), here);
        for (const char* other :
             {"postgresql://localhost.example.com/b", "postgresql://localhost/b?host=db.example.com",
              "postgresql:///b?host=/run,db.example.com", "postgresql:///b?service=team"})
            QVERIFY2(verifiesServer(other), other);
    }

    void refusesASchemaFromTheFuture_data() { TestDatabase::addRows(); }
    void refusesASchemaFromTheFuture()
    {
        BELAY_FETCH_DATABASE(database);
        QVERIFY(Store::open(database.location()).value()->write([](Db& db) {
            db.run("INSERT INTO belay_schema VALUES (999)");
        }));
        QVERIFY(Store::open(database.location()).error().message.contains("newer version"));
    }

    void upgradesTheFirstSchemaWhole_data() { TestDatabase::addRows(); }
    void upgradesTheFirstSchemaWhole()
    {
        BELAY_FETCH_DATABASE(database);
        writeFirstSchema(
            database.location(),
            {("INSERT INTO instances (name, url, key_reference, headers_reference, ca_certificates) "
              "VALUES ('prod', 'u', 'env:K', '', '')"),
             "INSERT INTO workflows (instance_id, n8n_id, name, tier) VALUES (1, 'w', 'Pay', 'L1')",
             ("INSERT INTO cases (instance_id, execution_id, workflow_id, is_manual, failed_at, state, "
              "tier, owner, message) "
              "VALUES (1, 7, 1, 0, 1000, 'awaiting_approval', 'L1', 'ops', '503')"),
             ("INSERT INTO cases (instance_id, execution_id, workflow_id, is_manual, failed_at, state, tier) "
              "VALUES (1, 8, 1, 0, 3000, 'resolved', 'L1')"),
             ("INSERT INTO executions (instance_id, id, workflow_id, status, mode, started_at, stopped_at, retry_of, "
              "case_id) VALUES (1, 8, 1, 'error', 'webhook', 2500, 3000, 0, 2)"),
             "INSERT INTO audit VALUES (1, 9000, 'ops', 'resolve', 'prod/8', 'pending_manual', 'resolved', '', '', '')",
             ("INSERT INTO replays (case_id, execution_id, workflow, workflow_version, accepts_risk, "
              "shown_risks, reason, requested_by, requested_at, status, changed_at) "
              "VALUES (1, 7, 'original', '', 0, '', 'asked', 'ops', 2000, 'awaiting_approval', 2000)")});

        QVERIFY(Store::open(database.location()).value()->read([](Db& db) {
            const CaseRow row = caseRow(db, 1);
            QCOMPARE(QStringList({row.id.toString(), row.workflowName, row.owner, row.message, nameOf(row.state),
                                  nameOf(row.tier)}),
                     QStringList({"prod/7", "Pay", "ops", "503", "awaiting_approval", "L1"}));
            QCOMPARE(workflows(db).at(0).tier, domain::Tier::L1);
            const Replay waiting = liveReplay(db, 1).value();
            QVERIFY(waiting.reason == "asked" && waiting.choice == domain::ReplayChoice() && !waiting.plan);
            QCOMPARE(roleOf(db, "ops"), domain::Role::Admin);
            QCOMPARE(caseOf(db, {"prod", 8}).state, domain::CaseState::Resolved);
            QCOMPARE(db.integer("SELECT id FROM cases WHERE responded_at = 9000 AND closed_at = 9000"), 2);
            QCOMPARE(db.integer("SELECT MAX(version) FROM belay_schema"), latestSchemaVersion());
        }));
    }

    void erasesTypedText_data() { TestDatabase::addRows(); }
    void erasesTypedText()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = Store::open(database.location()).value();
        Replay edited{.choice = {.edit = {{.pointer = "/0/to", .value = "\"typed.address@example.com\""}}}};
        QVERIFY(store->write([&](Db& db) {
            const qint64 instance = saveInstance(db, {"prod"});
            edited.caseKey = insertCase(db, instance, 1, workflowKey(db, instance, "w"), false, 0);
            edited.key = insertReplay(db, edited, {});
        }));
        const auto isKept = [&] {
            // A server keeps old rows until it vacuums, which is not Belay's to do.
            const QString kept = "SELECT COUNT(*) FROM replays r WHERE CAST(r AS TEXT) LIKE '%typed.address%'";
            if (isServer(database.location()))
                return store->read([&](Db& db) { return db.integer(kept); }).value() > 0;
            return std::ranges::any_of(QStringList{"", "-wal"}, [&](const QString& suffix) {
                QFile file(database.location() + suffix);
                return file.open(QIODevice::ReadOnly) && file.readAll().contains("typed.address");
            });
        };
        QVERIFY(isKept());
        edited.status = ReplayStatus::Failed;
        QVERIFY(store->write([&](Db& db) { updateReplay(db, edited, ReplayStatus::Queued, {}); }));
        QVERIFY(!isKept());
    }

    void keepsToTheFileThatItOpened()
    {
        const TestDatabase database;
        const QString path = database.location();
        const auto add = [](Db& db) { saveInstance(db, {"prod"}); };
        auto store = Store::open(path).value();

        QVERIFY(QFile::rename(path, path + ".moved"));
        QVERIFY(store->write(add).error().message.contains("removed, moved or replaced"));
        QVERIFY(Store::open(path).error().message.contains("removed, moved or replaced"));
        QVERIFY(!QFile::exists(path));

        QVERIFY(QFile::copy(path + ".moved", path));
        QVERIFY(!store->write(add) && !store->read(instances) && !Store::open(path));

        QVERIFY(QFile::remove(path) && QFile::rename(path + ".moved", path));
        QCOMPARE(store->read(instances).value().size(), 0);
        QVERIFY(store->write(add));
        QCOMPARE(Store::open(path).value()->read(instances).value().size(), 1);

        QVERIFY(QFile::rename(path, path + ".moved"));
        store.reset();
        QVERIFY(Store::open(path).error().message.contains("belay.db-wal beside it holds its newest changes"));
        QVERIFY(QFile::rename(path + ".moved", path));
        QCOMPARE(Store::open(path).value()->read(instances).value().size(), 1);

        QVERIFY(QFile::remove(path));
        QCOMPARE(Store::open(path).value()->read(instances).value().size(), 0);
    }

    void makesNoFileWhenOneGoesWhileItIsOpened()
    {
        const QTemporaryDir folder;
        for (int round = 0; round < 100; ++round) {
            const QString path = folder.filePath(QString("%1.db").arg(round));
            const auto first = Store::open(path, Store::Opening::AsItIs).value();
            std::jthread opener([&] {
                while (Store::open(path, Store::Opening::AsItIs) && QFile::exists(path)) {
                }
            });
            std::this_thread::sleep_for(std::chrono::microseconds(500 + 10 * round));
            QVERIFY(QFile::remove(path));
            opener.join();
            QVERIFY(!QFile::exists(path));
        }
    }

    void takesAnyNameForItsFile()
    {
        const QTemporaryDir folder;
        for (const QString name :
             {"a b.db", "100%25 50%.db", "what?mode=ro", "#1.db", "数据.db", "file:a.db", "a\\b"}) {
            QVERIFY(Store::open(folder.filePath(name)).value()->write([](Db& db) { saveInstance(db, {"prod"}); }));
            QVERIFY2(QFileInfo(folder.filePath(name)).size() > 0, qPrintable(name));
        }
    }

    void leavesOtherFilesAloneAndKeepsItsOwnPrivate()
    {
        const TestDatabase other;
        QVERIFY(Store::open(other.location()).value()->write([](Db& db) { db.run("PRAGMA application_id = 7"); }));
        QVERIFY(Store::open(other.location()).error().message.contains("another program"));
        QVERIFY(!(QFile::permissions(other.location()) & (QFile::ReadGroup | QFile::ReadOther)));

        const TestDatabase text;
        QFile file(text.location());
        QVERIFY(file.open(QIODevice::ReadWrite) && file.write("These are a person's notes, not a database.") &&
                file.flush());
        QVERIFY(Store::open(text.location()).error().message.contains("no database"));
        QCOMPARE(file.size(), 43);

        for (const char* mistyped : {"mysql://ops:hunter2@localhost/belay", "postgresql:/ops:hunter2@localhost/belay",
                                     "host=localhost password=hunter2"}) {
            const QString message = Store::open(mistyped).error().message + displayName(mistyped);
            QVERIFY(message.contains("postgresql://") && !message.contains("hunter2"));
        }
    }
};

QTEST_GUILESS_MAIN(TestStore)
#include "tst_store.moc"
