#include "models/engine/alerts/weekly.h"

#include "models/domain/durations.h"
#include "models/engine/alerts/outbox.h"
#include "models/engine/guards.h"
#include "models/engine/rounds.h"
#include "models/engine/rulecommands.h"
#include "models/store/audit.h"
#include "models/store/costs.h"
#include "models/store/drills.h"
#include "models/store/policies.h"
#include "models/store/weekly.h"

#include <QLocale>

namespace belay::engine {
namespace {

using namespace domain;
using store::Db;

constexpr int curveWeeks = 4;
constexpr int mailingHour = 9;

qint64 startOf(QDate day)
{
    return day.startOfDay().toMSecsSinceEpoch();
}

ReportSection alertSection(const WeeklyReport& report)
{
    QStringList days;
    std::array<qint64, curveWeeks> weeks{};
    for (const auto& [day, alerts] : report.alertCurve) {
        weeks.at(static_cast<size_t>(day.daysTo(report.monday.addDays(6)) / 7)) += alerts;
        if (day >= report.monday)
            days << QLocale::c().toString(day, "ddd ") + QString::number(alerts);
    }
    return {"Alerts",
            {QString("This week %1. The three weeks before, oldest first: %2, %3, %4.")
                 .arg(weeks[0])
                 .arg(weeks[3])
                 .arg(weeks[2])
                 .arg(weeks[1]),
             days.join(", ")}};
}

ReportSection causeSection(const QString& title, const store::CausesOfWeek& causes)
{
    ReportSection section{title};
    qint64 rest = causes.cases;
    for (const auto& [cases, row] : causes.top) {
        section.lines
            << QString("%1 × %2 › %3: %4").arg(QString::number(cases), row.workflowName, row.failedNode, row.message);
        rest -= cases;
    }
    if (rest > 0 || causes.cases == 0)
        section.lines << (rest > 0 ? QString("%1 × other causes").arg(rest) : "None.");
    return section;
}

QString roughSpan(qint64 ms)
{
    const qint64 unit = ms < 120'000 ? 1000 : ms < 7'200'000 ? 60'000 : 3'600'000;
    return QString::number((ms + unit / 2) / unit) + (unit == 1000 ? " s" : unit == 60'000 ? " min" : " h");
}

ReportSection responseSection(Db& db, qint64 from, qint64 to)
{
    struct Responses {
        std::vector<qint64> times;
        qint64 cases = 0;
        qint64 late = 0;
    };
    std::map<Tier, Responses> tiers;
    const auto promised = store::responseTimes(db);
    store::forEachPersonsCase(db, from, to, [&, now = db.now()](const store::PersonsCase& each) {
        Responses& responses = tiers[each.tier];
        const qint64 waited = std::max<qint64>(0, (each.respondedAt != 0 ? each.respondedAt : now) - each.failedAt);
        const qint64 within = promised->within(each.tier, each.workflow);
        ++responses.cases;
        responses.late += within != 0 && waited > within ? 1 : 0;
        if (each.respondedAt != 0)
            responses.times.push_back(waited);
    });

    ReportSection section{"Response times"};
    for (auto& [tier, responses] : tiers) {
        std::vector<qint64>& times = responses.times;
        std::ranges::sort(times);
        QString line = QString("%1: %2 of %3 taken up").arg(nameOf(tier)).arg(times.size()).arg(responses.cases);
        if (!times.empty())
            line += QString(", half within %1, the slowest after %2")
                        .arg(roughSpan(times[(times.size() - 1) / 2]), roughSpan(times.back()));
        if (const qint64 within = promised->within(tier, {}); within != 0)
            line += QString("; %1 past the tier's %2").arg(responses.late).arg(roughSpan(within));
        section.lines << line + '.';
    }
    if (tiers.empty())
        section.lines << "No case needed a person.";
    return section;
}

ReportSection costSection(Db& db, QDate monday)
{
    const store::CostReport week = store::costReport(db, {.from = startOf(monday), .to = startOf(monday.addDays(7))});
    const store::Spend before = store::totalSpend(db, {.from = startOf(monday.addDays(-7)), .to = startOf(monday)});
    ReportSection section{
        "Cost",
        {QString("This week %1; the week before %2.")
             .arg(week.total.costText(), before.calls > 0 ? before.costText() : "no calls are known")}};
    if (week.total.lost.units > 0)
        section.lines << "Failures and retries took " + week.total.lost.toString() + '.';
    if (!week.workflows.empty() && week.workflows.front().spend.hasPrice())
        section.lines
            << QString("Dearest: %1, %2.").arg(week.workflows.front().label, week.workflows.front().spend.costText());
    section.lines << week.leftOut;
    return section;
}

QString headLine(Db& db)
{
    const auto newest = store::auditEntries(db, {}, store::AuditOrder::NewestFirst, 0, 1);
    return newest.empty() ? "It is empty."
                          : QString("Head at entry %1: %2").arg(newest.front().seq).arg(newest.front().hash);
}

/// The log's head goes first, since a channel cuts a long message at its end.
bool postReport(Db& db, WeeklyReport report, Actor actor)
{
    const Redactor redactor = currentRules(db).redactor;
    std::ranges::rotate(report.sections, std::prev(report.sections.end()));
    notify::Message message{.kind = notify::Kind::Report, .title = redactor.redact("Belay: " + report.title)};
    for (const ReportSection& section : report.sections) {
        message.lines.push_back(redactor.redact(section.title + ':'));
        // Redacted once more, a hash would be taken for a key.
        for (const QString& line : section.lines)
            message.lines.push_back(message.title.derive([&](const QString&) { return "· " + line; }));
    }
    if (postAlert(db, message, {.isQuiet = true}).key == 0)
        return false;
    store::appendAudit(db, {.isByEngine = actor == Actor::Engine, .action = "report_send", .reason = message.title});
    return true;
}

qint64 firstChannelAt(Db& db)
{
    qint64 first = 0;
    for (const store::Channel& channel : store::channels(db))
        first = first == 0 ? channel.addedAt : std::min(first, channel.addedAt);
    return first;
}

} // namespace

QDate mondayOf(QDate day)
{
    return day.addDays(1 - day.dayOfWeek());
}

WeeklyReport weeklyReport(Db& db, QDate day)
{
    const QDate monday = mondayOf(day);
    const qint64 from = startOf(monday);
    const qint64 to = startOf(monday.addDays(7));
    WeeklyReport report{monday, "Week of " + QLocale::c().toString(monday, "d MMM yyyy")};
    for (QDate each = monday.addDays(7 - 7 * curveWeeks); each < monday.addDays(7); each = each.addDays(1))
        report.alertCurve.emplace_back(each, store::alertsBetween(db, startOf(each), startOf(each.addDays(1))));
    report.sections = {alertSection(report),
                       responseSection(db, from, to),
                       costSection(db, monday),
                       causeSection("Causes that retries keep hiding", store::casesHiddenByRetries(db, from, to)),
                       causeSection("Discarded by the policy, as in L4", store::casesDiscardedByPolicy(db, from, to)),
                       {"Audit log", {headLine(db)}}};
    return report;
}

Result<> sendWeeklyReport(store::Store& store, QDate day)
{
    return store.read([&](Db& db) { return weeklyReport(db, day); }).and_then([&](const WeeklyReport& report) {
        return store.write([&](Db& db) {
            return requireRole(db, Role::Operator, "report_send").and_then([&]() -> Result<> {
                if (!postReport(db, report, Actor::Person))
                    return fail(Error::Code::Failed,
                                "No channel takes reports. Add a chat, e-mail or webhook channel.");
                return {};
            });
        });
    });
}

std::vector<Reminder> reminders(Db& db)
{
    const qint64 since = firstChannelAt(db);
    if (since == 0)
        return {};
    const qint64 drilled = store::lastPassedDrillAt(db);
    qint64 tested = db.now();
    for (const store::Channel& channel : store::channels(db)) {
        if (channel.isEnabled)
            tested = std::min(tested, std::max(channel.addedAt, channel.health.deliveredAt));
    }
    return {{"test", "The monthly test of the alerts is due", "Send a test to each channel, and see that it arrives.",
             tested + 30 * dayMs},
            {"drill", "The quarterly drill is due", "Run it under Alerts, or with `belay-cli drill run`.",
             std::max(since, drilled) + 91 * dayMs}};
}

Result<> mailWhatIsDue(store::Store& store, qint64 now)
{
    const QDate monday = mondayOf(QDateTime::fromMSecsSinceEpoch(now).addSecs(-3600LL * mailingHour).date());
    const auto isReportDue = [&](Db& db) {
        const qint64 since = firstChannelAt(db);
        return since != 0 && std::max(since, store::mailedAt(db, "report")) < startOf(monday);
    };
    const auto dueReminders = [&](Db& db) {
        std::vector<Reminder> due = reminders(db);
        std::erase_if(due, [&](const Reminder& reminder) {
            return now < std::max(reminder.dueAt, store::mailedAt(db, reminder.name) + 30 * dayMs);
        });
        return due;
    };

    std::optional<WeeklyReport> report;
    const Result<bool> isAnyDue = store.read([&](Db& db) {
        if (isReportDue(db))
            report = weeklyReport(db, monday.addDays(-7));
        return report || !dueReminders(db).empty();
    });
    if (!isAnyDue.value_or(false))
        return isAnyDue.map([](bool) {});
    // Each instance's rounds ask, so it is settled again as the only writer.
    return store.write([&](Db& db) {
        if (report && isReportDue(db)) {
            postReport(db, *report, Actor::Engine);
            store::saveMailed(db, "report", now);
        }
        const Redactor redactor = currentRules(db).redactor;
        for (const Reminder& reminder : dueReminders(db)) {
            postAlert(db,
                      {.kind = notify::Kind::Report,
                       .title = redactor.redact(reminder.title),
                       .advice = redactor.redact(reminder.advice)},
                      {.isQuiet = true});
            store::saveMailed(db, reminder.name, now);
        }
    });
}

Result<> reportRound(store::Store& store, const Shift& shift, const std::stop_token&)
{
    if (!shift.isStanding)
        return {};
    return store.read(std::mem_fn(&Db::now)).and_then([&](qint64 now) { return mailWhatIsDue(store, now); });
}

} // namespace belay::engine
