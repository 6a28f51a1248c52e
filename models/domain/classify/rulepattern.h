#pragma once

#include "models/domain/json.h"

#include <memory>

namespace belay::domain {

/// Where a rule stands, for errors that name it.
struct RulePlace {
    QString table;
    size_t index = 0;
    /// Built-in patterns are checked by the tests, and compiled only when first used.
    bool builtIn = false;
};

/// A condition of a rule: an RE2 expression, or a list of alternatives. Letter case is ignored.
/// Cheap to copy, and safe to share between threads.
class RulePattern {
public:
    enum class Fit { Whole, Anywhere };

    static Result<RulePattern> read(const Json& value, Fit fit, const RulePlace& place, const QString& field);

    bool matches(std::string_view utf8) const;

private:
    struct State;
    std::shared_ptr<State> m_state;
};

/// A node type as rules may write it: "slack" for n8n's own nodes, "lc.agent" for its AI nodes, any other in full.
QString shortNodeType(const QString& nodeType);

/// Reads a list of rules, or null, with `read(rule, place)`.
template <typename Rule, typename Read>
Result<> appendRules(std::vector<Rule>& rules, const Json& list, RulePlace place, Read read)
{
    for (; place.index < json::elements(list).size(); ++place.index) {
        Result<Rule> rule = read(json::element(list, place.index), place);
        if (!rule)
            return fail(rule.error());
        rules.push_back(std::move(*rule));
    }
    return {};
}

/// Refuses a user's table that is neither a list nor null, or is too long.
Result<> checkRuleList(const QString& table, const Json& list);

} // namespace belay::domain
