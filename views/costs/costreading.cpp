#include "views/costs/costreading.h"

#include "models/domain/durations.h"
#include "models/domain/language.h"
#include "models/store/limits.h"
#include "views/common/timetext.h"
#include "views/common/windowlanguage.h"
#include "views/common/words.h"
#include "views/costs/costsscreen.h"

#include <QDateTime>

#include <cmath>

namespace belay::views {
namespace {

using domain::Money;
using store::CostGroup;
using store::CostStep;
using store::Spend;
using Cell = FigureTable::Cell;

double dollars(Money money)
{
    return static_cast<double>(money.units) / Money::unitsPerDollar;
}

QString axisText(double value)
{
    const QString text = Money{std::llround(std::min(value, 9e6) * Money::unitsPerDollar)}.toString();
    return text.endsWith(".00") ? text.chopped(3) : text;
}

/// A part is never rounded to none or to all.
QString percentText(qint64 part, qint64 whole)
{
    const double percent = whole > 0 ? 100 * static_cast<double>(part) / static_cast<double>(whole) : 0;
    if (part > 0 && percent < 0.1)
        return "<0.1%";
    if (part < whole && percent > 99.4)
        return ">99%";
    return QString::number(percent, 'f', part > 0 && percent < 9.95 ? 1 : 0) + '%';
}

Cell textCell(const QString& text, std::optional<Tone> tone = Tone::Neutral)
{
    return {.text = text, .tone = tone};
}

Cell countCell(qint64 count)
{
    const auto number = static_cast<double>(count);
    return {count < 1'000'000 ? countText(count) : QString::number(number / 1e6, 'f', 1) + " M",
            number,
            {},
            countText(count)};
}

/// A part of what `spend` cost.
Cell moneyCell(Money money, const Spend& spend)
{
    return spend.hasPrice() ? Cell{money.toString(), dollars(money), {}, '$' + money.exact()} : Cell{"–", -1};
}

Cell totalCell(const Spend& spend)
{
    Cell cell = moneyCell(spend.cost, spend);
    cell.text = domain::translated(spend.costText());
    if (spend.unpricedCalls > 0) {
        cell.tone = Tone::Warning;
        cell.tip = CostsScreen::tr("%1 without a price")
                       .arg(countText(spend.unpricedCalls, CostsScreen::tr("call"), CostsScreen::tr("calls")));
    } else if (spend.estimatedTokens > 0) {
        cell.tip = CostsScreen::tr("%1 of it rests on n8n's estimates").arg(spend.estimatedCost.toString());
    }
    return cell;
}

/// Without what was lost, which has a series of its own.
void addKept(ChartSeries& series, Spend spend)
{
    spend.cost.units -= spend.lost.units;
    series.values.emplace_back(spend.hasPrice() ? std::optional(dollars(spend.cost)) : std::nullopt);
    series.texts << domain::translated(spend.costText());
}

TileFigure budgetFigure(store::Db& db, qint64 instance, QDate today)
{
    const std::optional<Money> budget = store::monthlyBudget(db, instance);
    if (!budget)
        return {"–", CostsScreen::tr("set a monthly one under Limits")};
    const qint64 from = today.addDays(1 - today.day()).startOfDay().toMSecsSinceEpoch();
    const Spend month = store::totalSpend(db, {.from = from, .instance = instance});
    const QString note = CostsScreen::tr("of %1 for %2").arg(budget->toString(), dateText(today.startOfDay(), "MMMM"));
    if (!month.hasPrice())
        return {CostsScreen::tr("unknown"), note, Tone::Warning};
    const QString share = percentText(month.cost.units, budget->units);
    const bool isNear = dollars(month.cost) >= 0.8 * dollars(*budget);
    return {month.unpricedCalls > 0 && share[0].isDigit() ? CostsScreen::tr("at least %1").arg(share) : share, note,
            month.cost > *budget ? Tone::Danger
            : isNear             ? Tone::Warning
                                 : Tone::Neutral};
}

} // namespace

std::pair<qint64, qint64> costStamp(store::Db& db)
{
    return {store::usageVersion(db), db.now() / 30'000};
}

CostReading readCosts(store::Db& db, const CostChoice& choice)
{
    const QTimeZone zone = QTimeZone::systemTimeZone();
    const qint64 now = db.now();
    const QDate today = QDateTime::fromMSecsSinceEpoch(now, zone).date();
    CostReading reading{.choice = choice, .stamp = costStamp(db)};
    reading.filter = {.from = choice.days == 1 ? store::periodAt(now - 23 * hourMs, CostStep::Hour, zone).from
                                               : today.addDays(1 - choice.days).startOfDay(zone).toMSecsSinceEpoch(),
                      .to = store::periodAt(now, choice.step, zone).to,
                      .instance = choice.instance};
    reading.report = store::costReport(db, reading.filter, choice.step, choice.group, zone);
    auto found = reading.report.periods.begin();
    for (qint64 at = reading.filter.from; at < reading.filter.to; at = reading.periods.back().to) {
        const bool hasCalls = found != reading.report.periods.end() && found->from <= at;
        reading.periods.push_back(hasCalls ? *found++ : store::periodAt(at, choice.step, zone));
    }
    const qint64 length = 24 * hourMs * choice.days;
    reading.before =
        store::totalSpend(db, {.from = reading.filter.from - length, .to = now - length, .instance = choice.instance});
    reading.budget = budgetFigure(db, choice.instance, today);
    return reading;
}

QString rangeWords(int days)
{
    return days == 1 ? CostsScreen::tr("24 h") : CostsScreen::tr("%1 days").arg(days);
}

QString periodTitle(qint64 from, CostStep step)
{
    return dateText(QDateTime::fromMSecsSinceEpoch(from), step == CostStep::Day
                                                              ? CostsScreen::tr("ddd d MMM yyyy")
                                                              : CostsScreen::tr("ddd d MMM yyyy HH:mm"));
}

TileFigure spentFigure(const CostReading& reading)
{
    const Spend& total = reading.report.total;
    const Spend& before = reading.before;
    const QString range = rangeWords(reading.choice.days);
    TileFigure figure{domain::translated(total.costText()), {}, total.hasPrice() ? Tone::Neutral : Tone::Warning};
    if (before.calls == 0) {
        figure.note = CostsScreen::tr("no calls known in the %1 before").arg(range);
    } else if (before.cost == Money() || !total.hasPrice()) {
        figure.note = CostsScreen::tr("%1 in the %2 before").arg(domain::translated(before.costText()), range);
    } else {
        const qint64 change = std::llround(100 * (dollars(total.cost) / dollars(before.cost) - 1));
        figure.note =
            CostsScreen::tr("%1%2% on the %3 before").arg(change < 0 ? "−" : "+", countText(std::abs(change)), range);
    }
    return figure;
}

TileFigure lostFigure(const Spend& total)
{
    const QString runs = countText(total.lostRuns, CostsScreen::tr("run"), CostsScreen::tr("runs"));
    if (total.lost == Money() && total.lostRuns > 0 && total.unpricedCalls > 0)
        return {CostsScreen::tr("no price"), runs, Tone::Warning};
    return {total.lost.toString(),
            CostsScreen::tr("%1 of all, in %2").arg(percentText(total.lost.units, total.cost.units), runs),
            total.lost > Money() ? Tone::Danger : Tone::Neutral};
}

TileFigure inexactFigure(const store::CostReport& report)
{
    const Spend& total = report.total;
    const QString unpriced = countText(report.unpricedModels.size(), CostsScreen::tr("model has no price"),
                                       CostsScreen::tr("models have no price"));
    return {percentText(total.estimatedTokens, total.inputTokens + total.outputTokens),
            report.unpricedModels.isEmpty() ? CostsScreen::tr("of tokens estimated")
                                            : CostsScreen::tr("estimated; %1").arg(unpriced),
            total.estimatedTokens > 0 || total.unpricedCalls > 0 ? Tone::Warning : Tone::Neutral};
}

ChartData costChart(const CostReading& reading)
{
    const CostChoice& choice = reading.choice;
    const bool isByDay = choice.step == CostStep::Day;
    ChartData chart{.caption = isByDay ? CostsScreen::tr("Per day · click a bar for its runs")
                                       : CostsScreen::tr("Per hour · click a bar for its runs"),
                    .format = axisText};
    const std::vector<store::CostRow>& rows = reading.report.rows(choice.group);
    constexpr size_t shades = 4;
    const size_t named = rows.size() > shades ? shades - 1 : rows.size();
    for (size_t i = 0; i < std::min(rows.size(), shades); ++i)
        chart.series.push_back({.name = i < named ? rows[i].label : CostsScreen::tr("Others"), .shade = int(i)});
    ChartSeries lost{.name = CostsScreen::tr("Failed and retried"), .tone = Tone::Danger};

    for (const store::CostPeriod& period : reading.periods) {
        const QString label = isByDay            ? CostsScreen::tr("d MMM")
                              : choice.days == 1 ? "HH:mm"
                                                 : CostsScreen::tr("d MMM HH:mm");
        const QString runs = countText(period.spend.runs, CostsScreen::tr("run"), CostsScreen::tr("runs"));
        chart.buckets.push_back(
            {dateText(QDateTime::fromMSecsSinceEpoch(period.from), label), periodTitle(period.from, choice.step),
             CostsScreen::tr("In all: %1, in %2").arg(domain::translated(period.spend.costText()), runs)});
        std::vector<Spend> spends(chart.series.size());
        for (const auto& part : period.parts) {
            const auto row =
                std::ranges::find(rows.begin(), rows.begin() + qsizetype(named), part.first, &store::CostRow::key);
            spends.at(row - rows.begin()) += part.second;
        }
        for (size_t i = 0; i < spends.size(); ++i)
            addKept(chart.series[i], spends[i]);
        lost.values.emplace_back(dollars(period.spend.lost));
        lost.texts << lostFigure(period.spend).value;
    }
    chart.series.push_back(std::move(lost));
    if (!reading.report.total.hasPrice()) {
        chart.series.clear();
        chart.emptyText = CostsScreen::tr("None of the models has a price yet.");
    }
    return chart;
}

FigureTable::Content groupContent(const CostReading& reading)
{
    const CostGroup group = reading.choice.group;
    const QString titles[] = {CostsScreen::tr("Workflow"), CostsScreen::tr("Model"), CostsScreen::tr("Tier")};
    const bool isByModel = group == CostGroup::Model;
    FigureTable::Content content{{titles[static_cast<int>(group)],
                                  isByModel ? CostsScreen::tr("Input from a cache") : CostsScreen::tr("Main model")},
                                 {CostsScreen::tr("Runs"), CostsScreen::tr("Input tokens"),
                                  CostsScreen::tr("Output tokens"), CostsScreen::tr("Per run"), CostsScreen::tr("Lost"),
                                  CostsScreen::tr("Total")}};
    for (const store::CostRow& row : reading.report.rows(group)) {
        const Spend& spend = row.spend;
        content.rows.push_back(
            {row.key,
             {{.text = row.label, .tip = row.label == row.key ? row.key : row.label + '\n' + row.key},
              textCell(isByModel ? percentText(spend.cachedTokens, spend.inputTokens) : row.mainModel),
              countCell(spend.runs),
              countCell(spend.inputTokens),
              countCell(spend.outputTokens),
              moneyCell({spend.cost.units / std::max<qint64>(spend.runs, 1)}, spend),
              moneyCell(spend.lost, spend),
              totalCell(spend)}});
    }
    return content;
}

FigureTable::Content runContent(const std::vector<store::CostRun>& runs)
{
    FigureTable::Content content{{CostsScreen::tr("Workflow"), CostsScreen::tr("Models"), CostsScreen::tr("Run")},
                                 {CostsScreen::tr("Time"), CostsScreen::tr("Outcome"), CostsScreen::tr("Calls"),
                                  CostsScreen::tr("Tokens"), CostsScreen::tr("Cost")}};
    for (const store::CostRun& run : runs) {
        const Spend& spend = run.spend;
        const bool isGreen = run.status == domain::RunStatus::Success;
        const bool isLost = spend.lostRuns > 0;
        const bool isInN8n = run.id.execution > 0;
        Cell name = textCell(isInN8n ? run.id.toString() + (run.caseKey ? "" : " ↗") : "–", Tone::Accent);
        name.tip = run.caseKey ? CostsScreen::tr("Opens the case %1").arg(run.caseName)
                   : isInN8n   ? CostsScreen::tr("Opens the run in n8n")
                               : CostsScreen::tr("A row of a log table that names no run");
        content.rows.push_back(
            {run.id.toString(),
             {{run.workflow},
              textCell(run.models.join(", ")),
              name,
              {localTime(run.at), static_cast<double>(run.at), Tone::Neutral, timeWithZone(run.at)},
              textCell(isGreen && isLost ? CostsScreen::tr("retry") : domain::translated(domain::nameOf(run.status)),
                       isLost ? Tone::Danger : Tone::Neutral),
              countCell(spend.calls),
              countCell(spend.inputTokens + spend.outputTokens),
              totalCell(spend)}});
    }
    return content;
}

} // namespace belay::views
