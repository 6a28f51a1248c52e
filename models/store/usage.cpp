#include "models/store/usage.h"

#include "models/store/grants.h"
#include "models/store/inserter.h"
#include "models/store/prices.h"
#include "models/store/usagepack.h"

namespace belay::store {
namespace {

using namespace domain;

/// Of two accounts of one run, the one with more trust counts, or else the later.
enum class Trust { Guess, LogTable, OwnReading };

/// Its instance and its execution.
using RunKey = std::pair<qint64, qint64>;

struct RunRow {
    qint64 instance = 0;
    qint64 execution = 0;
    qint64 workflow = 0;
    qint64 at = 0;
    bool isLost = false;
    Trust trust = Trust::OwnReading;
    pack::Calls calls;

    RunKey key() const { return {instance, execution}; }
    bool operator==(const RunRow&) const = default;
};

constexpr char selectRuns[] =
    "SELECT instance_id, execution_id, workflow_id, at, is_lost, trust, calls FROM run_usage ";

RunRow readRunRow(Row& row)
{
    return {row.integer(),
            row.integer(),
            row.integer(),
            row.integer(),
            row.flag(),
            static_cast<Trust>(row.count()),
            pack::unpackCalls(row.bytes())};
}

using NameIds = std::function<qint64(const QString&)>;

pack::Calls pricedCalls(std::span<const UsedCall> used, qint64 start, const PriceTable& prices, const NameIds& idOf)
{
    pack::Calls calls;
    calls.reserve(used.size());
    for (const UsedCall& each : used) {
        const QString& model = each.model.text();
        pack::Call call{idOf(model.isEmpty() ? "(unknown model)" : model),
                        idOf(each.provider.text()),
                        idOf(each.address.text()),
                        std::max<qint64>(each.at - start, 0),
                        each.place,
                        each.tokens,
                        each.isEstimate,
                        each.charge.has_value(),
                        each.charge};
        if (!call.isStated && !call.isUncounted())
            call.cost = prices.costOf(each.provider.text(), each.address.text(), model, each.at, each.tokens);
        calls.push_back(call);
    }
    return calls;
}

/// Gathers changes of runs, and then writes each run and each day's totals once.
class UsageWriter {
public:
    explicit UsageWriter(Db& db) : m_db(db) {}

    void add(qint64 instance, qint64 execution, qint64 workflowKey, bool isLost, Trust trust,
             std::span<const UsedCall> calls)
    {
        if (!m_prices)
            m_prices = priceTable(m_db);
        const qint64 workflow = originalOf(workflowKey);
        const qint64 at = calls.empty() ? 0 : std::max<qint64>(std::ranges::min(calls, {}, &UsedCall::at).at, 0);
        RunRow run{instance,
                   execution,
                   workflow,
                   at,
                   isLost || workflow != workflowKey,
                   trust,
                   pricedCalls(calls, at, *m_prices, [this](const QString& name) { return idOf(name); })};
        const std::optional<RunRow> old = stored(run.key());
        if (!old || (old->trust <= trust && *old != run))
            replace(old, std::move(run));
    }

    void replace(const std::optional<RunRow>& old, RunRow run)
    {
        if (old) {
            for (const auto& [model, sums] : pack::sumsOf(old->calls))
                change(*old, model) -= sums;
        }
        for (const auto& [model, sums] : pack::sumsOf(run.calls))
            change(run, model) += sums;
        const RunKey key = run.key();
        m_runs[key] = std::move(run);
    }

    void finish()
    {
        writeRuns();
        writeDays();
        if (!m_changes.empty())
            m_db.run("UPDATE usage_state SET version = version + 1");
    }

private:
    std::optional<RunRow> stored(const RunKey& key)
    {
        static const QString sql = QString(selectRuns) + "WHERE instance_id = ? AND execution_id = ?";
        const auto changed = m_runs.find(key);
        return changed != m_runs.end() ? changed->second : m_db.first(sql, {key.first, key.second}, readRunRow);
    }

    void writeRuns()
    {
        Inserter rows(
            m_db, "run_usage (day, cost, instance_id, execution_id, workflow_id, at, is_lost, trust, models, calls)",
            10,
            "ON CONFLICT (instance_id, execution_id) DO UPDATE SET day = excluded.day, cost = excluded.cost, "
            "workflow_id = excluded.workflow_id, at = excluded.at, is_lost = excluded.is_lost, "
            "trust = excluded.trust, models = excluded.models, calls = excluded.calls");
        for (const auto& [key, run] : m_runs) {
            QString models = ",";
            for (const auto& [model, sums] : pack::sumsOf(run.calls))
                models += QString::number(model) + ',';
            rows.add({run.at / dayMs, pack::spendOf(run.calls, false).cost.units, run.instance, run.execution,
                      run.workflow, run.at, run.isLost, static_cast<int>(run.trust), models,
                      pack::packCalls(run.calls)});
        }
        rows.flush();
    }

    void writeDays()
    {
        Inserter rows(m_db, "usage_days (day, workflow_id, model_id, quarters)", 4,
                      "ON CONFLICT (day, workflow_id, model_id) DO UPDATE SET quarters = excluded.quarters");
        for (auto& [key, changed] : m_changes) {
            pack::Quarters& quarters = changed;
            Values values(key.begin(), key.end());
            m_db.each("SELECT quarters FROM usage_days WHERE day = ? AND workflow_id = ? AND model_id = ?", values,
                      [&](Row& row) {
                          pack::eachQuarter(row.bytes(),
                                            [&](pack::Slot slot, const pack::Sums& sums) { quarters[slot] += sums; });
                      });
            const QByteArray packed = pack::packQuarters(quarters);
            if (packed.isEmpty()) {
                m_db.run("DELETE FROM usage_days WHERE day = ? AND workflow_id = ? AND model_id = ?", values);
                continue;
            }
            values.emplace_back(packed);
            rows.add(values);
        }
        rows.flush();
    }

    pack::Sums& change(const RunRow& run, qint64 model)
    {
        const auto quarter = static_cast<pack::Slot>(run.at % dayMs / pack::quarterMs);
        return m_changes[{run.at / dayMs, run.workflow, model}][quarter * 2 + (run.isLost ? 1 : 0)];
    }

    qint64 idOf(const QString& name)
    {
        if (name.isEmpty())
            return 0;
        qint64& id = m_nameIds[name];
        if (id == 0)
            id = m_db.integer("SELECT id FROM usage_names WHERE name = ?", {name});
        if (id == 0)
            id = m_db.integer("INSERT INTO usage_names (name) VALUES (?) RETURNING id", {name});
        return id;
    }

    /// A temporary copy follows a run of an older workflow, which can be a copy too.
    qint64 originalOf(qint64 workflow)
    {
        if (const auto known = m_originals.find(workflow); known != m_originals.end())
            return known->second;
        const qint64 copied = m_db.integer(
            "SELECT e.workflow_id FROM workflows w JOIN executions e ON e.instance_id = w.instance_id "
            "AND e.id = w.copy_of_execution WHERE w.id = ? AND w.copy_of_execution > 0 AND e.workflow_id < w.id",
            {workflow});
        const qint64 original = copied == 0 ? workflow : originalOf(copied);
        return m_originals[workflow] = original;
    }

    Db& m_db;
    std::optional<PriceTable> m_prices;
    std::map<QString, qint64> m_nameIds;
    std::map<qint64, qint64> m_originals;
    std::map<RunKey, RunRow> m_runs;
    /// By day, workflow and model.
    std::map<std::array<qint64, 3>, pack::Quarters> m_changes;
};

/// One step of a repricing, worked out without the write lock.
struct Repricing {
    QString version;
    /// The last run that has been looked at.
    qint64 instance = 0;
    qint64 execution = 0;
    bool isLast = false;
    /// As they are, and as they should be.
    std::vector<std::pair<RunRow, RunRow>> changes;
};

std::optional<Repricing> nextRepricing(Db& db)
{
    constexpr int runsInStep = 1000;
    Repricing step{priceVersion(db)};
    if (db.integer("SELECT 1 FROM usage_state WHERE priced_with = ?", {step.version}) != 0)
        return std::nullopt;
    db.each("SELECT instance_id, execution_id FROM usage_state WHERE repricing = ?", {step.version}, [&](Row& row) {
        step.instance = row.integer();
        step.execution = row.integer();
    });

    static const QString sql =
        QString(selectRuns) + "WHERE (instance_id, execution_id) > (?, ?) ORDER BY instance_id, execution_id LIMIT ?";
    const std::vector<RunRow> runs = db.list(sql, {step.instance, step.execution, runsInStep}, readRunRow);
    const PriceTable prices = priceTable(db);
    std::map<qint64, QString> names = pack::names(db);
    for (const RunRow& run : runs) {
        RunRow priced = run;
        for (pack::Call& call : priced.calls) {
            if (!call.isStated && !call.isUncounted()) {
                call.cost = prices.costOf(names[call.provider], names[call.address], names[call.model],
                                          run.at + call.after, call.tokens);
            }
        }
        if (priced != run)
            step.changes.emplace_back(run, std::move(priced));
        step.instance = run.instance;
        step.execution = run.execution;
    }
    step.isLast = std::ssize(runs) < runsInStep;
    return step;
}

std::map<RunKey, RunRow> runsBetween(Db& db, const RunKey& first, const RunKey& last)
{
    static const QString sql =
        QString(selectRuns) + "WHERE (instance_id, execution_id) >= (?, ?) AND (instance_id, execution_id) <= (?, ?)";
    std::map<RunKey, RunRow> runs;
    db.each(sql, {first.first, first.second, last.first, last.second}, [&](Row& row) {
        RunRow run = readRunRow(row);
        const RunKey key = run.key();
        runs[key] = std::move(run);
    });
    return runs;
}

void applyRepricing(Db& db, const Repricing& step)
{
    // The prices changed again, or someone else has finished the job.
    if (priceVersion(db) != step.version ||
        db.integer("SELECT 1 FROM usage_state WHERE priced_with = ?", {step.version}) != 0)
        return;
    UsageWriter writer(db);
    std::map<RunKey, RunRow> stored;
    if (!step.changes.empty())
        stored = runsBetween(db, step.changes.front().first.key(), step.changes.back().first.key());
    for (const auto& [before, after] : step.changes) {
        // A run that was saved in between has the new prices.
        if (stored[before.key()] == before)
            writer.replace(before, after);
    }
    writer.finish();
    db.run("UPDATE usage_state SET priced_with = ?, repricing = ?, instance_id = ?, execution_id = ?",
           {step.isLast ? step.version : QString(), step.isLast ? QString() : step.version, step.instance,
            step.execution});
}

} // namespace

Spend spendOf(std::span<const UsedCall> calls, const PriceTable& prices)
{
    return pack::spendOf(pricedCalls(calls, 0, prices, [](const QString&) { return 0; }), false);
}

void saveUsage(Db& db, qint64 instance, qint64 execution, qint64 workflowKey, bool isLost,
               std::span<const UsedCall> calls)
{
    const auto hasUsage = [](const UsedCall& call) {
        return call.charge || (call.tokens != Tokens() && !call.isEstimate);
    };
    const bool isKnown = calls.empty() || std::ranges::any_of(calls, hasUsage);
    UsageWriter writer(db);
    writer.add(instance, execution, workflowKey, isLost, isKnown ? Trust::OwnReading : Trust::Guess, calls);
    writer.finish();
}

void saveLoggedUsage(Db& db, qint64 instance, std::span<const LoggedUsage> rows)
{
    UsageWriter writer(db);
    for (const LoggedUsage& row : rows) {
        const UsedCall call{.model = Redacted::literal("(log table)"),
                            .at = row.at,
                            .tokens = {std::max<qint64>(row.inputTokens, 0), std::max<qint64>(row.outputTokens, 0)},
                            .charge = row.cost > Money() ? row.cost : std::nullopt};
        if (call.charge || call.tokens != Tokens())
            writer.add(instance, row.execution, row.workflowKey, row.isLost, Trust::LogTable, {&call, 1});
    }
    writer.finish();
}

bool isModelWorkflow(Db& db, qint64 workflowKey)
{
    return db.integer("SELECT 1 FROM model_workflows WHERE workflow_id = ?", {workflowKey}) != 0;
}

void saveCarriedTokens(Db& db, qint64 instance, qint64 execution, const Tokens& tokens)
{
    db.run("INSERT INTO usage_carried (instance_id, execution_id, input_tokens, output_tokens) VALUES (?, ?, ?, ?) "
           "ON CONFLICT DO NOTHING",
           {instance, execution, tokens.input, tokens.output});
}

Tokens carriedTokens(Db& db, qint64 instance, qint64 execution)
{
    return db
        .first("SELECT input_tokens, output_tokens FROM usage_carried WHERE instance_id = ? AND execution_id = ?",
               {instance, execution},
               [](Row& row) {
                   return Tokens{row.integer(), row.integer()};
               })
        .value_or(Tokens());
}

void saveModelWorkflow(Db& db, qint64 workflowKey, bool savesFailures)
{
    db.run("INSERT INTO model_workflows (workflow_id, saves_failures) VALUES (?, ?) "
           "ON CONFLICT (workflow_id) DO UPDATE SET saves_failures = excluded.saves_failures",
           {workflowKey, savesFailures});
}

Result<> repriceUsage(Store& store, const std::stop_token& stop)
{
    while (!stop.stop_requested()) {
        const Result<std::optional<Repricing>> step = store.read(nextRepricing);
        if (!step)
            return fail(step.error());
        if (!*step || !store.read(mayRunEngine).value_or(true))
            break;
        if (Result<> done = store.writeLightly([&](Db& db) { applyRepricing(db, **step); }); !done)
            return done;
    }
    return {};
}

} // namespace belay::store
