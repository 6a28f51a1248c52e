#include "models/engine/casecommands.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/tables/caserowcache.h"
#include "models/tables/queuemodel.h"
#include "tests/benchmark/madeup.h"
#include "tests/support/testdatabase.h"

#include <QAbstractItemModelTester>
#include <QSemaphore>
#include <QSignalSpy>
#include <QThread>

#include <random>

using namespace belay;
using namespace belay::tables;
using domain::Event;
using testing::BulkRun;

namespace {

/// A later id fails later, so without tiers it stands higher.
BulkRun failure(qint64 id, const QString& workflow = "Orders")
{
    return {.id = id, .workflow = workflow, .at = 1'700'000'000'000 + id * 1000};
}

struct Queue {
    testing::TestDatabase database;
    std::unique_ptr<store::Store> store = store::Store::open(database.location()).value();
    Session session{database.location()};
    QueueModel model{session};
    QAbstractItemModelTester tester{&model};

    /// Such as "3x2 1": execution numbers, with the count of a group.
    QString rows() const
    {
        QStringList words;
        for (int row = 0; row < model.rowCount(); ++row) {
            const store::CaseRow* loaded = model.caseAt(row);
            const int count = model.entryAt(row).count;
            words << (loaded ? QString::number(loaded->id.execution) : "?") +
                         (count > 1 ? 'x' + QString::number(count) : QString());
        }
        return words.join(' ');
    }

    void add(const std::vector<BulkRun>& runs) const { QVERIFY(testing::admit(*store, "prod", runs)); }
    void resolve(qint64 id) const { QVERIFY(engine::act(*store, {"prod", id}, Event::Resolve, "Done by hand")); }
};

Result<int> one(store::Store&, const std::stop_token&)
{
    return 1;
}

} // namespace

class TestQueueModel : public QObject {
    Q_OBJECT

private slots:
    void sessionDeliversOnlyWhatIsStillWanted()
    {
        const testing::TestDatabase database;
        Session session(database.location());
        QStringList delivered;
        auto gone = std::make_unique<QObject>();
        session.run(Lane::Quick, gone.get(), one, [&](const Result<int>&) { delivered << "dead"; });
        gone.reset();
        session.run(Lane::Quick, this, one, [&](const Result<int>&) { delivered << "cancelled"; }).cancel();
        session.run(
            Lane::Quick, this,
            [](store::Store&, const std::stop_token&) { return Result<QThread*>(QThread::currentThread()); },
            [&](const Result<QThread*>& worker) {
                QVERIFY(*worker != thread());
                QCOMPARE(QThread::currentThread(), thread());
                delivered << "wanted";
            });
        QTRY_COMPARE(delivered, QStringList{"wanted"});
    }

    void sessionEndsByStoppingWaitsAndFinishingCommands()
    {
        const testing::TestDatabase database;
        std::vector<int> carriedOut;
        QSemaphore waiting;
        QSemaphore stopped;
        {
            Session session(database.location());
            const auto wait = [&](store::Store&, const std::stop_token& stop) -> Result<> {
                const std::stop_callback onStop(stop, [&] { stopped.release(); });
                waiting.release();
                stopped.acquire();
                return {};
            };
            session.run(Lane::Network, this, wait, [](const Result<>&) { QFAIL("Delivered after the end"); });
            waiting.acquire();
            for (int number = 1; number <= 3; ++number) {
                const auto command = [&carriedOut, number](store::Store&, const std::stop_token& stop) -> Result<> {
                    carriedOut.push_back(stop.stop_requested() ? 0 : number);
                    return {};
                };
                session.run(Lane::Command, this, command, [](const Result<>&) {});
            }
        }
        QCoreApplication::processEvents();
        QCOMPARE(carriedOut, (std::vector{1, 2, 3}));
    }

    void saysWhyTheDatabaseDoesNotOpen()
    {
        const QTemporaryDir folder;
        Session session(folder.path());
        const QueueModel model(session);
        QTRY_VERIFY(session.error().contains("It is a folder"));
        QTRY_COMPARE(model.error(), session.error());
        QVERIFY(!session.isOpen());
    }

    void followsAnyChangeWithoutAReset()
    {
        Queue queue;
        std::mt19937 random(3);
        qint64 lastId = 0;
        for (const bool isGrouped : {false, true}) {
            const QueueQuery query{.isGrouped = isGrouped};
            queue.model.setQuery(query);
            QTRY_VERIFY(queue.model.isListed());
            const QSignalSpy resets(&queue.model, &QueueModel::modelReset);
            const auto identity = [&](const QueueEntry& entry) { return isGrouped ? entry.causeKey : entry.caseKey; };
            for (int round = 0; round < 8; ++round) {
                std::vector<std::pair<QPersistentModelIndex, qint64>> before;
                before.reserve(queue.model.rowCount());
                for (int row = 0; row < queue.model.rowCount(); ++row)
                    before.emplace_back(queue.model.index(row), identity(queue.model.entryAt(row)));

                std::vector<BulkRun> runs(5);
                std::ranges::generate(runs, [&] { return failure(++lastId, QString("w%1").arg(random() % 9)); });
                queue.add(runs);
                queue.resolve(lastId - 1);
                if (lastId > 5)
                    queue.resolve(lastId - 7);
                QVERIFY(engine::setTier(*queue.store, "prod", runs[0].workflow, domain::Tier(random() % 5)));

                const std::vector<QueueEntry> expected =
                    queue.store->read([&](store::Db& db) { return listQueue(db, query, 0, 0); })->entries;
                const auto shown = [&] {
                    std::vector<QueueEntry> entries(queue.model.rowCount());
                    for (size_t row = 0; row < entries.size(); ++row)
                        entries[row] = queue.model.entryAt(static_cast<int>(row));
                    return entries;
                };
                QTRY_VERIFY(shown() == expected);
                for (const auto& [index, was] : before) {
                    QCOMPARE(index.isValid(), std::ranges::count(expected, was, identity) == 1);
                    QVERIFY(!index.isValid() || identity(queue.model.entryAt(index.row())) == was);
                }
            }
            QCOMPARE(resets.size(), 0);
        }
    }

    void keepsTheOpenCaseInItsRow()
    {
        Queue queue;
        queue.add({failure(1, "Mail"), failure(2), failure(3)});
        QTRY_COMPARE(queue.rows(), "3x2 1");
        const QPersistentModelIndex open = queue.model.index(0);
        queue.model.setOpenCase(queue.model.entryAt(0).caseKey);

        queue.add({failure(4)});
        QTRY_COMPARE(queue.rows(), "3x3 1");
        queue.resolve(3);
        QTRY_COMPARE(queue.rows(), "3 4x2 1");
        QCOMPARE(open.row(), 0);
        QTRY_VERIFY(open.data(Qt::AccessibleTextRole).toString().contains("resolved, prod/3"));

        queue.model.setOpenCase(queue.model.entryAt(1).caseKey);
        QTRY_COMPARE(queue.rows(), "4x2 1");
    }

    void whileHeldOnlyAppends()
    {
        Queue queue;
        QSignalSpy waiting(&queue.model, &QueueModel::waitingChanged);
        QTRY_VERIFY(queue.model.isListed());
        queue.model.setHeld(true);
        queue.add({failure(5, "a")});
        QTRY_COMPARE(queue.rows(), "5");
        queue.add({failure(2, "b")});
        QTRY_COMPARE(queue.rows(), "5 2");

        queue.resolve(5);
        queue.add({failure(6, "c"), failure(7, "d"), failure(8, "b")});
        QTRY_COMPARE(waiting.last().first().toInt(), 2);
        QCOMPARE(queue.rows(), "5 2x2");
        queue.model.catchUp();
        QTRY_COMPARE(queue.rows(), "8x2 7 6");

        queue.add({failure(9, "e")});
        QTRY_COMPARE(waiting.last().first().toInt(), 1);
        queue.model.setHeld(false);
        QTRY_COMPARE(queue.rows(), "9 8x2 7 6");
        QCOMPARE(waiting.last().first().toInt(), 0);
    }

    void showsAPageThenAllAndDropsOvertakenQueries()
    {
        Queue queue;
        std::vector<BulkRun> runs;
        for (int id = 1; id <= 200; ++id)
            runs.push_back(failure(id));
        queue.add(runs);
        QList<int> sizes;
        connect(&queue.model, &QueueModel::modelReset, this, [&] { sizes << queue.model.rowCount(); });
        queue.model.setQuery({.filter = {.search = "nothing"}});
        queue.model.setQuery({.isGrouped = false});
        QTRY_COMPARE(queue.model.rowCount(), 200);
        QCOMPARE(sizes, QList{queuePageSize});
        QCOMPARE(queue.model.facets().openCases, 200);
        QTRY_VERIFY(queue.model.caseAt(199));
        QCOMPARE(queue.model.caseAt(199)->id.execution, 1);
    }

    void cachesABoundedNumberOfRows()
    {
        const testing::TestDatabase database;
        Session session(database.location());
        CaseRowCache cache(session, nullptr);
        for (qint64 key = 1; key <= CaseRowCache::capacity + 1; ++key)
            cache.add({{.key = key}});
        QVERIFY(!cache.find(1));
        QVERIFY(cache.find(2));
    }
};

QTEST_GUILESS_MAIN(TestQueueModel)
#include "tst_queuemodel.moc"
