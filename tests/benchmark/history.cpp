#include "models/engine/rulecommands.h"
#include "models/engine/sync/intake.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/store/audit.h"
#include "models/store/instances.h"
#include "models/store/sieves.h"
#include "models/store/totals.h"
#include "models/store/usage.h"
#include "models/store/workflows.h"
#include "tests/benchmark/benchmark.h"
#include "tests/benchmark/madeup.h"

#include <QDateTime>

#include <nlohmann/json.hpp>

#include <future>
#include <random>

namespace belay::benchmark {
namespace {

using testing::BulkRun;

constexpr int workflowCount = 500;
constexpr int batchSize = 5000;
constexpr double failingShare = 0.3;
constexpr qint64 historyLength = qint64{30} * 24 * 3'600'000;

QString workflowName(int index)
{
    constexpr const char* jobs[] = {"Pay supplier invoices",
                                    "报价单发送",
                                    "CRM lead sync",
                                    "Support triage",
                                    "همگام‌سازی سفارش‌ها",
                                    "Cart reminders",
                                    "Đối soát hóa đơn",
                                    "Tag tickets",
                                    "Weekly digest",
                                    "Form intake"};
    constexpr const char* regions[] = {"EU", "US", "APAC", "UK", "LATAM", "MEA"};
    const size_t branch = index / std::size(jobs);
    return QString("%1 %2-%3").arg(jobs[index % std::size(jobs)], regions[branch % std::size(regions)]).arg(branch);
}

BulkRun failure(BulkRun run, std::mt19937& random)
{
    constexpr std::pair<int, const char*> answers[] = {{503, "Warehouse is down for maintenance"},
                                                       {429, "Rate limit reached for order %1"},
                                                       {401, "Token has expired"},
                                                       {400, "Field phone is not valid in order %1"},
                                                       {500, "库存服务暂时不可用"},
                                                       {404, "Không tìm thấy đơn hàng %1"},
                                                       {502, "درگاه پرداخت پاسخ نداد"},
                                                       {504, "Upstream request timed out"}};
    constexpr const char* nodes[] = {"Send payment", "Create contact", "Email quote", "更新库存"};
    constexpr const char* customers[] = {"Acme Trading", "上海贸易有限公司", "بازرگانی نمونه", "Công ty Hồng Phát"};
    const auto& [status, answer] = answers[random() % std::size(answers)];
    run.status = status;
    run.answer = QString(answer).replace("%1", QString::number(run.id));
    run.node = nodes[random() % std::size(nodes)];
    run.customer = customers[random() % std::size(customers)];
    run.items = 1 + static_cast<int>(random() % 4);
    return run;
}

BulkRun largeFailure(qint64 at)
{
    BulkRun run{.id = 1, .workflow = "Nightly export", .node = "Upload", .at = at, .items = 1000};
    run.items = static_cast<int>(qint64{11'300'000} * run.items / std::ssize(json::dump(testing::bodyOf(run))));
    return run;
}

/// Every other run has called a model.
void addUsage(store::Db& db, const QString& instanceName, const std::vector<BulkRun>& runs)
{
    using domain::Redacted;
    const Redacted models[] = {Redacted::literal("gpt-4o-mini"), Redacted::literal("gpt-4o"),
                               Redacted::literal("claude-haiku-4-5")};
    const qint64 instance = store::instanceNamed(db, instanceName).key;
    for (const BulkRun& run : runs) {
        const store::UsedCall call{
            .model = models[run.id % 3], .at = run.at, .tokens = {500 + run.id % 4000, 50 + run.id % 300}};
        if (run.id % 2 == 0)
            store::saveUsage(db, instance, run.id,
                             store::workflowKey(db, instance, testing::workflowIdOf(run.workflow)),
                             !run.answer.isEmpty(), {&call, 1});
    }
}

std::vector<BulkRun> batchFrom(int first, int executions, qint64 start)
{
    std::mt19937 random(first);
    std::bernoulli_distribution fails(failingShare);
    std::vector<BulkRun> runs;
    runs.reserve(batchSize);
    for (int id = first; id < first + batchSize && id <= executions; ++id) {
        // The first workflows make more of the runs.
        const auto workflow = static_cast<int>(random() % workflowCount);
        const BulkRun run{.id = id,
                          .workflow = workflowName(static_cast<int>(random() % (workflow + 1))),
                          .answer = {},
                          .at = start + historyLength * id / executions,
                          .mode = random() % 50 == 0 ? "manual" : "webhook"};
        runs.push_back(fails(random) ? failure(run, random) : run);
    }
    return runs;
}

/// Notes on cases, until the log has so many entries.
void addNotes(store::Db& db, qint64 entries)
{
    using domain::Redacted;
    const Redacted notes[] = {Redacted::literal("Asked the supplier to send it again"),
                              Redacted::literal("已联系客户确认地址"), Redacted::literal("Waits for the warehouse")};
    for (qint64 seq = store::revision(db); seq < entries; ++seq) {
        store::appendAudit(
            db, {.action = "note", .caseName = QString("prod/%1").arg(seq), .reason = notes[seq % std::size(notes)]});
    }
}

/// What an engine does between its syncs.
void catchUp(store::Db& db)
{
    for (const store::Instance& instance : store::instances(db)) {
        while (store::recountStaleHours(db, instance.key)) {
        }
    }
    while (store::makeSieves(db)) {
    }
}

} // namespace

Result<> makeHistory(const QString& location, int executions)
{
    const auto opened = store::Store::open(location);
    if (!opened)
        return fail(opened.error());
    store::Store& store = **opened;
    const Result<domain::Rules> rules = store.read(engine::currentRules);
    if (!rules)
        return fail(rules.error());
    const qint64 start = QDateTime::currentMSecsSinceEpoch() - historyLength;

    Result<> done = testing::admit(store, "prod", {largeFailure(start)});
    // The next batch is read and redacted while this one is stored.
    const auto prepare = [&](int first) {
        return std::async(std::launch::async, [&rules, runs = batchFrom(first, executions, start)] {
            return std::pair(runs, testing::arrivalsOf(runs, *rules));
        });
    };
    auto next = prepare(2);
    for (int first = 2; done && first <= executions; first += batchSize) {
        auto batch = std::exchange(next, prepare(first + batchSize)).get();
        const QString instance = first / batchSize % 5 == 1 ? "staging" : "prod";
        done = store.writeLightly([&](store::Db& db) {
            testing::admitArrivals(db, instance, std::move(batch.second));
            addUsage(db, instance, batch.first);
        });
        // Early, so that few cases have to change.
        for (int workflow = 0; done && first == 2 && workflow < workflowCount / 2; ++workflow) {
            const auto tier = domain::allOf<domain::Tier>().at(workflow % 5);
            done = engine::setTier(store, "prod", testing::workflowIdOf(workflowName(workflow)), tier);
        }
    }
    return done.and_then([&] { return store.writeLightly([&](store::Db& db) { addNotes(db, executions); }); })
        .and_then([&] { return store.writeLightly(catchUp); });
}

} // namespace belay::benchmark
