#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/engine/alerts/weekly.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

Json reportJson(const engine::WeeklyReport& report)
{
    Json curve = Json::array();
    for (const auto& [day, alerts] : report.alertCurve)
        curve.push_back({{"day", json::from(day.toString(Qt::ISODate))}, {"alerts", alerts}});
    Json sections = Json::array();
    for (const engine::ReportSection& section : report.sections)
        sections.push_back({{"title", json::from(section.title)}, {"lines", json::from(section.lines)}});
    return {{"monday", json::from(report.monday.toString(Qt::ISODate))},
            {"alert_curve", std::move(curve)},
            {"sections", std::move(sections)}};
}

Status weekly(Call& call)
{
    const QDate day =
        call.has("--week") ? QDateTime::fromMSecsSinceEpoch(call.time("--week")).date() : QDate::currentDate();
    const engine::WeeklyReport report = call.read([&](store::Db& db) { return engine::weeklyReport(db, day); });
    if (call.has("--send")) {
        must(engine::sendWeeklyReport(call.store(), day));
        printNotice("It is in the outbox. The window or `belay-cli watch` sends it.");
    }
    for (const engine::Reminder& reminder : call.read(engine::reminders)) {
        if (reminder.dueAt <= QDateTime::currentMSecsSinceEpoch())
            printNotice(reminder.title + ". " + reminder.advice);
    }
    if (call.wantsJson()) {
        printJson(reportJson(report));
        return Status::Done;
    }
    printLine(report.title);
    for (const engine::ReportSection& section : report.sections) {
        printLine();
        printLine(section.title);
        for (const QString& line : section.lines)
            printLine("  " + line);
    }
    return Status::Done;
}

} // namespace

Commands reportCommands()
{
    return {{"report",
             "Print the weekly report",
             {{"--week", "TIME", "A day in that week, or an age such as 7d; by default this week so far"},
              {"--send", "", "Send it too"}},
             weekly}};
}

} // namespace belay::cli
