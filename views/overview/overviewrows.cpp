#include "views/overview/overviewrows.h"

#include "models/domain/language.h"
#include "views/common/labels.h"
#include "views/common/parts.h"
#include "views/common/timetext.h"
#include "views/common/windowlanguage.h"
#include "views/common/words.h"

#include <QCoreApplication>
#include <QDateTime>

namespace belay::views {
namespace {

using namespace domain;
using Cell = FigureTable::Cell;
using Line = FigureTable::Line;

struct Words {
    Q_DECLARE_TR_FUNCTIONS(Overview)
};

Cell countCell(qint64 count, std::optional<Tone> toneAboveZero = {})
{
    return {countText(count), static_cast<double>(count), count > 0 ? toneAboveZero : std::nullopt};
}

Cell durationCell(const Histogram& histogram, int percent)
{
    const std::optional<qint64> length = histogram.percentile(percent);
    return {domain::translated(engine::roughDuration(length)), static_cast<double>(length.value_or(-1))};
}

FigureTable* newTable(const QString& objectName, const QString& title, FigureTable::Content columns, int leastRows,
                      int mostRows)
{
    auto* table = new FigureTable(objectName, title);
    table->setContent(std::move(columns));
    table->fitRows(leastRows, mostRows);
    return table;
}

FigureTable::Content withFigureColumns(const QStringList& names)
{
    return {names,
            {Words::tr("Runs"), Words::tr("Failed"), Words::tr("Success"), Words::tr("P50"), Words::tr("P95"),
             Words::tr("Open"), Words::tr("Overdue"), Words::tr("To resolve")},
            {3, 2}};
}

std::vector<Cell> withFigureCells(std::vector<Cell> cells, const engine::OverviewFigures& figures)
{
    const auto& [tally, rate] = figures.runs;
    const bool isUnknown = rate.source == RateSource::Unknown;
    const store::Backlog backlog = figures.backlog();
    cells.insert(cells.end(),
                 {isUnknown ? Cell{"–", -1} : countCell(rate.runs),
                  countCell(tally.failed + tally.broken + tally.unlisted),
                  {domain::translated(engine::rateText(rate)), rate.successShare().value_or(2),
                   isUnknown ? std::optional(Tone::Warning) : std::nullopt, domain::translated(engine::rateNote(rate))},
                  durationCell(tally.durations, 50),
                  durationCell(tally.durations, 95),
                  countCell(backlog.open),
                  countCell(backlog.overdue, Tone::Danger),
                  durationCell(tally.resolutions, 50)});
    return cells;
}

Cell healthCell(const engine::InstanceOverview& each)
{
    using enum store::N8nState;
    const store::InstanceHealth& health = each.health;
    const QString since = Words::tr("Since %1").arg(timeWithZone(health.since));
    const auto cell = [](const QString& text, Tone tone, const QString& hint) {
        return Cell{glyphFor(tone) + ' ' + text, {}, tone, hint};
    };
    if (health.state == Down)
        return cell(Words::tr("Down"), Tone::Danger, since);
    if (health.state == NotReady)
        return cell(Words::tr("Not ready"), Tone::Danger, since);
    if (!each.instance.sync.error.isEmpty())
        return cell(Words::tr("Cannot be synced"), Tone::Danger, domain::translated(each.instance.sync.error));
    if (health.state == Ready)
        return cell(Words::tr("Ready"), Tone::Good, since);
    if (health.state == Hidden)
        return {
            Words::tr("No health check"), {}, {}, Words::tr("n8n's /healthz/readiness is not served at this address.")};
    return {Words::tr("Not checked")};
}

} // namespace

FigureTable* newTierTable()
{
    return newTable(
        "overviewTiers", Words::tr("The queue by tier"),
        {{Words::tr("Queue by tier")}, {Words::tr("Open"), Words::tr("Overdue"), Words::tr("Next due")}, {1}}, 5, 5);
}

std::vector<Line> tierRows(const engine::Overview& overview)
{
    store::Backlogs backlogs = overview.figures.backlogs;
    std::vector<Line> rows;
    for (const Tier tier : allOf<Tier>()) {
        const store::Backlog& backlog = backlogs[tier];
        const qint64 next = backlog.nextDeadline;
        rows.push_back({nameOf(tier),
                        {{wordsFor(tier)},
                         countCell(backlog.open),
                         countCell(backlog.overdue, Tone::Danger),
                         next == 0 ? Cell{"–"} : Cell{deadlineText(next), {}, {}, timeWithZone(next)}}});
    }
    return rows;
}

FigureTable* newCauseTable()
{
    auto* table = newTable(
        "overviewCauses", Words::tr("Top causes; Enter opens a case"),
        {{Words::tr("Top causes"), Words::tr("Class"), Words::tr("Failure")}, {Words::tr("Cases")}, {3, 2, 4}}, 5, 5);
    table->setEmptyText(Words::tr("Nothing failed in this period."));
    return table;
}

std::vector<Line> causeRows(const engine::Overview& overview)
{
    std::vector<Line> rows;
    rows.reserve(overview.causes.size());
    for (const auto& [cases, example] : overview.causes) {
        const QString message = shortened(domain::translatedHeadline(example.message), 300);
        rows.push_back({example.id.toString(),
                        {{example.workflowName},
                         {wordsFor(example.errorClass)},
                         {example.failedNode.isEmpty() ? message : example.failedNode + ": " + message},
                         countCell(cases)}});
    }
    return rows;
}

FigureTable* newInstanceTable()
{
    auto* table = newTable("overviewInstances", Words::tr("Instances; Enter shows one alone"),
                           withFigureColumns({Words::tr("Instance"), "n8n"}), 1, 8);
    table->setEmptyText(Words::tr("No instance is connected. Add one in Settings."));
    return table;
}

std::vector<Line> instanceRows(const engine::Overview& overview)
{
    std::vector<Line> rows;
    rows.reserve(overview.instances.size());
    for (const engine::InstanceOverview& each : overview.instances) {
        rows.push_back({QString::number(each.instance.key),
                        withFigureCells({{each.instance.settings.name}, healthCell(each)}, each.figures)});
    }
    return rows;
}

FigureTable* newWorkflowFigureTable()
{
    constexpr int failedColumn = 3;
    auto* table = newTable("overviewWorkflows", Words::tr("Workflows; Enter shows one alone"),
                           withFigureColumns({Words::tr("Workflow"), Words::tr("Instance")}), 2, 12);
    table->setEmptyText(Words::tr("No workflow is published, or has run in this period."));
    table->sortFrom(failedColumn);
    return table;
}

std::vector<Line> workflowFigureRows(const engine::Overview& overview)
{
    std::vector<Line> rows;
    rows.reserve(overview.workflows.size());
    for (const engine::WorkflowOverview& each : overview.workflows)
        rows.push_back({QString::number(each.key), withFigureCells({{each.name}, {each.instance}}, each.figures)});
    return rows;
}

FigureTable* newHealthRuleTable()
{
    auto* table =
        newTable("overviewRules", Words::tr("Health rules; Enter changes one"),
                 {{Words::tr("Health rule for"), Words::tr("Fires on"), Words::tr("Now")}, {}, {2, 5, 4}}, 2, 8);
    table->setEmptyText(Words::tr("There is no health rule."));
    return table;
}

std::vector<Line> healthRuleRows(const engine::Overview& overview)
{
    std::vector<Line> rows;
    for (const engine::NamedHealthRule& named : overview.rules) {
        QStringList firing;
        QStringList pending;
        for (const engine::NamedBreach& breach : overview.breaches) {
            if (breach.scope == named.rule.scope)
                (breach.breach.isFiring ? firing : pending) << breachText(breach);
        }
        Cell now{named.rule.isOn ? Words::tr("Not firing") : Words::tr("Off")};
        if (!firing.isEmpty())
            now = {Words::tr("Firing: %1").arg(firing.join("; ")), {}, Tone::Danger};
        else if (!pending.isEmpty())
            now = {Words::tr("About to fire: %1").arg(pending.join("; ")), {}, Tone::Warning};
        rows.push_back({QString::number(rows.size()),
                        {{domain::translated(named.scope)}, {domain::translated(ruleSentence(named.rule))}, now}});
    }
    return rows;
}

ChartData runChart(const engine::Overview& overview)
{
    ChartData chart{.caption = overview.isByHour ? Words::tr("Runs per hour") : Words::tr("Runs per day"),
                    .format = [](double runs) { return countText(std::llround(runs)); },
                    .leastStep = 1,
                    .emptyText = Words::tr("No run ended in this period.")};

    for (const engine::OverviewBar& bar : overview.bars) {
        const QDateTime start = QDateTime::fromMSecsSinceEpoch(bar.start);
        chart.buckets.push_back(
            {dateText(start, overview.isByHour ? "HH:mm" : Words::tr("d MMM")),
             dateText(start, overview.isByHour ? Words::tr("ddd d MMM HH:mm t") : Words::tr("ddd d MMM yyyy"))});
    }
    const auto add = [&](const QString& name, qint64 engine::OverviewBar::*count, Tone tone, int shade) {
        if (std::ranges::all_of(overview.bars, std::logical_not(), count))
            return;
        ChartSeries series{.name = name, .tone = tone, .shade = shade};
        for (const engine::OverviewBar& bar : overview.bars)
            series.values.emplace_back(bar.*count);
        chart.series.push_back(std::move(series));
    };
    add(Words::tr("Succeeded"), &engine::OverviewBar::succeeded, Tone::Accent, 0);
    add(Words::tr("Succeeded, by /metrics"), &engine::OverviewBar::unsaved, Tone::Accent, 2);
    add(Words::tr("Green but broken"), &engine::OverviewBar::broken, Tone::Warning, 0);
    add(Words::tr("Failed"), &engine::OverviewBar::failed, Tone::Danger, 0);
    if (overview.figures.runs.rate.leftOut > 0)
        chart.caption += Words::tr(" · without the successes that n8n does not save");
    return chart;
}

QString breachText(const engine::NamedBreach& named)
{
    const QString workflow = named.workflowId.isEmpty() ? QString() : isolated(named.workflowName) + " · ";
    return workflow + named.instance + ": " + domain::translated(named.text());
}

} // namespace belay::views
