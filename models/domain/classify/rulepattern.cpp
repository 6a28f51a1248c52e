#include "models/domain/classify/rulepattern.h"

#include "models/domain/ruletable.h"

#include <nlohmann/json.hpp>
#include <re2/re2.h>

#include <mutex>
#include <optional>

namespace belay::domain {
namespace {

constexpr size_t maxRules = 1000;

RE2::Options optionsFor(RulePattern::Fit fit)
{
    RE2::Options options(RE2::Quiet);
    options.set_case_sensitive(false);
    options.set_never_capture(true);
    options.set_dot_nl(fit == RulePattern::Fit::Whole);
    return options;
}

} // namespace

struct RulePattern::State {
    std::string source;
    Fit fit = Fit::Whole;
    std::once_flag once;
    std::optional<RE2> compiled;

    const RE2& expression()
    {
        std::call_once(once, [this] { compiled.emplace(source, optionsFor(fit)); });
        return *compiled;
    }
};

Result<RulePattern> RulePattern::read(const Json& value, Fit fit, const RulePlace& place, const QString& field)
{
    const auto refuse = [&](const QString& problem) { return ruleError(place.table, place.index, field, problem); };
    const auto alternatives = value.is_array() ? json::elements(value) : std::span(&value, 1);
    if (alternatives.empty())
        return refuse("the list is empty");

    RulePattern pattern;
    pattern.m_state = std::make_shared<State>();
    pattern.m_state->fit = fit;
    std::string& source = pattern.m_state->source;
    for (const Json& alternative : alternatives) {
        if (alternative.is_structured() || alternative.is_null())
            return refuse("give a regular expression, or a list of them");
        const std::string text = json::text(alternative).toStdString();
        if (!place.builtIn) {
            const RE2 alone(text, optionsFor(fit));
            if (!alone.ok())
                return refuse("not a regular expression: " + QString::fromStdString(alone.error()));
            if (fit == Fit::Anywhere && RE2::FullMatch("", alone))
                return refuse("it matches empty text, and so every failure");
        }
        // So that ^ and $ stand for the ends of a line.
        source += (source.empty() ? "(?m:" : "|(?m:") + text + ')';
    }
    if (!place.builtIn && !pattern.m_state->expression().ok())
        return refuse("not a regular expression: " + QString::fromStdString(pattern.m_state->expression().error()));
    return pattern;
}

bool RulePattern::matches(std::string_view utf8) const
{
    const RE2::Anchor anchor = m_state->fit == Fit::Whole ? RE2::ANCHOR_BOTH : RE2::UNANCHORED;
    return m_state->expression().Match(utf8, 0, utf8.size(), anchor, nullptr, 0);
}

QString shortNodeType(const QString& nodeType)
{
    constexpr QLatin1String base("n8n-nodes-base.");
    constexpr QLatin1String langChain("@n8n/n8n-nodes-langchain.");
    if (nodeType.startsWith(base))
        return nodeType.mid(base.size());
    return nodeType.startsWith(langChain) ? "lc." + nodeType.mid(langChain.size()) : nodeType;
}

Result<> checkRuleList(const QString& table, const Json& list)
{
    if (!list.is_null() && !list.is_array())
        return fail(Error::Code::BadInput, table + ": give a list of rules in square brackets");
    if (list.size() > maxRules)
        return fail(Error::Code::BadInput, QString("%1: more than %2 rules").arg(table).arg(maxRules));
    return {};
}

} // namespace belay::domain
