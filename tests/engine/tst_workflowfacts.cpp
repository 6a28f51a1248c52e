#include "models/engine/engine.h"
#include "models/engine/workflows/workflowcommands.h"
#include "models/store/redelivery.h"
#include "models/store/workflows.h"
#include "tests/engine/desk.h"

#include <QRandomGenerator>
#include <QUrlQuery>

using namespace belay;
using namespace belay::testing;
using domain::Check;
using domain::Safety;
using domain::Tier;
using State = FaultyN8n::State;

namespace {

MadeUpRun order(const QJsonValue& number, const QString& status = "success")
{
    return {.status = status, .items = {QJsonObject{{"order", number}}}};
}

Result<> useOrderAsKey(Desk& desk)
{
    return engine::setBusinessKey(desk.store(), {{"prod", "wf1"}}, {"Webhook", "/order"});
}

Check redelivery(Desk& desk, qint64 execution)
{
    return desk.read([&](store::Db& db) { return store::redeliveryCheck(db, store::caseOf(db, {"prod", execution})); });
}

/// Lists 30 workflows, the last with the tag L1, and no execution.
Reply catalogue(const QUrl& url, int paddingBytes, bool repeatsCursor)
{
    constexpr int total = 30;
    const QUrlQuery query(url);
    const int first = repeatsCursor ? 0 : query.queryItemValue("cursor").toInt();
    const int end = url.path().endsWith("/workflows") ? first + std::min(query.queryItemValue("limit").toInt(), 20) : 0;
    QJsonArray rows;
    for (int id = first; id < std::min(end, total); ++id) {
        rows.append(QJsonObject{{"id", QString::number(id)},
                                {"name", "Mail to someone@example.com"},
                                {"staticData", QString(id < 20 ? paddingBytes : 0, 'x')},
                                {"tags", QJsonArray{QJsonObject{{"name", id == total - 1 ? "Tier L1" : "billing"}}}}});
    }
    return {200,
            toJson(QJsonObject{{"data", rows}, {"nextCursor", end > 0 && end < total ? QString::number(end) : ""}})};
}

} // namespace

class TestWorkflowFacts : public QObject {
    Q_OBJECT

private slots:
    void tagsNameTheStrictestTier()
    {
        const QList<std::pair<QString, int>> tags{{"L1", 1},  {"tier:l2", 2}, {"Tier L3", 3}, {"l4", 4},  {"L5", 0},
                                                  {"L10", 0}, {"html1", 0},   {"not L1", 0},  {"tier", 0}};
        QRandomGenerator random(3);
        for (int round = 0; round < 500; ++round) {
            domain::WorkflowFacts facts{.hasGate = random.bounded(10) == 0};
            int strictest = facts.hasGate ? 1 : 5;
            for (int count = random.bounded(4); count > 0; --count) {
                const auto& [tag, level] = tags[random.bounded(tags.size())];
                facts.tags << tag;
                strictest = level == 0 ? strictest : std::min(strictest, level);
            }
            QCOMPARE(nameOf(tierFloorOf(facts).tier), strictest == 5 ? "unassigned" : QString("L%1").arg(strictest));
        }
    }

    void readsTheListOnceWhateverItsFaults_data()
    {
        QTest::addColumn<QString>("fault");
        QTest::addColumn<int>("requests");
        QTest::addColumn<int>("listed");
        QTest::newRow("none") << "" << 2 << 30;
        QTest::newRow("pages too large") << "large" << 4 << 30;
        QTest::newRow("repeated cursor") << "cursor" << 2 << 20;
        QTest::newRow("no scope") << "forbidden" << 1 << 0;
    }
    void readsTheListOnceWhateverItsFaults()
    {
        QFETCH(QString, fault);
        QFETCH(int, listed);
        const TestDatabase database;
        Desk desk(database);
        std::atomic<int> lists = 0;
        std::atomic<int> looks = 0;
        const LoopbackServer server([&](const Request& request) {
            const bool isList = request.url.path().endsWith("/workflows");
            ++(isList ? lists : looks);
            if (isList && fault == "forbidden")
                return Reply{403, toJson(QJsonObject{{"message", "Forbidden"}})};
            return catalogue(request.url, fault == "large" ? 1'700'000 : 0, fault == "cursor");
        });
        QVERIFY(desk.store().write([&](store::Db& db) {
            store::saveInstance(db, {"prod", server.url(), "env:BELAY_DESK_KEY"});
        }));

        const engine::Engine engine(database.location(), {});
        const auto isRead = [&](store::Db& db) { return store::catalogueStatus(db, desk.instance).readAt > 0; };
        QVERIFY(waitUntil([&] { return desk.read(isRead); }, "the list to be read"));
        QVERIFY(waitUntil([&, then = looks.load()] { return looks > then + 1; }, "the sync to go on"));
        QTEST(lists.load(), "requests");
        const std::vector<store::WorkflowRow> rows = desk.read(store::workflows);
        QCOMPARE(std::ssize(rows), listed);
        QCOMPARE(std::ranges::count(rows, Tier::L1, &store::WorkflowRow::tier), listed / 30);
        QVERIFY(std::ranges::none_of(rows, [](const auto& row) { return row.name.contains("someone@"); }));
        QCOMPARE(desk.read(store::catalogueProblems).isEmpty(), listed == 30);
        QCOMPARE(desk.read(store::instances).front().sync.error, "");
    }

    void readsKeysByPagesAndOnlyOnce_data() { TestDatabase::addRows(); }
    void readsKeysByPagesAndOnlyOnce()
    {
        BELAY_FETCH_DATABASE(database);
        Desk desk(database);
        desk.n8n.add(order(1));
        // Made-up runs start ten seconds apart, so this is more than three days.
        desk.n8n.with([](State& state) { state.lastId += 30'000; });
        const qint64 alone = desk.n8n.add(order(1, "error"));
        const qint64 repeated = desk.n8n.add(order(500, "error"));
        for (int number = 2; number < 700; ++number)
            desk.n8n.add(order(QString::number(number)));
        QCOMPARE(desk.sync(), "");

        QVERIFY(useOrderAsKey(desk));
        QCOMPARE(redelivery(desk, repeated).note, Check::Note::Idle);
        const auto requestsOfSync = [&] {
            desk.n8n.with([](State& state) { state.requests = 0; });
            desk.sync();
            return desk.n8n.with([](State& state) { return state.requests; });
        };
        QVERIFY(requestsOfSync() < 60);
        QCOMPARE(redelivery(desk, repeated).safety, Safety::Risky);
        QCOMPARE(redelivery(desk, alone).safety, Safety::Safe);
        QCOMPARE(redelivery(desk, alone).note, Check::Note::Passed);
        QCOMPARE(desk.read([&](store::Db& db) { return db.integer("SELECT MIN(execution_id) FROM run_keys"); }), alone);
        QVERIFY(requestsOfSync() < 15);
    }

    void findsTheKeyPastFaults_data()
    {
        QTest::addColumn<QString>("fault");
        for (const char* fault : {"unreadable", "pruned", "cursor"})
            QTest::newRow(fault) << fault;
    }
    void findsTheKeyPastFaults()
    {
        QFETCH(QString, fault);
        const TestDatabase database;
        Desk desk(database);
        const qint64 alone = desk.n8n.add(order(0, "error"));
        const qint64 repeated = desk.n8n.add(order(3, "error"));
        for (int number = 1; number < 40; ++number)
            desk.n8n.add(order(number));
        QCOMPARE(desk.sync(), "");
        desk.n8n.with([&](State& state) {
            state.ignoresCursor = fault == "cursor";
            if (fault == "unreadable")
                state.unreadable = {20};
            if (fault == "pruned")
                state.runs.erase(20);
        });
        QVERIFY(useOrderAsKey(desk));
        QCOMPARE(desk.sync(), "");
        QCOMPARE(redelivery(desk, repeated).detail, "Execution 5 has the same business key, and succeeded.");
        QCOMPARE(redelivery(desk, alone).detail.startsWith("Execution 20 could not be read"), fault != "cursor");
    }

    void weighsWhatTheOtherDeliveryDid()
    {
        const TestDatabase database;
        Desk desk(database);
        const auto refused = [](int number) {
            MadeUpRun run = order(number, "error");
            run.stepParameters = postTo("https://bank.example.com/payments");
            run.httpCode = "429";
            return run;
        };
        const qint64 first = desk.n8n.add(refused(1));
        const qint64 second = desk.n8n.add(refused(1));
        const qint64 beforeStop = desk.n8n.add(refused(2));
        MadeUpRun stopped = order(2, "canceled");
        stopped.isStoppedByHand = true;
        desk.n8n.add(stopped);
        const qint64 common = desk.n8n.add(refused(3));
        for (int count = 0; count < 101; ++count)
            desk.n8n.add(order(3));
        QVERIFY(useOrderAsKey(desk));
        QCOMPARE(desk.sync(), "");
        QVERIFY(redelivery(desk, beforeStop).detail.endsWith("no record of what it wrote."));
        QVERIFY(redelivery(desk, common).detail.startsWith("More than 100 other runs"));

        // Both have booked, which neither replay would do again. Nor does a case's own retry count.
        desk.n8n.with([&](State& state) {
            state.retry = State::Retry::Fails;
            state.currentWorkflow = refused(1).workflow();
        });
        QVERIFY2(desk.replay(first) == "failed", qPrintable(desk.lastMessage));
        QCOMPARE(desk.sync(), "");
        QCOMPARE(redelivery(desk, first).safety, Safety::Safe);
        QCOMPARE(redelivery(desk, second).note, Check::Note::Caution);

        desk.n8n.with([](State& state) { state.retry = State::Retry::IsLost; });
        QCOMPARE(desk.replay(first), "unknown");
        QCOMPARE(desk.replay(second), "refused");
        QVERIFY(desk.lastMessage.contains("a replay of it has been sent"));
    }
};

QTEST_GUILESS_MAIN(TestWorkflowFacts)
#include "tst_workflowfacts.moc"
