#include "models/domain/health/healthrule.h"

#include "models/domain/durations.h"
#include "models/domain/policy/policy.h"

#include <cmath>

namespace belay::domain {
namespace {

constexpr qint64 longestUnseenMs = 60'000;

std::optional<qint64> hundredthsFrom(QString typed)
{
    bool isNumber = false;
    const double percent = typed.remove('%').replace(',', '.').toDouble(&isNumber);
    return isNumber && std::abs(percent) <= 100 ? std::optional<qint64>(std::llround(percent * 100)) : std::nullopt;
}

std::optional<qint64> wholeNumberFrom(const QString& typed)
{
    bool isNumber = false;
    const qint64 number = typed.toLongLong(&isNumber);
    return isNumber ? std::optional(number) : std::nullopt;
}

} // namespace

Names namesOf(Measure)
{
    static constexpr const char* names[] = {"failure_rate", "p95"};
    return names;
}

HealthRule defaultHealthRule(const HealthScope& scope)
{
    return {.scope = scope, .threshold = scope.measure == Measure::FailureRate ? 1000 : 30'000};
}

Result<HealthRule> withTyped(HealthRule rule, const TypedHealthRule& typed)
{
    QStringList problems;
    const auto take = [&](qint64& field, const std::optional<QString>& text, auto read, qint64 least, qint64 most,
                          const char* problem) {
        const std::optional<qint64> value = text ? read(*text) : field;
        if (value && *value >= least && *value <= most)
            field = *value;
        else
            problems << problem;
    };
    if (rule.scope.measure == Measure::FailureRate)
        take(rule.threshold, typed.threshold, hundredthsFrom, 0, 9999,
             "The threshold is a share under 100%, such as 10%.");
    else
        take(rule.threshold, typed.threshold, durationFrom, 1, dayMs,
             "The threshold is a time up to a day, such as 30 s.");
    take(rule.window, typed.window, durationFrom, HealthRule::shortestWindow, HealthRule::longestWindow,
         "The window is a time from 10 s to 6 h, such as 5 min.");
    take(rule.hold, typed.hold, durationFrom, 0, dayMs,
         "The time that it must last is 0 or up to a day, such as 2 min.");
    take(rule.minRuns, typed.minRuns, wholeNumberFrom, 1, 1'000'000,
         "The least number of runs is a whole number from 1 to 1000000.");
    rule.isOn = typed.isOn.value_or(rule.isOn);
    if (!problems.isEmpty())
        return fail(Error::Code::BadInput, problems.join(' '));
    return rule;
}

QString measureText(Measure measure, qint64 value)
{
    return measure == Measure::P95 ? durationText(value) : QString::number(static_cast<double>(value) / 100) + '%';
}

QString measureTitle(Measure measure)
{
    return measure == Measure::P95 ? "P95 duration" : "Failure rate";
}

QString ruleSentence(const HealthRule& rule)
{
    return QString("%1 over %2 in %3%4, with at least %5 %6%7")
        .arg(measureTitle(rule.scope.measure), measureText(rule.scope.measure, rule.threshold),
             durationText(rule.window), rule.hold == 0 ? QString() : ", for " + durationText(rule.hold),
             QString::number(rule.minRuns), QString(rule.minRuns == 1 ? "run" : "runs"),
             QString(rule.isOn ? "" : " (off)"));
}

const HealthRule* ruleInForce(std::span<const HealthRule> rules, Measure measure, qint64 instance, qint64 workflowKey)
{
    const bool isWorkflow = workflowKey != 0;
    for (const HealthScope& scope : {HealthScope{measure, instance, workflowKey, isWorkflow},
                                     {measure, instance, 0, isWorkflow},
                                     {measure, 0, 0, isWorkflow}}) {
        if (const auto rule = std::ranges::find(rules, scope, &HealthRule::scope); rule != rules.end())
            return rule->isOn ? &*rule : nullptr;
    }
    return nullptr;
}

std::optional<Breach> nextBreach(const std::optional<Breach>& before, const HealthRule& rule, Measurement measured,
                                 qint64 now)
{
    const bool wasFiring = before && before->isFiring;
    if (measured.value <= rule.threshold || measured.runs < (wasFiring ? 1 : rule.minRuns))
        return std::nullopt;
    const qint64 since = before && (wasFiring || now - before->seenAt <= longestUnseenMs) ? before->since : now;
    return Breach{wasFiring || now - since >= rule.hold, since, now, measured};
}

} // namespace belay::domain
