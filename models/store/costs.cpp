#include "models/store/costs.h"

#include "models/store/readings.h"

#include "models/domain/durations.h"
#include "models/store/usagepack.h"

#include <QLocale>

namespace belay::store {
namespace {

using namespace domain;
using pack::quarterMs;

/// Later than any run, and far from an overflow.
constexpr qint64 endOfTime = qint64(1) << 52;

/// The start of the first quarter that starts at `time` or later.
qint64 quarterFrom(qint64 time)
{
    return (std::clamp<qint64>(time, 0, endOfTime) + quarterMs - 1) / quarterMs * quarterMs;
}

struct Condition {
    QString sql;
    Values values;

    void add(const QString& more, const Values& moreValues)
    {
        sql += " AND " + more;
        values.insert(values.end(), moreValues.begin(), moreValues.end());
    }
};

/// On `workflows w`.
Condition onWorkflows(const CostFilter& filter)
{
    Condition where{"w.is_drill = 0"};
    if (filter.instance != 0)
        where.add("w.instance_id = ?", {filter.instance});
    if (filter.workflow != 0)
        where.add("w.id = ?", {filter.workflow});
    if (filter.tier)
        where.add("w.tier = ?", {*filter.tier});
    return where;
}

/// On the column `workflow_id`. The sum keeps the database from going through the workflows one by one.
Condition inWorkflows(const CostFilter& filter)
{
    Condition where = onWorkflows(filter);
    where.sql = "workflow_id + 0 IN (SELECT w.id FROM workflows w WHERE " + where.sql + ')';
    if (filter.workflow != 0)
        where.add("workflow_id = ?", {filter.workflow});
    return where;
}

qint64 modelId(Db& db, const QString& model)
{
    return db.integer("SELECT id FROM usage_names WHERE name = ?", {model});
}

Condition onDays(Db& db, const CostFilter& filter)
{
    Condition where = inWorkflows(filter);
    where.add("day BETWEEN ? AND ?", {quarterFrom(filter.from) / dayMs, (quarterFrom(filter.to) - 1) / dayMs});
    if (!filter.model.isEmpty())
        where.add("model_id = ?", {modelId(db, filter.model)});
    return where;
}

/// What one workflow spent on one model, in a stretch of time.
struct Share {
    qint64 workflow = 0;
    qint64 model = 0;
    qint64 from = 0;
    /// Counting the runs as they count in a sum over models, and as they count for this model.
    Spend inTotal;
    Spend ofModel;
};

/// `endOf` gives the end of the stretch that holds a time. A stretch can come in several shares.
void eachShare(Db& db, const CostFilter& filter, const std::function<qint64(qint64)>& endOf,
               const std::function<void(const Share&)>& visit)
{
    const Condition where = onDays(db, filter);
    db.each("SELECT day, workflow_id, model_id, quarters FROM usage_days WHERE " + where.sql, where.values,
            [&](Row& row) {
                const qint64 day = row.integer() * dayMs;
                Share share{row.integer(), row.integer()};
                qint64 end = 0;
                std::array<pack::Sums, 2> sums;
                const auto flush = [&] {
                    const auto spend = [&](pack::Sums::Figure runs) {
                        return sums[0].spend(false, runs) += sums[1].spend(true, runs);
                    };
                    share.ofModel = spend(pack::Sums::Runs);
                    share.inTotal = filter.model.isEmpty() ? spend(pack::Sums::FirstRuns) : share.ofModel;
                    if (share.inTotal.calls > 0)
                        visit(share);
                    sums = {};
                };
                pack::eachQuarter(row.bytes(), [&](pack::Slot slot, const pack::Sums& quarter) {
                    const qint64 time = day + slot / 2 * quarterMs;
                    if (time < filter.from || time >= filter.to || (filter.isOnlyLost && slot % 2 == 0))
                        return;
                    if (time >= end) {
                        if (end != 0)
                            flush();
                        share.from = time;
                        end = endOf(time);
                    }
                    sums[slot % 2] += quarter;
                });
                flush();
            });
}

struct NamedWorkflow {
    QString key;
    QString label;
    Tier tier = Tier::Unassigned;
    QString tierName;
};

NamedWorkflow readNamedWorkflow(Row& row)
{
    const QString instance = row.text();
    const QString key = instance + '/' + row.text();
    const QString name = row.text();
    const Tier tier = row.named<Tier>();
    return {key, name.isEmpty() ? key : name, tier, nameOf(tier)};
}

std::map<qint64, NamedWorkflow> namedWorkflows(Db& db, const CostFilter& filter)
{
    std::map<qint64, NamedWorkflow> workflows;
    const Condition where = onWorkflows(filter);
    db.each("SELECT w.id, i.name, w.n8n_id, w.name, w.tier FROM workflows w JOIN instances i ON i.id = w.instance_id "
            "WHERE " +
                where.sql,
            where.values, [&](Row& row) {
                const qint64 key = row.integer();
                workflows[key] = readNamedWorkflow(row);
            });
    return workflows;
}

auto weightOf(const Spend& spend)
{
    return std::tuple(spend.cost, spend.inputTokens + spend.outputTokens, spend.calls);
}

/// The rows of one grouping, while they are summed up.
class RowSums {
public:
    CostRow& add(const QString& key, const CostFilter& filter, const QString& model, const Spend& spend)
    {
        auto& [row, byModel] = m_rows.try_emplace(key, Entry{{key, key, filter}}).first->second;
        row.spend += spend;
        byModel[model] += spend;
        return row;
    }

    std::vector<CostRow> sorted()
    {
        std::vector<CostRow> rows;
        rows.reserve(m_rows.size());
        for (auto& [key, entry] : m_rows) {
            entry.row.mainModel = std::ranges::max_element(entry.byModel, {}, [](const auto& each) {
                                      return weightOf(each.second);
                                  })->first;
            rows.push_back(std::move(entry.row));
        }
        std::ranges::stable_sort(rows, std::greater(), [](const CostRow& row) { return weightOf(row.spend); });
        return rows;
    }

private:
    struct Entry {
        CostRow row;
        std::map<QString, Spend> byModel;
    };
    std::map<QString, Entry> m_rows;
};

QString counted(qint64 count, const QString& thing)
{
    return QLocale(QLocale::English).toString(count) + ' ' + thing + (count == 1 ? "" : "s");
}

QString listed(const QStringList& names)
{
    constexpr qsizetype most = 5;
    return names.mid(0, most).join(", ") +
           (names.size() > most ? QString(" and %1 more").arg(names.size() - most) : "");
}

/// The runs of the period whose workflow may call a model. It looks at no more than are quick to count.
QString countRuns(Db& db, const CostFilter& filter, const QString& condition, const Values& values)
{
    constexpr qint64 most = 10'000;
    Condition where = onWorkflows(filter);
    where.add("e.workflow_id = w.id AND w.id = m.workflow_id AND e.id > 0 AND " + condition, values);
    const std::vector<qint64> starts = db.list(QString("SELECT e.started_at FROM model_workflows m CROSS JOIN "
                                                       "workflows w CROSS JOIN executions e WHERE %1 LIMIT %2")
                                                   .arg(where.sql, QString::number(most + 1)),
                                               where.values, &Row::integer);
    if (std::ssize(starts) > most)
        return "more than " + counted(most, "run");
    const qint64 count = std::ranges::count_if(starts, [&](qint64 at) { return at >= filter.from && at < filter.to; });
    return count == 0 ? QString() : counted(count, "run");
}

/// The last is for an instance that saves no successes by default, which its API does not show.
constexpr std::pair<const char*, const char*> unsavedRuns[] = {
    {"w.saves_successes = 0", "Left out: the successful runs of %1, which n8n does not save."},
    {"m.saves_failures = 0", "Left out: the failed runs of %1, which n8n does not save."},
    {"w.saves_successes = 1 AND w.saving_choice = 'default' AND w.is_seen_to_save = 0 AND w.status = 'published'",
     "Perhaps left out: the successful runs of %1. n8n has not been seen to save any."}};

QStringList leftOutOf(Db& db, const CostFilter& filter, const CostReport& report)
{
    QStringList gaps;
    const Spend& total = report.total;
    if (!report.unpricedModels.isEmpty()) {
        gaps << QString("No price for %1: the cost leaves out %2 with %3.")
                    .arg(listed(report.unpricedModels), counted(total.unpricedCalls - total.uncountedCalls, "call"),
                         counted(total.unpricedTokens, "token"));
    }
    if (total.uncountedCalls > 0)
        gaps << QString("Left out: %1 for which n8n stored no usage.").arg(counted(total.uncountedCalls, "call"));

    Condition where = onWorkflows(filter);
    where.add("w.status NOT IN ('archived', 'deleted')", {});
    for (const auto& [condition, sentence] : unsavedRuns) {
        const QString sql = QString("SELECT i.name, w.n8n_id, w.name, w.tier FROM model_workflows m JOIN workflows w "
                                    "ON w.id = m.workflow_id JOIN instances i ON i.id = w.instance_id WHERE %1 AND %2 "
                                    "ORDER BY w.name")
                                .arg(where.sql, condition);
        QStringList names;
        db.each(sql, where.values, [&](Row& row) { names << readNamedWorkflow(row).label; });
        if (!names.isEmpty())
            gaps << QString(sentence).arg(listed(names));
    }
    // Word for word the condition of the index `executions_missed`.
    const QString missed =
        countRuns(db, filter, "(reading = 2 OR (reading = 0 AND is_pruned = 1)) AND started_at >= ? AND started_at < ?",
                  {filter.from, filter.to});
    if (!missed.isEmpty())
        gaps << QString("Left out: %1 that n8n had pruned, or whose data could not be read.").arg(missed);
    const QString unread = countRuns(db, filter, isUnreadRun, {});
    if (!unread.isEmpty())
        gaps << QString("Left out: %1 that Belay has not read yet.").arg(unread);
    if (total.calls > 0 && db.integer("SELECT 1 FROM usage_state WHERE repricing <> ''") != 0)
        gaps << "The prices have changed, and some runs still count at the old ones.";
    return gaps;
}

Spend readRunSpend(Row& row)
{
    const bool isLost = row.flag();
    return pack::spendOf(pack::unpackCalls(row.bytes()), isLost);
}

auto orderOf(const CostRun& run)
{
    return std::tuple(run.spend.cost, run.instanceKey, run.id.execution);
}

void describeRun(Db& db, CostRun& run)
{
    db.each("SELECT i.name, w.n8n_id, w.name, w.tier FROM workflows w JOIN instances i ON i.id = w.instance_id "
            "WHERE w.id = ?",
            {run.workflowKey}, [&](Row& row) {
                const NamedWorkflow workflow = readNamedWorkflow(row);
                run.id.instance = workflow.key.section('/', 0, 0);
                run.workflow = workflow.label;
            });
    db.each("SELECT e.status, e.case_id, c.execution_id FROM executions e LEFT JOIN cases c ON c.id = e.case_id "
            "WHERE e.instance_id = ? AND e.id = ?",
            {run.instanceKey, run.id.execution}, [&](Row& row) {
                run.status = row.named<RunStatus>();
                run.caseKey = row.integer();
                if (run.caseKey != 0)
                    run.caseName = RunId{run.id.instance, row.integer()}.toString();
            });
}

} // namespace

QString Spend::costText() const
{
    if (!hasPrice())
        return "no price";
    if (unpricedCalls > 0)
        return "at least " + cost.toString();
    return (estimatedTokens > 0 ? "about " : "") + cost.toString();
}

Spend& Spend::operator+=(const Spend& other)
{
    for (const auto count : {&Spend::runs, &Spend::lostRuns, &Spend::calls, &Spend::inputTokens, &Spend::outputTokens,
                             &Spend::cachedTokens, &Spend::estimatedTokens, &Spend::unpricedCalls,
                             &Spend::unpricedTokens, &Spend::uncountedCalls})
        this->*count += other.*count;
    cost += other.cost;
    lost += other.lost;
    estimatedCost += other.estimatedCost;
    return *this;
}

const std::vector<CostRow>& CostReport::rows(CostGroup group) const
{
    if (group == CostGroup::Workflow)
        return workflows;
    return group == CostGroup::Model ? models : tiers;
}

CostPeriod periodAt(qint64 time, CostStep step, const QTimeZone& zone)
{
    const QDateTime local = QDateTime::fromMSecsSinceEpoch(time, zone);
    if (step == CostStep::Day) {
        return {std::min(time, local.date().startOfDay(zone).toMSecsSinceEpoch()),
                std::max(time + 1, local.date().addDays(1).startOfDay(zone).toMSecsSinceEpoch())};
    }
    CostPeriod hour{time - local.time().msecsSinceStartOfDay() % hourMs};
    hour.to = hour.from + hourMs;
    // Where the clocks are put forward or back by half an hour.
    const auto isOtherOffset = [&](qint64 moment) {
        return QDateTime::fromMSecsSinceEpoch(moment, zone).offsetFromUtc() != local.offsetFromUtc();
    };
    while (hour.from + quarterMs <= time && isOtherOffset(hour.from))
        hour.from += quarterMs;
    while (hour.to - quarterMs > time && isOtherOffset(hour.to - 1))
        hour.to -= quarterMs;
    return hour;
}

Spend totalSpend(Db& db, const CostFilter& filter)
{
    Spend total;
    eachShare(
        db, filter, [](qint64) { return endOfTime; }, [&](const Share& share) { total += share.inTotal; });
    return total;
}

CostReport costReport(Db& db, const CostFilter& filter, CostStep step, std::optional<CostGroup> parts,
                      const QTimeZone& zone)
{
    std::map<qint64, NamedWorkflow> workflows = namedWorkflows(db, filter);
    std::map<qint64, QString> names = pack::names(db);
    std::map<qint64, CostPeriod> periodsByEnd;
    const auto periodOf = [&](qint64 time) -> CostPeriod& {
        if (const auto known = periodsByEnd.upper_bound(time);
            known != periodsByEnd.end() && known->second.from <= time)
            return known->second;
        const CostPeriod period = periodAt(time, step, zone);
        return periodsByEnd.try_emplace(period.to, period).first->second;
    };

    std::map<std::pair<qint64, qint64>, Share> pairs;
    const auto add = [&](const Share& share) {
        CostPeriod& period = periodOf(share.from);
        period.spend += share.inTotal;
        if (parts == CostGroup::Model) {
            period.parts[names[share.model]] += share.ofModel;
        } else if (parts) {
            const NamedWorkflow& workflow = workflows[share.workflow];
            period.parts[parts == CostGroup::Tier ? workflow.tierName : workflow.key] += share.inTotal;
        }
        Share& pair = pairs[{share.workflow, share.model}];
        pair.inTotal += share.inTotal;
        pair.ofModel += share.ofModel;
    };
    eachShare(
        db, filter, [&](qint64 time) { return periodOf(time).to; }, add);

    CostReport report;
    RowSums byWorkflow;
    RowSums byModel;
    RowSums byTier;
    for (const auto& [key, share] : pairs) {
        const NamedWorkflow& workflow = workflows[key.first];
        const QString& model = names[key.second];
        report.total += share.inTotal;
        CostRow& row = byWorkflow.add(workflow.key, filter, model, share.inTotal);
        row.label = workflow.label;
        row.filter.workflow = key.first;
        byModel.add(model, filter, model, share.ofModel).filter.model = model;
        byTier.add(workflow.tierName, filter, model, share.inTotal).filter.tier = workflow.tier;
    }
    report.workflows = byWorkflow.sorted();
    report.models = byModel.sorted();
    report.tiers = byTier.sorted();
    report.periods.reserve(periodsByEnd.size());
    for (auto& [end, period] : periodsByEnd)
        report.periods.push_back(std::move(period));
    for (const CostRow& row : report.models) {
        if (row.spend.unpricedCalls > row.spend.uncountedCalls)
            report.unpricedModels << row.key;
    }
    report.leftOut = leftOutOf(db, filter, report);
    return report;
}

std::vector<CostRun> dearestRuns(Db& db, const CostFilter& filter, int limit, const CostRun* after)
{
    Condition where = inWorkflows(filter);
    where.add("at >= ? AND at < ? AND is_lost >= ? AND models LIKE ?",
              {quarterFrom(filter.from), quarterFrom(filter.to), filter.isOnlyLost,
               filter.model.isEmpty() ? QString(",_%") : QString("%,%1,%").arg(modelId(db, filter.model))});
    if (after) {
        where.add("(cost, instance_id, execution_id) < (?, ?, ?)",
                  {after->spend.cost.units, after->instanceKey, after->id.execution});
    }
    const QString sql =
        "SELECT execution_id, instance_id, workflow_id, at, models, is_lost, calls FROM run_usage WHERE " + where.sql +
        " AND day = ? AND cost >= ? ORDER BY cost DESC, instance_id DESC, execution_id DESC LIMIT ?";

    // Each day's runs are stored in order of cost, so only the top of each is read.
    std::map<qint64, QString> names = pack::names(db);
    std::vector<CostRun> runs;
    const Condition days = onDays(db, filter);
    for (const qint64 day :
         db.list("SELECT DISTINCT day FROM usage_days WHERE " + days.sql, days.values, &Row::integer)) {
        Values values = where.values;
        const bool isFull = !runs.empty() && std::ssize(runs) == limit;
        values.insert(values.end(), {day, isFull ? runs.back().spend.cost.units : 0, limit});
        db.each(sql, values, [&](Row& row) {
            CostRun run{.id = {.execution = row.integer()},
                        .instanceKey = row.integer(),
                        .workflowKey = row.integer(),
                        .at = row.integer()};
            for (const QString& model : row.text().split(',', Qt::SkipEmptyParts))
                run.models << names[model.toLongLong()];
            run.spend = readRunSpend(row);
            runs.push_back(std::move(run));
        });
        std::ranges::sort(runs, std::greater(), orderOf);
        runs.resize(std::min<size_t>(runs.size(), limit));
    }
    for (CostRun& run : runs)
        describeRun(db, run);
    return runs;
}

Spend runSpend(Db& db, qint64 instance, qint64 execution)
{
    return db
        .first("SELECT is_lost, calls FROM run_usage WHERE instance_id = ? AND execution_id = ?", {instance, execution},
               readRunSpend)
        .value_or(Spend());
}

std::map<int, std::optional<Money>> callCosts(Db& db, qint64 instance, qint64 execution)
{
    std::map<int, std::optional<Money>> costs;
    db.each("SELECT calls FROM run_usage WHERE instance_id = ? AND execution_id = ?", {instance, execution},
            [&](Row& row) {
                for (const pack::Call& call : pack::unpackCalls(row.bytes()))
                    costs[static_cast<int>(call.place)] = call.cost;
            });
    return costs;
}

Spend caseSpend(Db& db, qint64 caseKey)
{
    Spend total;
    db.each("SELECT u.is_lost, u.calls FROM executions e JOIN run_usage u ON u.instance_id = e.instance_id "
            "AND u.execution_id = e.id WHERE e.case_id = ? AND e.case_id > 0",
            {caseKey}, [&](Row& row) { total += readRunSpend(row); });
    return total;
}

Spend recentSpend(Db& db, qint64 workflowKey)
{
    constexpr int enoughRuns = 20;
    Spend total;
    for (const qint64 day :
         db.list("SELECT DISTINCT day FROM usage_days WHERE workflow_id = ? ORDER BY day DESC LIMIT ?",
                 {workflowKey, enoughRuns}, &Row::integer)) {
        if (total.runs < enoughRuns)
            total += totalSpend(db, {.from = day * dayMs, .to = (day + 1) * dayMs, .workflow = workflowKey});
    }
    return total;
}

qint64 usageVersion(Db& db)
{
    return db.integer("SELECT version FROM usage_state");
}

} // namespace belay::store
