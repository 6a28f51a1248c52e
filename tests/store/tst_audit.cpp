#include "models/store/audit.h"
#include "models/store/auditchain.h"
#include "models/store/store.h"
#include "tests/support/testdatabase.h"

#include <QCryptographicHash>
#include <QRandomGenerator>

#include <thread>

using namespace belay;
using namespace belay::store;
using Problem = AuditVerification::Problem;

namespace {

domain::Redacted plain(const QString& text)
{
    return domain::Redacted().derive([&](const QString&) { return text; });
}

/// Entry N is about the case prod/N. The engine wrote the odd ones.
std::unique_ptr<Store> logOfTen(const testing::TestDatabase& database)
{
    std::unique_ptr<Store> store = Store::open(database.location()).value();
    store->write([](Db& db) {
        for (int n = 1; n <= 10; ++n) {
            appendAudit(db, {.isByEngine = n % 2 == 1,
                             .action = n % 2 == 1 ? "open" : "note",
                             .caseName = QString("prod/%1").arg(n),
                             .reason = plain(n == 4 ? "Hóa ĐƠN 订单 100%" : "routine")});
        }
    });
    return store;
}

/// As the owner of the database could. Nothing of it stays.
AuditVerification verifyAfter(Store& store, const std::function<void(Db&)>& tamper, const QString& head = {})
{
    AuditVerification found;
    const Result<> undone = store.write([&](Db& db) {
        if (db.isPostgres()) {
            // Turns the trigger off: `Db` prepares its statements, and PostgreSQL prepares no DROP.
            db.run("SELECT set_config('session_replication_role', 'replica', true)");
        } else {
            db.run("DROP TRIGGER audit_no_update");
            db.run("DROP TRIGGER audit_no_delete");
        }
        tamper(db);
        found = verifyAudit(db, head);
        throw Abort{{Error::Code::Failed, "undone"}};
    });
    if (undone.error().message != "undone")
        testing::failTest(undone.error().message);
    return found;
}

auto running(const QString& statements)
{
    return [=](Db& db) {
        for (const QString& statement : statements.split("; "))
            db.run(statement);
    };
}

std::vector<AuditEntry> entries(Store& store)
{
    return store.read([](Db& db) { return auditEntries(db, {}, AuditOrder::OldestFirst, 0, 1000); }).value();
}

AuditVerification verify(Store& store, const QString& head = {})
{
    return store.read([&](Db& db) { return verifyAudit(db, head); }).value();
}

} // namespace

class TestAudit : public QObject {
    Q_OBJECT

private slots:
    void hashesAsDocumented()
    {
        const AuditEntry entry{7, 1500, "ops", "note", "prod/1", "", "é", "why", "ab", ""};
        const QByteArray hashed = "2:ab4:15003:ops4:note6:prod/10:2:é3:why";
        QCOMPARE(hashOf(entry).toLatin1(), QCryptographicHash::hash(hashed, QCryptographicHash::Sha256).toHex());
    }

    void chainsEntries_data() { testing::TestDatabase::addRows(); }
    void chainsEntries()
    {
        BELAY_FETCH_DATABASE(database);
        QCOMPARE(verify(*Store::open(database.location()).value()).message, "The log is empty.");

        const auto store = logOfTen(database);
        const std::vector<AuditEntry> all = entries(*store);
        QCOMPARE(all[0].actor, engineActor);
        QCOMPARE(all[1].actor, store->user());
        QCOMPARE(all[0].previousHash, chainStart());
        QCOMPARE(all[1].previousHash, all[0].hash);
        QCOMPARE(store->read(revision).value(), 10);

        const AuditVerification found = verify(*store);
        QCOMPARE(found.problem, Problem::None);
        QCOMPARE(found.entries, 10);
        QCOMPARE(found.head, all.back().hash);

        QVERIFY(!store->write(running("UPDATE audit SET actor = 'x'")));
        QVERIFY(!store->write(running("DELETE FROM audit")));
    }

    void verifiesWhateverTextWasLogged_data() { testing::TestDatabase::addRows(); }
    void verifiesWhateverTextWasLogged()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = Store::open(database.location()).value();
        constexpr char16_t awkward[] = {0, 0xfeff, 0xfffe, 0xffff, 0xd83d, 0xde00, '\r', '\n', '\'', '\\', '?', u'订'};
        QRandomGenerator random(1);
        QVERIFY(store->write([&](Db& db) {
            for (int n = 0; n < 300; ++n) {
                QString text;
                for (int length = random.bounded(5); length > 0; --length)
                    text += QChar(awkward[random.bounded(int{std::size(awkward)})]);
                appendAudit(db, {.action = "note", .caseName = text, .reason = plain(text)});
            }
        }));
        QCOMPARE(verify(*store).message, "The chain is intact up to entry 300, the newest.");
    }

    void keepsOneChainWithManyWriters_data() { testing::TestDatabase::addRows(); }
    void keepsOneChainWithManyWriters()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = Store::open(database.location()).value();
        {
            std::vector<std::jthread> writers(4);
            for (std::jthread& writer : writers) {
                writer = std::jthread([&] {
                    const auto own = Store::open(database.locationApart()).value();
                    for (int n = 0; n < 25; ++n)
                        own->writeLightly([](Db& db) { appendAudit(db, {.action = "note"}); });
                });
            }
        }
        QCOMPARE(verify(*store).message, "The chain is intact up to entry 100, the newest.");
    }

    void namesTheFirstBadEntry_data() { testing::TestDatabase::addRows(); }
    void namesTheFirstBadEntry()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = logOfTen(database);
        AuditEntry forged = entries(*store)[3];
        forged.actor = "someone";

        const std::tuple<QString, Problem, qint64> tamperings[] = {
            {"UPDATE audit SET at = at + 1 WHERE seq = 4", Problem::Altered, 4},
            {"UPDATE audit SET actor = 'x' WHERE seq IN (4, 8)", Problem::Altered, 4},
            {"UPDATE audit SET action = 'x' WHERE seq = 1", Problem::Altered, 1},
            {"UPDATE audit SET case_name = '' WHERE seq = 10", Problem::Altered, 10},
            {"UPDATE audit SET value_before = 'x' WHERE seq = 4", Problem::Altered, 4},
            {"UPDATE audit SET value_after = reason, reason = '' WHERE seq = 4", Problem::Altered, 4},
            {"UPDATE audit SET previous_hash = 'x' WHERE seq = 4", Problem::Altered, 4},
            {"UPDATE audit SET hash = 'x' WHERE seq = 4", Problem::Altered, 4},
            {"UPDATE audit SET actor = 'someone', hash = '" + hashOf(forged) + "' WHERE seq = 4", Problem::Altered, 4},
            {"DELETE FROM audit WHERE seq = 1", Problem::Removed, 1},
            {"DELETE FROM audit WHERE seq IN (5, 6, 9)", Problem::Removed, 5},
            {"DELETE FROM audit WHERE seq = 5; UPDATE audit SET actor = 'x' WHERE seq = 6", Problem::Removed, 5},
            {"UPDATE audit SET seq = 11 WHERE seq = 3", Problem::Reordered, 3},
            {"UPDATE audit SET seq = 12 WHERE seq = 10", Problem::Reordered, 10},
            {"UPDATE audit SET seq = 0 WHERE seq = 3", Problem::Reordered, 0},
            {"UPDATE audit SET seq = 0 WHERE seq = 3; UPDATE audit SET seq = 3 WHERE seq = 7; "
             "UPDATE audit SET seq = 7 WHERE seq = 0",
             Problem::Reordered, 3},
        };
        for (const auto& [statements, problem, seq] : tamperings) {
            const AuditVerification found = verifyAfter(*store, running(statements));
            QVERIFY2(found.problem == problem && found.seq == seq, qPrintable(statements + ": " + found.message));
            QVERIFY(found.message.startsWith(QString("Entry %1 ").arg(seq)));
        }
    }

    void findsACutTailByTheHead_data() { testing::TestDatabase::addRows(); }
    void findsACutTailByTheHead()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = logOfTen(database);
        const std::vector<AuditEntry> all = entries(*store);
        const auto cut = running("DELETE FROM audit WHERE seq > 7");
        QCOMPARE(verifyAfter(*store, cut).problem, Problem::None);
        QCOMPARE(verifyAfter(*store, cut, all[9].hash).problem, Problem::TailCut);
        QCOMPARE(verifyAfter(*store, cut, all[9].hash).seq, 8);
        QCOMPARE(verifyAfter(*store, running("DELETE FROM audit"), all[9].hash).problem, Problem::TailCut);
        QCOMPARE(verify(*store, ' ' + all[4].hash.toUpper() + '\n').problem, Problem::None);
        QCOMPARE(store->read([](Db& db) { return verifyAudit(db, "abc"); }).error().code, Error::Code::BadInput);
    }

    void filtersAndPages_data() { testing::TestDatabase::addRows(); }
    void filtersAndPages()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = logOfTen(database);
        using Numbers = QList<qint64>;
        const auto list = [&](const AuditFilter& filter, AuditOrder order = {}, qint64 past = 0, int limit = 3) {
            Numbers numbers;
            const auto found = store->read([&](Db& db) { return auditEntries(db, filter, order, past, limit); });
            for (const AuditEntry& entry : found.value())
                numbers << entry.seq;
            return numbers;
        };
        const AuditEntry sixth = entries(*store)[5];
        QCOMPARE(list({}, AuditOrder::OldestFirst, 8), (Numbers{9, 10}));
        QCOMPARE(list({}, AuditOrder::NewestFirst), (Numbers{10, 9, 8}));
        QCOMPARE(list({.action = "open"}, AuditOrder::NewestFirst, 5), (Numbers{3, 1}));
        QCOMPARE(list({.actor = engineActor}), (Numbers{1, 3, 5}));
        QCOMPARE(list({.onlyPeople = true}), (Numbers{2, 4, 6}));
        QCOMPARE(list({.caseNames = {"prod/9", "prod/1"}}), (Numbers{1, 9}));
        QCOMPARE(list({.since = sixth.at}), (Numbers{1, 2, 3}));
        QCOMPARE(list({.until = sixth.at}), Numbers{});
        QCOMPARE(list({.search = "hoa don 订单"}), Numbers{4});
        QCOMPARE(list({.search = "%"}), Numbers{4});
        QCOMPARE(list({.search = "ROUTINE note"}), (Numbers{2, 6, 8}));
        QCOMPARE(list({.search = sixth.hash.left(12)}), Numbers{6});
        QCOMPARE(store->read(auditActions).value(), (QStringList{"note", "open"}));
        QCOMPARE(store->read(auditActors).value(), (QStringList{engineActor, store->user()}));
    }
};

QTEST_GUILESS_MAIN(TestAudit)
#include "tst_audit.moc"
