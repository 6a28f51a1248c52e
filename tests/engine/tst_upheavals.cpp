#include "models/domain/cases/lostruns.h"
#include "models/store/leases.h"
#include "tests/engine/desk.h"

#include <QRandomGenerator>

using namespace belay;
using namespace belay::testing;
using domain::lostRunsStep;
using State = FaultyN8n::State;
using Ids = QList<qint64>;

namespace {

/// The next run gets the id after `lastKept`.
void rollBack(Desk& desk, qint64 lastKept)
{
    desk.n8n.with([&](State& state) {
        std::erase_if(state.runs, [&](const auto& entry) { return entry.first > lastKept; });
        state.lastId = lastKept;
    });
}

qint64 timesLogged(Desk& desk, const QString& action)
{
    return desk.read(
        [&](store::Db& db) { return db.integer("SELECT COUNT(*) FROM audit WHERE action = ?", {action}); });
}

} // namespace

class TestUpheavals : public QObject {
    Q_OBJECT

private slots:
    void namesLostRuns()
    {
        const domain::RunId id{"prod", 2 * lostRunsStep + 12};
        QCOMPARE(id.toString(), "prod/12~2");
        QVERIFY(domain::RunId::parse("prod/12~2") == id);
        for (const char* typed :
             {"prod/12~", "prod/12~0", "prod/~1", "prod/w7~1", "prod/12~1~1", "prod/12~99999999999"})
            QVERIFY2(!domain::RunId::parse(typed), typed);
    }

    void aLostCaseKeepsItsPastAndCannotReplayItsHeir_data() { TestDatabase::addRows(); }
    void aLostCaseKeepsItsPastAndCannotReplayItsHeir()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        const qint64 id = desk.n8n.add({.httpCode = "429"});
        desk.n8n.with([](State& state) { state.retry = State::Retry::Fails; });
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.replay(id), "failed");
        const QString actions = desk.actions(id);
        const QString message = desk.detail(id).row.message;

        rollBack(desk, 0);
        for (int count = 0; count < 3; ++count)
            desk.n8n.add({.isFresh = true});
        QCOMPARE(desk.sync(), "");

        const qint64 lost = lostRunsStep + id;
        QCOMPARE(desk.cases(), (Ids{1, 2, 3, lost}));
        QCOMPARE(desk.actions(id), "open");
        QCOMPARE(desk.actions(lost), actions);
        QCOMPARE(desk.detail(lost).row.message, message);
        QCOMPARE(desk.detail(lost).attempts.back().run.retryOf, lost);
        QCOMPARE(desk.replay(lost, {.acceptsRisk = true, .reason = "A try"}), "refused");
        QCOMPARE(desk.n8n.retryRequests(), 1);
        QCOMPARE(desk.replay(id), "failed");
        QCOMPARE(timesLogged(desk, "instance_reset"), 1);
    }

    void aReplayBeforeTheSyncHasNoticedIsHeldBack()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 id = desk.n8n.add();
        QCOMPARE(desk.sync(), "");
        rollBack(desk, 0);
        desk.n8n.add({.isFresh = true});
        QCOMPARE(desk.replay(id), "held_back");
        QCOMPARE(desk.n8n.retryRequests(), 0);
    }

    void aBackupDoesNotBringBackWhatWasMended()
    {
        const TestDatabase database;
        Desk desk(database);
        const qint64 mended = desk.n8n.add();
        const qint64 triedAgain = desk.n8n.add();
        const qint64 untouched = desk.n8n.add();
        desk.n8n.add({.status = "success", .retryOf = mended});
        desk.n8n.add({.retryOf = triedAgain});
        QCOMPARE(desk.sync(), "");

        rollBack(desk, untouched);
        const qint64 next = desk.n8n.add({.isFresh = true});
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), (Ids{mended, triedAgain, untouched, next}));
        QCOMPARE(desk.state(mended), "resolved");
        QCOMPARE(desk.replay(triedAgain), "refused");
        QCOMPARE(desk.replay(untouched), "succeeded");
    }

    void deletingRunsIsNoReset()
    {
        const TestDatabase database;
        Desk desk(database);
        const Ids ids = {desk.n8n.add(), desk.n8n.add()};
        QCOMPARE(desk.sync(), "");
        desk.n8n.with([&](State& state) { state.runs.erase(ids.back()); });
        const qint64 next = desk.n8n.add({.isFresh = true});
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), ids + Ids{next});
        QCOMPARE(timesLogged(desk, "instance_reset"), 0);
    }

    void missesNothingOverRandomResets_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = 0; seed < 12; ++seed)
            QTest::addRow("seed %d", seed) << seed;
    }
    /// Some runs are not saved, so the new ids need not meet an old one, and they may or may not pass the highest.
    void missesNothingOverRandomResets()
    {
        QFETCH(int, seed);
        QRandomGenerator random(seed);
        const TestDatabase database;
        Desk desk(database);
        QStringList expected;
        for (int life = 0; life < 3; ++life) {
            const QString workflow = QString("life%1").arg(life);
            for (int count = random.bounded(1, 12); count > 0; --count) {
                desk.n8n.with([&](State& state) { state.lastId += random.bounded(seed % 3 + 1); });
                const bool fails = random.bounded(3) > 0;
                const qint64 id =
                    desk.n8n.add({.status = fails ? "error" : "success", .workflowId = workflow, .isFresh = life > 0});
                if (fails)
                    expected << workflow + ' ' + QString::number(id);
            }
            QCOMPARE(desk.sync(), "");
            // A made-up run lasts two seconds.
            desk.n8n.with([](State& state) {
                for (auto& entry : state.runs)
                    entry.second.endedAt -= 10'000;
            });
            desk.store().write([](store::Db& db) {
                db.run("UPDATE executions SET started_at = started_at - 10000, stopped_at = stopped_at - 10000 "
                       "WHERE workflow_id NOT IN (SELECT id FROM workflows WHERE n8n_id = 'life0')");
            });
            rollBack(desk,
                     random.bounded(2) * random.bounded(desk.n8n.with([](State& state) { return state.lastId; })));
        }

        QStringList found;
        for (const qint64 id : desk.cases())
            found << desk.detail(id).row.workflowId + ' ' + QString::number(id % lostRunsStep);
        found.sort();
        expected.sort();
        QCOMPARE(found, expected);
    }

    void carriesOnWhenTheClockIsPutBack_data() { TestDatabase::addRows(); }
    void carriesOnWhenTheClockIsPutBack()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        const qint64 id = desk.n8n.add();
        desk.n8n.with([](State& state) { state.retry = State::Retry::Fails; });
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.replay(id), "failed");
        // As an engine on another machine left it, by a clock that was three hours ahead.
        QVERIFY(desk.store().write([&](store::Db& db) {
            const qint64 then = db.now() + 10'800'000;
            store::takeLease(db, desk.instance, "elsewhere", 10'800'000);
            db.run("UPDATE instances SET synced_at = ?, sync_complete_at = ?", {then, then});
            db.run("UPDATE replays SET changed_at = ?", {then});
            db.run("INSERT INTO services VALUES ('api.example.com', ?, ?)", {then, then + 60'000});
        }));

        QCOMPARE(desk.replay(id), "failed");
        const qint64 next = desk.n8n.add();
        QCOMPARE(desk.sync(), "");
        QCOMPARE(desk.cases(), (Ids{id, next}));
        QCOMPARE(timesLogged(desk, "clock_set_back"), 1);
        const auto quietMs = [](store::Db& db) { return db.integer("SELECT quiet_until FROM services") - db.now(); };
        QVERIFY(desk.read(quietMs) > 0 && desk.read(quietMs) <= 60'000);
    }
};

QTEST_GUILESS_MAIN(TestUpheavals)
#include "tst_upheavals.moc"
