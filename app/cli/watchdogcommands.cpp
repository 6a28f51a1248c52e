#include "app/cli/awaiting.h"
#include "app/cli/cases.h"
#include "app/cli/instances.h"
#include "app/cli/output.h"
#include "models/engine/oneshot.h"
#include "models/engine/watch/watchdogs.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using engine::Watchdog;
using engine::WatchdogReport;

QStringList scheduleOf(const WatchdogReport& report)
{
    QStringList words;
    for (const domain::TickRule& rule : report.rules)
        words << rule.words;
    return words;
}

Json reportJson(const WatchdogReport& report)
{
    const auto isOn = [&](Watchdog watchdog) { return engine::isOn(report.watched, watchdog); };
    const qint64 silence = report.watched.longestSilenceMs;
    return {
        {"id", json::from(report.workflow.fullId())},
        {"workflow", textOrNull(report.workflow.name)},
        {"schedule",
         {{"on", isOn(Watchdog::Schedule)},
          {"idle_because", textOrNull(report.whyNoSchedule)},
          {"rules", json::from(scheduleOf(report))},
          {"time_zone", textOrNull(report.zone)},
          {"last_fired_at", timeOrNull(report.lastFiredAt)},
          {"next_due_at", timeOrNull(report.nextDueAt)}}},
        {"unpublished", {{"on", isOn(Watchdog::Unpublished)}, {"idle_because", textOrNull(report.whyNoUnpublished)}}},
        {"stuck", {{"on", isOn(Watchdog::Stuck)}, {"after_ms", report.stuckAfterMs}}},
        {"longest_silence_ms", silence > 0 ? Json(silence) : Json()}};
}

Status printReports(Call& call)
{
    std::vector<WatchdogReport> reports = call.read([](store::Db& db) { return engine::watchdogReports(db, 0); });
    if (call.has("WORKFLOW")) {
        const engine::WorkflowId id = workflowIn(call.text("WORKFLOW"));
        const qint64 instance = instanceNamed(call, id.instance).key;
        std::erase_if(reports, [&](const WatchdogReport& report) {
            return report.workflow.instanceKey != instance || report.workflow.id != id.id;
        });
        if (reports.empty())
            quit(Error::Code::NotFound, "Belay knows no such workflow. `belay-cli workflows` lists them.");
    }
    JsonList list;
    Table table({"WORKFLOW", "NAME", "LAST FIRED", "NEXT DUE", "SILENCE", "STUCK AFTER", "OFF", "SCHEDULE"});
    for (const WatchdogReport& report : reports) {
        if (call.wantsJson()) {
            list.add(reportJson(report));
            continue;
        }
        QString schedule = scheduleOf(report).join("; ");
        if (!schedule.isEmpty())
            schedule += " (" + (report.zone.isEmpty() ? "zone not known" : report.zone) + "). " + report.whyNoSchedule;
        const qint64 silence = report.watched.longestSilenceMs;
        table.add({report.workflow.fullId(), shortened(report.workflow.name), localTime(report.lastFiredAt),
                   localTime(report.nextDueAt), silence > 0 ? domain::durationText(silence) : QString(),
                   domain::durationText(report.stuckAfterMs), report.watched.turnedOff.join(", "), schedule.trimmed()});
    }
    call.wantsJson() ? list.end() : table.print();
    if (reports.empty())
        printNotice("Belay knows no workflow yet. `belay-cli sync` reads them.");
    return Status::Done;
}

Parameter watchedWorkflow(Parameter::Count count = Parameter::Count::Required)
{
    return {"WORKFLOW", "", "INSTANCE/WORKFLOW_ID", count};
}

Command switching(const QString& name, const QString& help)
{
    return {
        name,
        help,
        {watchedWorkflow(), {"WATCHDOG", "", domain::allNames<Watchdog>(), Parameter::Count::Required}, reasonOption()},
        [turnsOn = name == "on"](Call& call) {
            must(engine::setWatchdog(call.store(), {workflowIn(call.text("WORKFLOW"))},
                                     call.choice<Watchdog>("WATCHDOG").value(), turnsOn, call.text("--reason")));
            return printReports(call);
        }};
}

Status setSilence(Call& call)
{
    must(engine::setLongestSilence(call.store(), {workflowIn(call.text("WORKFLOW"))}, call.text("TIME")));
    return printReports(call);
}

Status stopRuns(Call& call)
{
    return forEachUntilInterrupted(call, [&](const store::CaseRow& row, const std::stop_token& stop) {
        must(engine::requestStop(call.store(), row.key, call.text("--reason")));
        const auto current = [&](store::Db& db) {
            return store::stuckRunOfCase(db, row.key).value_or(store::LongRun());
        };
        must(engine::workUntil(
            call.store(), row.instanceKey, [&](store::Db& db) { return !current(db).isBeingStopped(); }, stop));
        const store::LongRun run = call.read(current);
        printNotice(row.id.toString() + ": " + run.outcome);
        return run.stop == store::StopStatus::Stopped ? Status::Done : Status::Failed;
    });
}

} // namespace

Commands watchdogCommands()
{
    return {
        {.name = "watchdog",
         .help = "See and set what Belay watches for: schedules, unpublishing, silence and stuck runs",
         .subcommands = {{"list",
                          "Show the watchdogs of each workflow, or of one",
                          {watchedWorkflow(Parameter::Count::Optional)},
                          printReports},
                         switching("off", "Turn a workflow's watchdog off"),
                         switching("on", "Turn it on again"),
                         {"silence",
                          "Open a case when a workflow has not run for so long",
                          {watchedWorkflow(), {"TIME", "", "Such as 2h, or none", Parameter::Count::Required}},
                          setSilence}}},
        {"stop", "Stop a case's stuck run in n8n", {manyCases(), reasonOption(Parameter::Count::Required)}, stopRuns}};
}

} // namespace belay::cli
