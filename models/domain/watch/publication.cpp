#include "models/domain/durations.h"
#include "models/domain/isotime.h"
#include "models/domain/policy/policy.h"
#include "models/domain/watch/timetable.h"
#include "models/domain/workflows/versions.h"

#include <QLocale>

#include <nlohmann/json.hpp>

namespace belay::domain {
namespace {

using Unit = TickRule::Unit;

constexpr size_t maxRules = 100;
constexpr char scheduleTrigger[] = "n8n-nodes-base.scheduleTrigger";

/// n8n leaves defaults out of a saved workflow, and marks with "=" a text that may hold expressions.
QString settingOf(const Json& parameters, std::string_view key, const char* otherwise)
{
    const Json& value = json::at(parameters, key);
    const QString text = value.is_null() ? QString(otherwise) : json::text(value);
    return text.startsWith('=') ? text.mid(1) : text;
}

QString everyText(const QString& count, const QString& unit)
{
    return count == "1" ? "every " + unit : "every " + count + ' ' + unit + 's';
}

QString clockText(const QString& hour, const QString& minute)
{
    return " at " + hour.rightJustified(2, '0') + ':' + minute.rightJustified(2, '0');
}

QString weekdaysText(const QStringList& days)
{
    QStringList names;
    for (const QString& day : days)
        names << QLocale::c().dayName((day.toInt() % 7 + 6) % 7 + 1);
    return " on " + (names.isEmpty() ? "each day" : names.join(", "));
}

TickRule cronRule(const QString& expression)
{
    return {.words = "by the cron expression " + expression.simplified(), .cron = expression};
}

/// For a rule to which n8n gives a second of its own choice.
TickRule spreadRule(const QString& words, const QStringList& fields, Unit unit = Unit::None, qint64 every = 1)
{
    return {.words = words,
            .cron = every > 0 ? fields.join(' ') : QString(),
            .spreadMs = minuteMs,
            .unit = every > 1 ? unit : Unit::None,
            .every = every};
}

/// A step that does not divide the field would be uneven, so n8n then ticks at each value and counts.
QString stepOf(qint64 every, qint64 whole)
{
    return every > 0 && whole % every == 0 ? QString("*/%1").arg(every) : QString("*");
}

TickRule scheduleRule(const Json& entry)
{
    const QString field = settingOf(entry, "field", "days");
    const QString hour = settingOf(entry, "triggerAtHour", "0");
    const QString minute = settingOf(entry, "triggerAtMinute", "0");
    if (field == "cronExpression")
        return cronRule(settingOf(entry, "expression", ""));
    const char* usual = field == "seconds" ? "30" : field == "minutes" ? "5" : "1";
    const QString count = settingOf(entry, field.toStdString() + "Interval", usual);
    const qint64 every = count.toInt();
    const QString words = everyText(count, field.left(field.size() - 1));
    if (field == "seconds")
        return {.words = words, .cron = "*/" + count + " * * * * *"};
    if (field == "minutes") {
        const QString step = stepOf(every, 60);
        return spreadRule(words, {step, "* * * *"}, step == "*" ? Unit::Minutes : Unit::None, every);
    }
    if (field == "hours")
        return spreadRule(words + " at minute " + minute, {minute, stepOf(every, 24), "* * *"}, Unit::Hours, every);
    if (field == "days")
        return spreadRule(words + clockText(hour, minute), {minute, hour, "* * *"}, Unit::Days, every);
    if (field == "weeks") {
        const Json& given = json::at(entry, "triggerAtDay");
        QStringList days{settingOf(entry, "triggerAtDay", "0")};
        if (given.is_array())
            days = json::texts(given);
        return spreadRule(words + weekdaysText(days) + clockText(hour, minute),
                          {minute, hour, "* *", days.isEmpty() ? "*" : days.join(',')}, Unit::Weeks, every);
    }
    if (field != "months")
        return {};
    const QString day = settingOf(entry, "triggerAtDayOfMonth", "1");
    return spreadRule(words + " on day " + day + clockText(hour, minute), {minute, hour, day, stepOf(every, 12), "*"},
                      Unit::Months, every);
}

TickRule oldCronRule(const Json& item)
{
    const QString mode = settingOf(item, "mode", "everyDay");
    const QString hour = settingOf(item, "hour", "14");
    const QString minute = settingOf(item, "minute", "0");
    const QString count = settingOf(item, "value", "2");
    const QString clock = clockText(hour, minute);
    if (mode == "everyMinute")
        return spreadRule("every minute", {"* * * * *"});
    if (mode == "everyHour")
        return spreadRule("every hour at minute " + minute, {minute, "* * * *"});
    if (mode == "everyDay")
        return spreadRule("every day" + clock, {minute, hour, "* * *"});
    if (const QString day = settingOf(item, "weekday", "1"); mode == "everyWeek")
        return spreadRule("every week" + weekdaysText({day}) + clock, {minute, hour, "* *", day});
    if (const QString day = settingOf(item, "dayOfMonth", "1"); mode == "everyMonth")
        return spreadRule("every month on day " + day + clock, {minute, hour, day, "* *"});
    if (mode != "everyX")
        return cronRule(settingOf(item, "cronExpression", "* * * * * *"));
    if (settingOf(item, "unit", "hours") == "minutes")
        return spreadRule(everyText(count, "minute"), {"*/" + count, "* * * *"});
    return {.words = everyText(count, "hour"), .cron = "0 */" + count + " * * *", .spreadMs = 60 * minuteMs};
}

TickRule intervalRule(const Json& parameters)
{
    const QString unit = settingOf(parameters, "unit", "seconds");
    const double seconds = settingOf(parameters, "interval", "1").toDouble() * (unit == "hours"     ? 3600
                                                                                : unit == "minutes" ? 60
                                                                                                    : 1);
    constexpr double mostSeconds = 2'147'483;
    const qint64 intervalMs = seconds > 0 && seconds <= mostSeconds ? qRound64(seconds * 1000) : 0;
    return {.words = "every " + durationText(intervalMs), .intervalMs = intervalMs};
}

std::vector<TickRule> rulesOfNode(const QString& type, const Json& parameters)
{
    std::vector<TickRule> rules;
    if (type == "n8n-nodes-base.interval")
        return {intervalRule(parameters)};
    if (type == "n8n-nodes-base.cron") {
        std::ranges::transform(json::elements(json::at(parameters, "triggerTimes", "item")), std::back_inserter(rules),
                               oldCronRule);
    } else if (type == scheduleTrigger) {
        const Json& entries = json::at(parameters, "rule", "interval");
        if (entries.is_null())
            return {{.words = "every day", .cron = "0 0 * * *", .spreadMs = minuteMs * 60 * 25}};
        std::ranges::transform(json::elements(entries), std::back_inserter(rules), scheduleRule);
    }
    return rules;
}

bool startsByItself(const QString& type)
{
    static const QStringList plainlyNamed{"webhook", "cron", "interval", "emailReadImap"};
    static const QStringList called{"executeWorkflowTrigger", "manualTrigger", "errorTrigger"};
    const QString name = type.section('.', -1);
    return plainlyNamed.contains(name) || (name.endsWith("Trigger") && !called.contains(name));
}

/// A setting of the workflow; empty where the instance's applies.
QString ownSetting(const Json& workflow, std::string_view key)
{
    constexpr qsizetype maxLength = 64;
    const QString text = json::text(json::at(workflow, "settings", key));
    return text == "DEFAULT" ? QString() : text.left(maxLength);
}

} // namespace

Publication Publication::of(const Json& workflow)
{
    const Json& version = versionInForce(workflow);
    Publication read{.isPublished =
                         json::isTrue(json::at(workflow, "active")) && !json::isTrue(json::at(workflow, "isArchived")),
                     .zone = ownSetting(workflow, "timezone"),
                     .saves = ownSetting(workflow, "saveDataSuccessExecution")};
    if (read.isPublished)
        read.version = json::text(json::at(version, "versionId"));
    bool isCalled = false;
    bool hasOwnStart = false;
    for (const Json& node : json::elements(json::at(version, "nodes"))) {
        if (json::isTrue(json::at(node, "disabled")))
            continue;
        const QString type = json::text(json::at(node, "type"));
        isCalled = isCalled || type.endsWith(".executeWorkflowTrigger");
        read.showsZone = read.showsZone || (type == scheduleTrigger && read.zone.isEmpty());
        hasOwnStart = hasOwnStart || startsByItself(type);
        for (TickRule& rule : rulesOfNode(type, json::at(node, "parameters"))) {
            if (rule.intervalMs == 0 && !Cron::parse(rule.cron))
                rule = {.words = "by a rule that Belay cannot read, such as an expression"};
            rule.node = json::text(json::at(node, "name"));
            if (read.rules.size() < maxRules)
                read.rules.push_back(std::move(rule));
        }
    }
    read.isSubWorkflow = isCalled && !hasOwnStart;
    return read;
}

QString Publication::toText() const
{
    Json list = Json::array();
    for (const TickRule& rule : rules) {
        list.push_back({{"node", json::from(rule.node)},
                        {"words", json::from(rule.words)},
                        {"cron", json::from(rule.cron)},
                        {"spread", rule.spreadMs},
                        {"unit", static_cast<int>(rule.unit)},
                        {"every", rule.every},
                        {"interval", rule.intervalMs}});
    }
    return QString::fromStdString(json::dump({{"published", isPublished},
                                              {"version", json::from(version)},
                                              {"sub_workflow", isSubWorkflow},
                                              {"rules", std::move(list)},
                                              {"zone", json::from(zone)},
                                              {"shows_zone", showsZone},
                                              {"saves", json::from(saves)}}));
}

Publication Publication::fromText(const QString& text)
{
    const Json stored = json::parse(text.toStdString()).value_or(Json());
    Publication read{.isPublished = json::isTrue(json::at(stored, "published")),
                     .version = json::text(json::at(stored, "version")),
                     .isSubWorkflow = json::isTrue(json::at(stored, "sub_workflow")),
                     .zone = json::text(json::at(stored, "zone")),
                     .showsZone = json::isTrue(json::at(stored, "shows_zone")),
                     .saves = json::text(json::at(stored, "saves"))};
    std::ranges::transform(json::elements(json::at(stored, "rules")), std::back_inserter(read.rules),
                           [](const Json& rule) {
                               return TickRule{json::text(json::at(rule, "node")),
                                               json::text(json::at(rule, "words")),
                                               json::text(json::at(rule, "cron")),
                                               json::integer(json::at(rule, "spread")),
                                               static_cast<Unit>(json::integer(json::at(rule, "unit"))),
                                               json::integer(json::at(rule, "every")),
                                               json::integer(json::at(rule, "interval"))};
                           });
    return read;
}

QString instanceZoneIn(const Json& execution)
{
    const Json& workflow = json::at(execution, "workflowData");
    if (!ownSetting(workflow, "timezone").isEmpty())
        return {};
    for (const Json& node : json::elements(json::at(workflow, "nodes"))) {
        if (json::text(json::at(node, "type")) != scheduleTrigger)
            continue;
        const Json& runs =
            json::at(execution, "data", "resultData", "runData", json::text(json::at(node, "name")).toStdString());
        const Json& item = json::element(json::element(json::at(json::element(runs, 0), "data", "main"), 0), 0);
        const QString zone = json::text(json::at(item, "json", "Timezone")).section(' ', 0, 0);
        if (!zone.isEmpty() && QTimeZone(zone.toUtf8()).isValid())
            return zone;
    }
    return {};
}

qint64 lastPublishedAt(const Json& workflow)
{
    qint64 latest = 0;
    for (const Json& event : json::elements(json::at(workflow, "activeVersion", "workflowPublishHistory")))
        latest = std::max(latest, timeOfIso(json::at(event, "createdAt")));
    return latest;
}

} // namespace belay::domain
