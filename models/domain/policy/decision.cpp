#include "models/domain/policy/decision.h"

#include "models/domain/durations.h"

#include <QDateTime>
#include <QRegularExpression>

#include <nlohmann/json.hpp>

#include <algorithm>
#include <limits>

namespace belay::domain {
namespace {

using Kind = Decision::Kind;

QString timesText(int count)
{
    return count == 1 ? "once" : count == 2 ? "twice" : QString("%1 times").arg(count);
}

/// Why no rule may act on it; empty where one may.
QString whyOnlyAPerson(const Situation& situation)
{
    if (situation.isManualRun)
        return "A manual test run is never retried automatically.";
    if (situation.tier == Tier::Unassigned)
        return "The workflow has no tier, so its failures go to a person.";
    if (situation.tier == Tier::L1)
        return "L1 is never retried automatically, so it goes to a person.";
    if (situation.predatesTier)
        return "It failed before its workflow was put in " + nameOf(situation.tier) + ", so it goes to a person.";
    if (situation.isUrgent)
        return "The amount rule has made it urgent, so it goes to a person.";
    if (!situation.whyNotSafe.isEmpty())
        return "A retry is not safe, so it goes to a person. " + situation.whyNotSafe;
    return {};
}

/// Whether the fault lies in this one run's data. Any other would fail each later run too, until somebody acts.
bool concernsOneRun(ErrorClass errorClass)
{
    using enum ErrorClass;
    return errorClass == BadRequest || errorClass == ContextOverflow || errorClass == ContentPolicy ||
           errorClass == AgentLoop || errorClass == BusinessRule;
}

/// One decision on a case that a rule may act on.
class Decider {
public:
    Decider(const TierRule& rule, const Situation& situation)
        : m_rule(rule), m_case(situation), m_failedAt(std::min(situation.failedAt, situation.now)),
          m_giveUpAt(rule.retries.giveUpAfterMs > 0 ? situation.firstFailedAt + rule.retries.giveUpAfterMs
                                                    : std::numeric_limits<qint64>::max()),
          m_classRetries(mayRetry(situation.errorClass) && rule.budgets.contains(situation.errorClass)),
          m_name(situation.isOverridden ? "This workflow's override of " + nameOf(situation.tier)
                                        : nameOf(situation.tier)),
          m_class(nameOf(situation.errorClass).replace('_', ' '))
    {
        for (const auto& used : situation.retriesUsed)
            m_used += used.second;
        if (!m_classRetries)
            return;
        const int own = rule.budgets.at(situation.errorClass);
        const auto used = situation.retriesUsed.find(situation.errorClass);
        m_usedByClass = used == situation.retriesUsed.end() ? 0 : used->second;
        m_budget = own == 0 ? rule.retries.count : std::min(own, rule.retries.count);
    }

    Decision decide(double random) const
    {
        if (hasRetryLeft() && dueAfter(plainWait()) <= m_giveUpAt)
            return retry(random);
        if (std::optional<Decision> next = fallback())
            return std::move(*next);
        return lastResort();
    }

private:
    bool hasRetryLeft() const
    {
        return m_usedByClass < m_budget && m_used < m_rule.retries.count && m_case.fallbacksUsed == 0 &&
               !m_case.wasRerun;
    }
    qint64 dueAfter(qint64 wait) const { return std::max(m_case.now, m_failedAt + wait); }
    qint64 plainWait() const { return std::max(m_rule.retries.waitBefore(m_used + 1), m_case.askedWaitMs); }

    Decision retry(double random) const
    {
        const qint64 wait = m_rule.retries.waitBefore(m_used + 1);
        const Jitter jitter = m_rule.retries.jitter;
        const qint64 added = jitter == Jitter::None ? 0 : static_cast<qint64>(random * 1000);
        const qint64 own =
            jitter == Jitter::Full ? static_cast<qint64>(random * static_cast<double>(wait)) : wait + added;
        const qint64 asked = m_case.askedWaitMs > 0 ? m_case.askedWaitMs + added : 0;

        const QString after = m_case.askedWaitMs > wait ? durationText(m_case.askedWaitMs) + ", as the service asked"
                              : jitter == Jitter::Full  ? "up to " + durationText(wait)
                                                        : durationText(wait);
        const bool isStricter = m_case.errorClass == ErrorClass::ModelOutput && !m_rule.stricterInstruction.isEmpty();
        return {.kind = Kind::Retry,
                .dueAt = std::min(dueAfter(std::max(own, asked)), m_giveUpAt),
                .addsStricterInstruction = isStricter,
                .sentence = QString("%1 retries %2 %3; this is retry %4, after %5%6.")
                                .arg(m_name, m_class, timesText(m_budget), QString::number(m_usedByClass + 1), after,
                                     isStricter ? ", with the stricter instruction" : "")};
    }

    bool fits(const Fallback& fallback) const
    {
        if (!fallback.model.isEmpty())
            return m_case.asksModel;
        return std::ranges::any_of(fallback.edit, [&](const EditStep& step) {
            return step.node.isEmpty() || m_case.failedNodes.contains(step.node);
        });
    }

    std::optional<Decision> fallback() const
    {
        const bool anotherModelMayCure = m_case.asksModel && (m_case.errorClass == ErrorClass::Quota ||
                                                              m_case.errorClass == ErrorClass::ContextOverflow);
        if (m_case.wasRerun || m_case.errorClass == ErrorClass::ModelOutput || !(m_classRetries || anotherModelMayCure))
            return std::nullopt;
        for (int place = m_case.fallbacksUsed; place < std::ssize(m_rule.fallbacks); ++place) {
            const Fallback& next = m_rule.fallbacks[place];
            // The wait was asked for the model that refused, but an edit may still reach that one.
            const qint64 dueAt = dueAfter(next.model.isEmpty() ? m_case.askedWaitMs : 0);
            if (fits(next) && dueAt <= m_giveUpAt) {
                return Decision{.kind = Kind::Fallback,
                                .dueAt = dueAt,
                                .fallback = place,
                                .sentence = whyNoRetry() + ", so it falls back to " + next.name + '.'};
            }
        }
        return std::nullopt;
    }

    QString whyNoRetry() const
    {
        if (m_case.wasRerun)
            return m_name + " has rerun it the next day without success";
        if (m_case.fallbacksUsed > 0)
            return m_name + " has tried a fallback without success";
        if (m_budget == 0)
            return m_name + " does not retry " + m_class;
        if (m_usedByClass >= m_budget)
            return m_name + " has retried " + m_class + ' ' + timesText(m_usedByClass) + " without success";
        if (!hasRetryLeft())
            return m_name + " has retried it " + timesText(m_used) + " without success";
        const bool isAsked = m_case.askedWaitMs > 0 && m_failedAt + m_case.askedWaitMs > m_giveUpAt;
        return m_name + " gives up after " + durationText(m_rule.retries.giveUpAfterMs) +
               (isAsked ? " and the service asks to wait " + durationText(m_case.askedWaitMs) : QString());
    }

    Decision ending(Kind kind) const
    {
        const char* what = kind == Kind::Person       ? "it goes to a person"
                           : kind == Kind::DeadLetter ? "it goes to the dead letter list"
                                                      : "it is discarded, and stays in the history";
        return {.kind = kind, .sentence = whyNoRetry() + ", so " + what + '.'};
    }

    Decision nextDay() const
    {
        if (m_case.wasRerun)
            return ending(Kind::DeadLetter);
        // No engine ran for a day or more: whether such old work is still wanted is for a person to say.
        if (m_case.now - dayMs > m_giveUpAt)
            return ending(Kind::Person);
        const auto batchOn = [](QDate day) { return QDateTime(day, QTime(rerunHour, 0)).toMSecsSinceEpoch(); };
        QDate day = QDateTime::fromMSecsSinceEpoch(m_case.now).date().addDays(1);
        while (batchOn(day) < m_failedAt + m_case.askedWaitMs)
            day = day.addDays(1);
        return {.kind = Kind::NextDay,
                .dueAt = batchOn(day),
                .sentence = whyNoRetry() + ", so it is rerun once, in the batch of " + day.toString(Qt::ISODate) +
                            " at " + QTime(rerunHour, 0).toString("HH:mm") + '.'};
    }

    Decision lastResort() const
    {
        if (m_case.errorClass == ErrorClass::ModelOutput)
            return ending(Kind::Person);
        if (!m_classRetries) {
            const bool discards = m_case.tier == Tier::L4 && m_rule.lastResort == LastResort::Discard &&
                                  concernsOneRun(m_case.errorClass);
            return ending(discards ? Kind::Discard : Kind::Person);
        }
        switch (m_rule.lastResort) {
        case LastResort::NextDay:
            return m_case.askedWaitMs > maxAgeMs ? ending(Kind::Person) : nextDay();
        case LastResort::DeadLetter:
            return ending(Kind::DeadLetter);
        case LastResort::Discard:
            // Its time can run out in a pause, or while Belay holds it back.
            return ending(m_used == 0 && hasRetryLeft() ? Kind::Person : Kind::Discard);
        case LastResort::Person:
            break;
        }
        return ending(Kind::Person);
    }

    const TierRule& m_rule;
    const Situation& m_case;
    /// Never later than now, although n8n's clock may be ahead.
    qint64 m_failedAt;
    qint64 m_giveUpAt;
    bool m_classRetries;
    QString m_name;
    QString m_class;
    int m_used = 0;
    int m_usedByClass = 0;
    int m_budget = 0;
};

} // namespace

Names namesOf(Decision::Kind)
{
    static constexpr const char* names[] = {"retry", "fallback", "next_day", "person", "dead_letter", "discard"};
    return names;
}

Decision decide(const TierRule& rule, const Situation& situation, double random)
{
    if (const QString why = whyOnlyAPerson(situation); !why.isEmpty())
        return {.kind = Kind::Person, .sentence = why};
    return Decider(rule, situation).decide(random);
}

void spend(Situation& situation, const Decision& decision)
{
    if (decision.kind == Kind::Retry)
        ++situation.retriesUsed[situation.errorClass];
    else if (decision.kind == Kind::Fallback)
        situation.fallbacksUsed = decision.fallback + 1;
    else if (decision.kind == Kind::NextDay)
        situation.wasRerun = true;
}

qint64 askedWaitIn(const QString& message)
{
    static const QRegularExpression asking(
        R"((?:(?:try again|retry|available again)(?: in| after)|resets? in|\bwait(?: for)?|)"
        R"((?<header>retry[-_ ]?(?:after|delay)(?<ms>[-_]?ms)?)(?:[-_]?seconds)?[\\"']*\s*[:=]|请在?)[\s\\"']*)"
        R"((?:about |at least |~)?(?<time>(?:\d++(?:\.\d++)?+ ?(?:milliseconds?|ms|seconds?|secs?|s|minutes?|mins?|m|)"
        R"(hours?|hrs?|h|days?|d|秒|分钟|小时)(?![a-z])(?:,? (?:and )?(?=\d))?)++|(?<bare>\d++(?:\.\d++)?+)(?![-:/]| ?[a-z])))",
        QRegularExpression::CaseInsensitiveOption);
    constexpr qsizetype mostRead = 20'000;
    qint64 longest = 0;
    for (const QRegularExpressionMatch& match : asking.globalMatch(message.left(mostRead))) {
        static const QRegularExpression trailing(R"((?:,? (?:and )?)\z)");
        QString time = match.captured("time").remove(trailing);
        if (match.hasCaptured("bare")) {
            // Only Retry-After has a unit that goes without saying.
            if (!match.hasCaptured("header") && !match.captured().startsWith("retry after", Qt::CaseInsensitive))
                continue;
            time += match.hasCaptured("ms") ? "ms" : "s";
        }
        longest = std::max(longest, durationFrom(time).value_or(0));
    }
    return longest;
}

qint64 askedWaitInError(const Json& error)
{
    qint64 longest = error.is_string() ? askedWaitIn(json::text(error)) : 0;
    for (const Json& element : json::elements(error))
        longest = std::max(longest, askedWaitInError(element));
    for (const auto& [key, value] : json::members(error)) {
        // What was sent, such as a prompt, can speak of waiting too.
        if (key == "request" || key == "options" || key == "config")
            continue;
        const bool namesRetry =
            !value.is_structured() && QString::fromStdString(key).startsWith("retry", Qt::CaseInsensitive);
        longest = std::max(longest, namesRetry ? askedWaitIn(QString::fromStdString(key) + ": " + json::text(value))
                                               : askedWaitInError(value));
    }
    return longest;
}

} // namespace belay::domain
