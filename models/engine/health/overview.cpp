#include "models/engine/health/overview.h"

#include "models/domain/durations.h"
#include "models/engine/health/workoff.h"
#include "models/store/grants.h"
#include "models/store/workflows.h"

#include <QDateTime>

namespace belay::engine {
namespace {

using namespace domain;
using store::Db;

constexpr qint64 healthLastsMs = 120'000;
constexpr int causesListed = 8;

std::vector<OverviewBar> emptyBars(store::Stretch stretch, bool isByHour)
{
    std::vector<OverviewBar> bars;
    const QDate first = QDateTime::fromMSecsSinceEpoch(stretch.since).date();
    for (qint64 i = 0;; ++i) {
        const qint64 start =
            isByHour ? (stretch.since / hourMs + i) * hourMs : first.addDays(i).startOfDay().toMSecsSinceEpoch();
        if (start >= stretch.until)
            return bars;
        bars.push_back({start});
    }
}

void fillBars(Db& db, qint64 instance, const OverviewQuery& query, std::vector<OverviewBar>& bars)
{
    store::forEachHourTally(db, instance, query.workflowKey, query.stretch, [&](qint64 hour, const Tally& tally) {
        const auto next = std::ranges::upper_bound(bars, hour, {}, &OverviewBar::start);
        OverviewBar& bar = next == bars.begin() ? *next : *std::prev(next);
        bar.succeeded += tally.succeeded;
        bar.unsaved += std::max<qint64>(tally.meteredSucceeded - tally.succeeded - tally.broken, 0);
        bar.broken += tally.broken;
        bar.failed += tally.failed + tally.unlisted;
    });
}

void addInstance(Db& db, const store::Instance& instance, const OverviewQuery& query,
                 std::map<qint64, store::Backlogs>& backlogs, Overview& overview)
{
    InstanceOverview whole{instance, store::instanceHealth(db, instance.key)};
    if (db.now() - whole.health.checkedAt > healthLastsMs)
        whole.health.state = store::N8nState::Unknown;
    Tallies tallies = store::talliesIn(db, instance.key, query.stretch);
    std::map<qint64, store::WorkflowSaving> savings = store::workflowSavings(db, instance.key);
    for (const auto& [key, workflow] : savings) {
        if (!workflow.isPublished && !tallies.contains(key) && !backlogs.contains(key) && key != query.workflowKey)
            continue;
        const bool isWorkflow = !workflow.id.isEmpty();
        const OverviewFigures figures{
            RunFigures::ofWorkflow(tallies[key], isWorkflow ? workflow.savingSince(query.stretch.since) : Saving::Yes),
            backlogs[key]};
        whole.figures.add(figures);
        if (isWorkflow)
            overview.workflows.push_back(
                {key, instance.key, instance.settings.name, workflow.id, workflow.name, figures});
        if (key == query.workflowKey)
            overview.figures = figures;
    }
    whole.figures.runs.considerMetrics(tallies[0]);
    if (query.workflowKey == 0)
        overview.figures.add(whole.figures);
    overview.instances.push_back(std::move(whole));

    const std::vector<HealthRule> rules = store::healthRules(db);
    for (const auto& [key, breach] : store::healthBreaches(db, instance.key)) {
        const store::WorkflowSaving& workflow = savings[key.first];
        const HealthRule* rule = ruleInForce(rules, key.second, instance.key, key.first);
        overview.breaches.push_back({instance.settings.name, workflow.id, workflow.name, key.second, breach,
                                     rule ? std::optional(rule->scope) : std::nullopt});
    }
    if (!overview.bars.empty())
        fillBars(db, instance.key, query, overview.bars);
    overview.staleHours += store::staleHourCount(db, instance.key);
}

QString counted(qint64 count, const QString& thing)
{
    return QLocale(QLocale::English).toString(count) + ' ' + thing + (count == 1 ? "" : "s");
}

} // namespace

store::Backlog OverviewFigures::backlog() const
{
    store::Backlog sum;
    for (const auto& entry : backlogs)
        sum.add(entry.second);
    return sum;
}

void OverviewFigures::add(const OverviewFigures& other)
{
    runs.add(other.runs);
    for (const auto& [tier, ofTier] : other.backlogs)
        backlogs[tier].add(ofTier);
}

QString NamedBreach::text() const
{
    return QString("%1 %2 over %3")
        .arg(measureTitle(measure), measureText(measure, breach.last.value), counted(breach.last.runs, "run"));
}

Overview overviewWithoutCauses(Db& db, const OverviewQuery& query)
{
    Overview overview;
    overview.isByHour = query.stretch.until - query.stretch.since <= 48 * hourMs;
    overview.bars = emptyBars(query.stretch, overview.isByHour);
    std::map<qint64, store::Backlogs> backlogs = store::backlogsByWorkflow(db, db.now());
    for (const store::Instance& instance : store::instances(db)) {
        if (query.instance == 0 || instance.key == query.instance)
            addInstance(db, instance, query, backlogs, overview);
    }
    for (const HealthRule& rule : store::healthRules(db))
        overview.rules.push_back(namedHealthRule(db, rule));
    return overview;
}

std::vector<store::CauseCount> topCausesOf(Db& db, const OverviewQuery& query)
{
    return store::topCauses(db, query.instance, query.workflowKey, query.stretch, causesListed);
}

Overview overviewOf(Db& db, const OverviewQuery& query)
{
    Overview overview = overviewWithoutCauses(db, query);
    overview.causes = topCausesOf(db, query);
    return overview;
}

store::Stretch lastDays(int days, qint64 now)
{
    const QDate today = QDateTime::fromMSecsSinceEpoch(now).date();
    return {days == 1 ? (now / hourMs - 23) * hourMs : today.addDays(1 - days).startOfDay().toMSecsSinceEpoch(),
            now + 1};
}

Result<> updateTotals(store::Store& store, qint64 instance, const std::function<bool()>& hasTime)
{
    return workOff(
        store, [&](Db& db) { return store::staleHourCount(db, instance) > 0 && store::mayRunEngine(db); },
        [&](Db& db) { return store::recountStaleHours(db, instance); }, hasTime);
}

NamedHealthRule namedHealthRule(Db& db, const HealthRule& rule)
{
    const HealthScope& scope = rule.scope;
    if (scope.workflowKey != 0) {
        const store::WorkflowRow row = store::workflow(db, scope.workflowKey);
        return {rule, row.fullId() + (row.name.isEmpty() ? QString() : " (" + row.name + ')'), row.fullId()};
    }
    if (scope.instance == 0)
        return {rule, scope.isPerWorkflow ? "each workflow" : "each instance"};
    const QString name = store::instanceWithKey(db, scope.instance).settings.name;
    return {rule, scope.isPerWorkflow ? "each workflow of " + name : name, name};
}

QString rateText(const SuccessRate& rate)
{
    const std::optional<double> share = rate.successShare();
    if (!share)
        return rate.source == RateSource::Unknown ? "unknown" : "–";
    if (rate.failures == 0 || rate.failures == rate.runs)
        return rate.failures == 0 ? "100%" : "0%";
    return QString::number(std::clamp(*share * 100, 0.1, 99.9), 'f', 1) + '%';
}

QString rateNote(const SuccessRate& rate)
{
    if (rate.source == RateSource::Unknown)
        return "n8n is not seen to save successful runs";
    QString note = rate.runs == 0 ? "no runs" : "of " + counted(rate.runs, "run");
    if (rate.source == RateSource::Metrics)
        note += ", by n8n's /metrics";
    if (rate.leftOut > 0)
        note += ", without " + counted(rate.leftOut, "workflow") + " whose rate is unknown";
    return note;
}

QString roughDuration(std::optional<qint64> length)
{
    if (!length)
        return "–";
    struct Unit {
        const char* name;
        double ms;
        double below;
    };
    constexpr Unit units[] = {{"ms", 1, 995}, {"s", 1e3, 99.5}, {"min", 6e4, 99.5}, {"h", 3.6e6, 48}};
    const auto ms = static_cast<double>(*length);
    const auto* fitting = std::ranges::find_if(units, [&](const Unit& unit) { return ms / unit.ms < unit.below; });
    const Unit unit = fitting == std::end(units) ? Unit{"d", 8.64e7, 0} : *fitting;
    return QString("%1 %2").arg(QString::number(ms / unit.ms, 'g', 2).toDouble()).arg(unit.name);
}

} // namespace belay::engine
