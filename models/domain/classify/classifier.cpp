#include "models/domain/classify/classifier.h"

#include "models/domain/classify/reading.h"
#include "models/domain/classify/rulepattern.h"
#include "models/domain/ruletable.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>

namespace belay::domain {
namespace {

/// What a condition looks at. The short ones come first, so that most rules fail before any long text is searched.
enum class Subject { Node, Name, Status, Code, ContextKey, Message, Words, Text };

Names namesOf(Subject)
{
    static constexpr const char* names[] = {"node", "name", "status", "code", "contextKey", "message", "words", "text"};
    return names;
}

/// The values of each subject; a condition holds if it matches one of them.
using Subjects = std::array<std::vector<std::string>, static_cast<size_t>(Subject::Text) + 1>;

Subjects subjectsOf(const FailureFacts& facts)
{
    const Reading reading = readingOf(facts);
    std::vector<std::string> contextKeys;
    for (const QString& key : facts.contextKeys)
        contextKeys.push_back(key.toStdString());
    return {{{shortNodeType(facts.nodeType).toStdString(), facts.nodeType.toStdString()},
             {facts.name.toStdString()},
             {reading.status},
             reading.codes,
             contextKeys,
             {facts.message.left(maxFactLength).toStdString()},
             {ownWords(reading)},
             {reading.text}}};
}

struct Condition {
    Subject subject;
    RulePattern pattern;

    bool holds(const Subjects& subjects) const
    {
        return std::ranges::any_of(subjects[static_cast<size_t>(subject)],
                                   [this](const std::string& value) { return pattern.matches(value); });
    }
};

struct Rule {
    Diagnosis diagnosis;
    std::vector<Condition> all;
    std::vector<Condition> unless;

    bool matches(const Subjects& subjects) const
    {
        const auto holds = [&](const Condition& condition) { return condition.holds(subjects); };
        return std::ranges::all_of(all, holds) && std::ranges::none_of(unless, holds);
    }
};

const QStringList& subjectNames()
{
    static const QStringList names = allNames<Subject>().split(", ");
    return names;
}

Result<std::vector<Condition>> readConditions(const Json& object, const RulePlace& place, const QString& prefix)
{
    std::vector<Condition> conditions;
    for (const Subject subject : allOf<Subject>()) {
        const auto value = object.find(namesOf(subject)[static_cast<size_t>(subject)]);
        if (value == object.end())
            continue;
        const auto fit = subject < Subject::Message ? RulePattern::Fit::Whole : RulePattern::Fit::Anywhere;
        const auto pattern = RulePattern::read(*value, fit, place, prefix + nameOf(subject));
        if (!pattern)
            return fail(pattern.error());
        conditions.push_back({subject, *pattern});
    }
    return conditions;
}

Result<Rule> readRule(const Json& entry, const RulePlace& place, const Json& adviceByClass)
{
    static const QStringList fields = QStringList{"id", "class", "advice", "unless"} + subjectNames();
    const auto refuse = [&](const QString& field, const QString& problem) {
        return ruleError(place.table, place.index, field, problem);
    };
    if (const auto checked = checkRuleFields(place.table, place.index, entry, fields); !checked)
        return fail(checked.error());
    const auto errorClass = fromName<ErrorClass>(json::text(json::at(entry, "class")));
    if (!errorClass)
        return refuse("class", "use one of " + allNames<ErrorClass>());
    for (const char* field : {"id", "advice"}) {
        if (entry.contains(field) && !entry[field].is_string())
            return refuse(field, "give text in quotes");
    }

    const auto all = readConditions(entry, place, {});
    if (!all)
        return fail(all.error());
    if (all->empty())
        return refuse({}, "give at least one condition: " + allNames<Subject>());
    const Json& exceptions = json::at(entry, "unless");
    const auto unless = readConditions(exceptions, place, "unless.");
    if (!unless)
        return fail(unless.error());
    if (unless->size() != exceptions.size())
        return refuse("unless", "give an object of conditions: " + allNames<Subject>());

    Diagnosis diagnosis{*errorClass, json::text(json::at(entry, "advice")).simplified(),
                        json::text(json::at(entry, "id"))};
    if (diagnosis.advice.isEmpty())
        diagnosis.advice = json::text(json::at(adviceByClass, nameOf(*errorClass).toStdString()));
    if (diagnosis.rule.isEmpty())
        diagnosis.rule = QString("%1[%2]").arg(place.table).arg(place.index);
    return Rule{diagnosis, *all, *unless};
}

} // namespace

struct Classifier::Table {
    std::vector<Rule> rules;
    Diagnosis unknown;
};

Result<Classifier> Classifier::create(const Json& userRules)
{
    const Json builtIn = builtInTable("errors");
    const Json& advice = json::at(builtIn, "advice");
    auto table = std::make_shared<Table>();
    table->unknown.advice = json::text(json::at(advice, "unknown"));

    const auto append = [&](const Json& list, bool isBuiltIn) {
        return appendRules(table->rules, list, {.table = "errors", .builtIn = isBuiltIn},
                           [&](const Json& entry, const RulePlace& place) { return readRule(entry, place, advice); });
    };
    return checkRuleList("errors", userRules)
        .and_then([&] { return append(json::at(builtIn, "beforeUserRules"), true); })
        .and_then([&] { return append(userRules, false); })
        .and_then([&] { return append(json::at(builtIn, "rules"), true); })
        .map([&] {
            Classifier classifier;
            classifier.m_table = table;
            return classifier;
        });
}

Diagnosis Classifier::classify(const FailureFacts& facts) const
{
    const Subjects subjects = subjectsOf(facts);
    const auto rule = std::ranges::find_if(m_table->rules, [&](const Rule& each) { return each.matches(subjects); });
    return rule == m_table->rules.end() ? m_table->unknown : rule->diagnosis;
}

} // namespace belay::domain
