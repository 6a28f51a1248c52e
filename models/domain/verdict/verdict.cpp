#include "models/domain/verdict/verdict.h"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace belay::domain {

Names namesOf(Safety)
{
    static constexpr const char* names[] = {"safe", "risky", "blocked"};
    return names;
}

Names namesOf(WorkflowChoice)
{
    static constexpr const char* names[] = {"original", "current"};
    return names;
}

Names namesOf(Check::Note)
{
    static constexpr const char* names[] = {"passed", "idle", "caution"};
    return names;
}

Safety Verdict::safety() const
{
    // A run that nothing has judged is not safe.
    return checks.empty() ? Safety::Blocked : std::ranges::max(checks, {}, &Check::safety).safety;
}

QStringList Verdict::reasons() const
{
    const Safety worst = safety();
    QStringList details;
    for (const Check& check : checks) {
        // That nothing else stands in its way is not why a replay is safe.
        const bool isAside =
            check.note == Check::Note::Idle ||
            (check.note == Check::Note::Passed &&
             (check.title == redeliveryTitle || check.title == driftTitle || check.title == budgetTitle));
        if (check.safety == worst && (worst != Safety::Safe || !isAside))
            details << check.detail;
    }
    return details;
}

void Verdict::put(Check check)
{
    static const QStringList order = {sideEffectsTitle, redeliveryTitle, idempotencyTitle, driftTitle, budgetTitle};
    std::erase_if(checks, [&](const Check& other) { return other.title == check.title; });
    checks.push_back(std::move(check));
    std::ranges::stable_sort(checks, {},
                             [](const Check& each) { return static_cast<size_t>(order.indexOf(each.title)); });
}

const Check* Verdict::find(const QString& title) const
{
    const auto found = std::ranges::find(checks, title, &Check::title);
    return found == checks.end() ? nullptr : &*found;
}

Json toJson(const Verdict& verdict)
{
    Json checks = Json::array();
    for (const Check& check : verdict.checks) {
        Json& entry = checks.emplace_back(Json{{"title", json::from(check.title)},
                                               {"safety", json::from(nameOf(check.safety))},
                                               {"detail", json::from(check.detail)}});
        if (check.note != Check::Note::Passed)
            entry["note"] = json::from(nameOf(check.note));
    }
    return checks;
}

Verdict verdictFromJson(const Json& stored)
{
    Verdict verdict;
    for (const Json& check : json::elements(stored)) {
        const auto text = [&](std::string_view key) { return json::text(json::at(check, key)); };
        verdict.checks.push_back({text("title"), fromName<Safety>(text("safety")).value_or(Safety::Risky),
                                  text("detail"), fromName<Check::Note>(text("note")).value_or(Check::Note::Passed)});
    }
    return verdict;
}

} // namespace belay::domain
