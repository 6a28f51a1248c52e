#include "models/engine/casecommands.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/store/audit.h"
#include "models/store/queue.h"
#include "models/store/sieves.h"
#include "models/store/workflows.h"
#include "tests/benchmark/madeup.h"
#include "tests/support/testdatabase.h"

#include <random>

using namespace belay;
using namespace belay::domain;
using store::QueueFilter;
using testing::BulkRun;

namespace {

constexpr qint64 start = 1'700'000'000'000;

std::vector<store::CaseRow> listed(store::Store& store, const QueueFilter& filter, int limit = 0)
{
    return store.read([&](store::Db& db) { return store::caseRows(db, store::caseKeys(db, filter, limit)); }).value();
}

QString namesListed(store::Store& store, const QueueFilter& filter, int limit = 0)
{
    QStringList names;
    for (const store::CaseRow& row : listed(store, filter, limit))
        names << row.id.toString();
    return names.join(' ');
}

bool passes(const store::CaseRow& row, const QueueFilter& filter)
{
    const auto is = [](qint64 wanted, qint64 value) { return wanted == 0 || wanted == value; };
    return (filter.states.empty() || std::ranges::count(filter.states, row.state) > 0) &&
           filter.tier.value_or(row.tier) == row.tier && filter.errorClass.value_or(row.errorClass) == row.errorClass &&
           is(filter.instanceKey, row.instanceKey) && is(filter.workflowKey, row.workflowKey) &&
           is(filter.causeKey, row.causeKey) && row.failedAt >= filter.since &&
           (filter.until == 0 || row.failedAt < filter.until) && (filter.withManualRuns || !row.isManual);
}

} // namespace

class TestQueue : public QObject {
    Q_OBJECT

private slots:
    void putsTheMostUrgentFirst_data() { testing::TestDatabase::addRows(); }
    void putsTheMostUrgentFirst()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = store::Store::open(database.location()).value();
        std::vector<BulkRun> runs;
        for (const char* workflow : {"low", "none", "none", "high", "high", "high"})
            runs.push_back({.id = std::ssize(runs) + 1, .workflow = workflow, .at = start + std::ssize(runs) * 1000});
        QVERIFY(testing::admit(*store, "prod", runs));
        QVERIFY(engine::setTier(*store, "prod", "high", Tier::L1));
        QVERIFY(engine::setTier(*store, "prod", "low", Tier::L4));
        QVERIFY(engine::act(*store, {"prod", 5}, Event::Resolve, "Paid by hand"));
        QCOMPARE(namesListed(*store, {}), "prod/4 prod/6 prod/3 prod/2 prod/1 prod/5");
    }

    void searches_data() { testing::TestDatabase::addRows(); }
    void searches()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = store::Store::open(database.location()).value();
        QVERIFY(testing::admit(*store, "prod",
                               {{.id = 11, .answer = "Disk is 100% full", .customer = "上海贸易"},
                                {.id = 12, .answer = "No field user_id", .customer = "Công ty Hồng Phát"},
                                {.id = 13, .answer = "No field userxid! at C:\\new", .customer = "شرکت نمونه"},
                                {.id = 777, .answer = {}, .mode = "retry", .retryOf = 13}}));
        QVERIFY(testing::admit(*store, "staging", {{.id = 777}}));
        const std::pair<const char*, const char*> expectations[] = {
            {"DISK full", "prod/11"}, {"\"full disk\"", ""},
            {"%", "prod/11"},         {"user_id", "prod/12"},
            {"id!", "prod/13"},       {"c:\\new", "prod/13"},
            {"' OR 1=1 --", ""},      {"贸易", "prod/11"},
            {"hong phat", "prod/12"}, {"شركت", "prod/13"},
            {"ord-12", "prod/12"},    {"buyer11@example.com", ""},
            {"PROD/777", "prod/13"},  {"#۷۷۷", "staging/777 prod/13"},
            {"other/777", ""}};
        for (const auto& [query, expected] : expectations)
            QCOMPARE(query + (": " + namesListed(*store, {.search = query})), query + (": " + QString(expected)));
    }

    void limitsASearchOfALongQueue_data() { testing::TestDatabase::addRows(); }
    void limitsASearchOfALongQueue()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = store::Store::open(database.location()).value();
        std::vector<BulkRun> runs;
        for (int id = 1; id <= 1010; ++id)
            runs.push_back({.id = id, .at = start + id * 1000, .customer = id % 500 == 1 ? "Rare" : "Common"});
        QVERIFY(testing::admit(*store, "prod", runs));
        QCOMPARE(namesListed(*store, {.search = "common"}, 3), "prod/1010 prod/1009 prod/1008");
        QCOMPARE(namesListed(*store, {.search = "rare"}, 3), "prod/1001 prod/501 prod/1");
    }

    void findsTheSameThroughSieves_data() { testing::TestDatabase::addRows(); }
    void findsTheSameThroughSieves()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = store::Store::open(database.location()).value();
        std::mt19937 random(3);
        const auto word = [&] {
            const QString letters = "abcxyzKLM_%é库存贸易شرکت";
            QString made(1 + static_cast<qsizetype>(random() % 7), ' ');
            std::ranges::generate(made, [&] { return letters[static_cast<qsizetype>(random() % letters.size())]; });
            return made;
        };
        std::vector<BulkRun> runs;
        QStringList queries{"zebra", "ord-77", "prod/5", "unavailable"};
        for (int id = 1; id <= 300; ++id) {
            runs.push_back({.id = id, .workflow = QString("w%1").arg(id % 250), .customer = word()});
            if (id % 10 == 0)
                queries << runs.back().customer.mid(id % 3) << word() + " ord";
        }
        QVERIFY(testing::admit(*store, "prod", runs));
        QVERIFY(store->write([&](store::Db& db) {
            for (const BulkRun& run : runs)
                store::appendAudit(db, {.action = "note", .caseName = run.customer});
            queries << store::auditEntries(db, {}, store::AuditOrder::OldestFirst, 40, 1).at(0).hash;
        }));

        const auto findAll = [&](store::Db& db) {
            std::vector<std::vector<qint64>> found;
            for (const QString& query : queries) {
                found.push_back(store::caseKeys(db, {.search = query}, 0));
                for (const auto order : {store::AuditOrder::OldestFirst, store::AuditOrder::NewestFirst}) {
                    for (const auto& entry : store::auditEntries(db, {.search = query}, order, 30, 600))
                        found.back().push_back(entry.seq);
                }
            }
            const qint64 noted = store::auditEntries(db, {}, store::AuditOrder::NewestFirst, 0, 1).at(0).at;
            for (const store::AuditFilter& filter : {store::AuditFilter{.since = noted}, {.until = noted}})
                found.push_back({std::ssize(store::auditEntries(db, filter, store::AuditOrder::OldestFirst, 0, 900))});
            return found;
        };
        const auto withoutSieves = store->read(findAll).value();
        while (store->write(store::makeSieves).value()) {
        }
        QVERIFY(store->read(findAll).value() == withoutSieves);
        QVERIFY(store->read([](store::Db& db) {
            QVERIFY(store::auditSpansToRead(db, {"zebra"}, 0, 0).front().after >= store::auditEntriesPerSieve);
            QVERIFY(store::auditSpansToRead(db, {}, 0, start).front().after >= store::auditEntriesPerSieve);
            std::vector<store::CauseGroup> groups = store::causeGroups(db, {}, 0);
            groups.resize(20);
            QVERIFY(store::causeGroups(db, {}, 20) == groups);
        }));

        QVERIFY(testing::admit(*store, "prod",
                               {{.id = 301, .workflow = "w7", .mode = "retry", .retryOf = 7, .customer = "Zebra"}}));
        QCOMPARE(namesListed(*store, {.search = "zebra"}), "prod/7");
    }

    void agreesWithAPlainFilter_data() { testing::TestDatabase::addRows(); }
    void agreesWithAPlainFilter()
    {
        BELAY_FETCH_DATABASE(database);
        const auto store = store::Store::open(database.location()).value();
        std::mt19937 random(7);
        for (const char* instance : {"prod", "staging"}) {
            std::vector<BulkRun> runs;
            for (int id = 1; id <= 50; ++id) {
                runs.push_back({.id = id,
                                .workflow = QString("w%1").arg(id % 5),
                                .status = random() % 2 == 0 ? 503 : 401,
                                .at = start + static_cast<qint64>(random() % 100) * 1000,
                                .mode = random() % 6 == 0 ? "manual" : "webhook"});
            }
            QVERIFY(testing::admit(*store, instance, runs));
            for (const Tier tier : allOf<Tier>())
                QVERIFY(engine::setTier(*store, instance, QString("w%1").arg(static_cast<int>(tier)), tier));
            for (int id = 1; id <= 24; ++id)
                QVERIFY(engine::act(*store, {instance, id}, id % 2 == 0 ? Event::Resolve : Event::TakeOver, "Seen"));
        }
        const std::vector<store::CaseRow> all = listed(*store, {.withManualRuns = true});
        QCOMPARE(all.size(), size_t{100});

        const std::vector<CaseState> stateChoices[] = {{},
                                                       openStates(),
                                                       {CaseState::TakenOver},
                                                       {CaseState::Resolved},
                                                       {CaseState::TakenOver, CaseState::Resolved}};
        for (int round = 0; round < 150; ++round) {
            const store::CaseRow& like = all[random() % all.size()];
            const auto maybe = [&](auto value) { return random() % 4 == 0 ? value : decltype(value)(); };
            QueueFilter filter{.tier = maybe(std::optional(like.tier)),
                               .errorClass = maybe(std::optional(like.errorClass)),
                               .instanceKey = maybe(like.instanceKey),
                               .workflowKey = maybe(like.workflowKey),
                               .causeKey = maybe(like.causeKey),
                               .since = maybe(like.failedAt),
                               .until = maybe(like.failedAt),
                               .withManualRuns = maybe(true)};
            std::map<CaseState, int> counts;
            for (const store::CaseRow& row : all) {
                if (passes(row, filter))
                    ++counts[row.state];
            }
            filter.states = stateChoices[random() % std::size(stateChoices)];
            std::vector<store::CaseRow> expected;
            std::vector<store::CauseGroup> groups;
            for (const store::CaseRow& row : all) {
                if (!passes(row, filter))
                    continue;
                expected.push_back(row);
                if (const auto group = std::ranges::find(groups, row.causeKey, &store::CauseGroup::causeKey);
                    group != groups.end())
                    ++group->count;
                else
                    groups.push_back({row.causeKey, row.key, 1});
            }
            QVERIFY(listed(*store, filter) == expected);
            expected.resize(std::min<size_t>(expected.size(), 3));
            QVERIFY(listed(*store, filter, 3) == expected);
            QVERIFY(store->read([&](store::Db& db) {
                QVERIFY(store::causeGroups(db, filter, 0) == groups);
                groups.resize(std::min<size_t>(groups.size(), 3));
                QVERIFY(store::causeGroups(db, filter, 3) == groups);
                QVERIFY(store::countByState(db, filter) == counts);
                QCOMPARE(store::causeIfListed(db, filter, like.key), passes(like, filter) ? like.causeKey : 0);
            }));
        }
    }
};

QTEST_GUILESS_MAIN(TestQueue)
#include "tst_queue.moc"
