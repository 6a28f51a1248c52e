#include "models/engine/alerts/alertcommands.h"

#include "app/cli/command.h"
#include "app/cli/output.h"
#include "models/domain/policy/policy.h"
#include "models/notify/message.h"
#include "models/store/alertsettings.h"
#include "models/store/cases.h"
#include "models/store/outbox.h"

#include <QDateTime>

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using enum Parameter::Count;
using Code = Error::Code;

constexpr int usualLimit = 50;

qint64 durationIn(const Call& call, const QString& name)
{
    const std::optional<qint64> ms = domain::durationFrom(call.text(name));
    if (!ms)
        quit(Code::BadInput, name + " takes a time with its unit, such as 30m or 2h.");
    return *ms;
}

store::CaseRow caseIn(Call& call, const QString& name)
{
    const domain::RunId id = must(domain::RunId::parse(call.text(name)));
    return call.read([&](store::Db& db) { return store::caseOf(db, id); });
}

Json alertJson(const store::AlertRow& alert, const notify::Message& message)
{
    Json sends = Json::array();
    for (const store::Send& send : alert.sends) {
        sends.push_back({{"channel", json::from(send.channel)},
                         {"status", json::from(domain::nameOf(send.status))},
                         {"tries", send.tries},
                         {"changed_at", timeOrNull(send.changedAt)},
                         {"due_at", timeOrNull(send.status == store::SendStatus::Waiting ? send.dueAt : 0)},
                         {"error", textOrNull(send.error)},
                         {"receipt", textOrNull(send.receipt)}});
    }
    return {{"id", alert.key},
            {"at", timeOrNull(alert.at)},
            {"kind", json::from(alert.kind)},
            {"case", textOrNull(alert.caseName)},
            {"drill", alert.isDrill},
            {"count", std::max<qint64>(message.count, 1)},
            {"people", json::from(alert.people)},
            {"headline", json::from(notify::headline(message))},
            {"text", json::from(notify::details(message, 4000))},
            {"status", json::from(domain::nameOf(alert.status()))},
            {"sends", sends}};
}

Status listAlerts(Call& call)
{
    const store::AlertFilter filter{call.has("--case") ? caseIn(call, "--case").id.toString() : QString(),
                                    call.time("--since"), call.has("--waiting")};
    const int limit = call.has("--limit") ? call.count("--limit") : usualLimit;
    const auto alerts = call.read([&](store::Db& db) { return store::alerts(db, filter, limit); });
    JsonList list;
    Table table({"TIME", "KIND", "CASE", "ABOUT", "DELIVERY"});
    for (const store::AlertRow& alert : alerts) {
        const notify::Message message = notify::messageFromJson(alert.message).value_or(notify::Message());
        if (call.wantsJson()) {
            list.add(alertJson(alert, message));
        } else {
            table.add({localTime(alert.at), alert.kind, alert.caseName, shortened(notify::headline(message)),
                       alert.deliveryText()});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    if (alerts.empty())
        printNotice("No alerts. Only a window or `belay-cli watch` turns new cases into alerts.");
    return Status::Done;
}

Status groupWindow(Call& call)
{
    if (call.has("TIME"))
        must(engine::setGroupWindow(call.store(), durationIn(call, "TIME")));
    const qint64 ms = call.read(store::groupWindowMs);
    if (call.wantsJson())
        printJson({{"window_ms", ms}});
    else
        printLine("A cause gets one message in " + domain::durationText(ms) + '.');
    return Status::Done;
}

Status listSilences(Call& call)
{
    const std::vector<store::Silence> silences = call.read(store::silences);
    JsonList list;
    Table table({"ID", "COVERS", "UNTIL", "BY", "REASON"});
    for (const store::Silence& silence : silences) {
        if (call.wantsJson()) {
            list.add({{"id", silence.key},
                      {"covers", json::from(silence.subject)},
                      {"until", timeOrNull(silence.endsAt)},
                      {"by", json::from(silence.setBy)},
                      {"reason", json::from(silence.reason)}});
        } else {
            table.add({QString::number(silence.key), shortened(silence.subject), localTime(silence.endsAt),
                       silence.setBy, silence.reason});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    if (silences.empty())
        printNotice("No silence is in force.");
    return Status::Done;
}

Status addSilence(Call& call)
{
    if (call.has("SUBJECT") + call.has("--all") + call.has("--cause") + call.has("--cause-of") != 1 ||
        (call.has("SUBJECT") && call.text("SUBJECT").trimmed().isEmpty()))
        quit(Code::BadInput, "Name one of: an instance, a workflow, --cause, --cause-of or --all.");
    if (call.has("--for") == call.has("--until"))
        quit(Code::BadInput, "Say when it ends, with either --for or --until.");
    const QDateTime until = QDateTime::fromString(call.text("--until"), Qt::ISODate);
    if (call.has("--until") && !until.isValid())
        quit(Code::BadInput, "--until takes a time such as 2026-03-31T14:00.");
    const qint64 now = call.read(std::mem_fn(&store::Db::now));
    must(engine::addSilence(
        call.store(), {.subject = call.text("SUBJECT"),
                       .causeKey = call.has("--cause-of") ? caseIn(call, "--cause-of").causeKey : call.count("--cause"),
                       .endsAt = until.isValid() ? until.toMSecsSinceEpoch()
                                                 : now + std::min(durationIn(call, "--for"), 2 * engine::maxSilenceMs),
                       .reason = call.text("--reason")}));
    return listSilences(call);
}

Status endSilence(Call& call)
{
    must(engine::endSilence(call.store(), call.count("ID")));
    return listSilences(call);
}

Status showOnCall(Call& call)
{
    const qint64 now = call.read(std::mem_fn(&store::Db::now));
    const QStringList order = call.read(store::rota).orderAt(now);
    Json weeks = Json::array();
    Table weekTable({"ON CALL FROM", "PERSON"});
    for (int week = 0; week < order.size(); ++week) {
        const qint64 from = domain::rotaWeekStart(now, week);
        weeks.push_back({{"from", timeOrNull(from)}, {"person", json::from(order[week])}});
        weekTable.add({localTime(from), order[week]});
    }
    Json handles = Json::array();
    Table handleTable({"PERSON", "CHANNEL", "HANDLE"});
    for (const store::Handle& each : call.read(store::handles)) {
        handles.push_back({{"person", json::from(each.person)},
                           {"channel", json::from(each.channel)},
                           {"handle", json::from(each.handle)}});
        handleTable.add({each.person, each.channel, each.handle});
    }
    if (call.wantsJson()) {
        printJson({{"on_call", textOrNull(order.value(0))}, {"weeks", weeks}, {"handles", handles}});
        return Status::Done;
    }
    order.isEmpty() ? printLine("Nobody is on call.") : weekTable.print();
    if (!handles.empty())
        printLine();
    handleTable.print();
    return Status::Done;
}

Status setRota(Call& call)
{
    must(engine::setRota(call.store(), call.texts("PERSON")));
    return showOnCall(call);
}

Status setHandle(Call& call)
{
    if (call.has("HANDLE") == call.has("--remove"))
        quit(Code::BadInput, "Give either a handle or --remove.");
    must(engine::setHandle(call.store(), call.text("PERSON"), call.text("CHANNEL"), call.text("HANDLE")));
    return showOnCall(call);
}

} // namespace

Commands alertCommands()
{
    return {{.name = "alerts",
             .help = "What was sent, and what waits to be",
             .subcommands = {{"list",
                              "List alerts, newest first, with how each channel fared",
                              {{"--waiting", "", "Only those that are not delivered yet"},
                               {"--case", "CASE", "Only those of this case"},
                               {"--since", "TIME", "A date, a time, or an age such as 2h"},
                               {"--limit", "N", "At most so many; by default 50"}},
                              listAlerts},
                             {"window",
                              "Show or set the time in which a cause gets one message",
                              {{"TIME", "", "Such as 10m"}},
                              groupWindow}}},
            {.name = "silence",
             .help = "Hold alerts back for a time",
             .subcommands =
                 {{"list", "List the silences in force", {}, listSilences},
                  {"add",
                   "Silence an instance, a workflow, a cause or all",
                   {{"SUBJECT", "", "INSTANCE or INSTANCE/WORKFLOW_ID"},
                    {"--cause", "CAUSE", "As `queue --by-cause` lists it"},
                    {"--cause-of", "CASE", "The cause of this case"},
                    {"--all", "", "Every alert"},
                    {"--for", "TIME", "Such as 2h; at most 30 days"},
                    {"--until", "TIME", "Such as 2026-03-31T14:00"},
                    {"--reason", "TEXT", "Why; it goes into the log", Required}},
                   addSilence},
                  {"end", "End a silence now", {{"ID", "", "As `silence list` shows it", Required}}, endSilence}}},
            {.name = "oncall",
             .help = "The weekly rota, and people's handles",
             .subcommands = {{"show", "Show who is on call when, and the handles", {}, showOnCall},
                             {"set",
                              "Set the rota; the first is on call this week",
                              {{"PERSON", "", "In turn, a week each", OneOrMore}},
                              setRota},
                             {"clear", "Leave nobody on call", {}, setRota},
                             {"handle",
                              "Say what a channel calls a person",
                              {{"PERSON", "", "As in the rota, or as a workflow's owner", Required},
                               {"CHANNEL", "", "A channel's name", Required},
                               {"HANDLE", "", "Such as a member id, an e-mail address or a phone number"},
                               {"--remove", "", "Forget it"}},
                              setHandle}}}};
}

} // namespace belay::cli
