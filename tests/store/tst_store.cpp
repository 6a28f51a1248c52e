#include "models/store/audit.h"
#include "models/store/cases.h"
#include "models/store/instances.h"
#include "models/store/settings.h"
#include "models/store/store.h"
#include "models/store/workflows.h"
#include "tests/support/testdatabase.h"

#include <QFile>

#include <thread>

using namespace belay;
using namespace belay::store;
using belay::testing::TestDatabase;

class TestStore : public QObject {
    Q_OBJECT

private slots:
    void manyCanCreateAndWriteAtOnce_data() { TestDatabase::addRows(); }
    void manyCanCreateAndWriteAtOnce()
    {
        BELAY_FETCH_DATABASE(database);
        const auto count = [&] {
            const auto store = Store::open(database.location());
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
        QVERIFY(Store::open(database.location()).value()->read([&](Db& db) {
            db.run("SELECT pg_terminate_backend(CAST(? AS INTEGER), 5000)", {backend});
        }));
        QVERIFY(store->write([](Db& db) { saveUserRules(db, "{}"); }));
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
        QVERIFY(Store::open(text.location()).error().message.contains("not a database"));
        QCOMPARE(file.size(), 43);

        const QString message = Store::open("mysql://ops:hunter2@localhost/belay").error().message;
        QVERIFY(message.contains("postgresql://") && !message.contains("hunter2"));
    }
};

QTEST_GUILESS_MAIN(TestStore)
#include "tst_store.moc"
