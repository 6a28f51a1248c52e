#include "models/domain/policy/rulejson.h"
#include "models/domain/redact/redactor.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace belay::domain {
namespace {

constexpr qsizetype maxNameLength = 200;
constexpr qsizetype maxInstructionLength = 4000;
constexpr size_t maxOverrides = 2000;

/// Collects the problems of the rule at one path.
class Checker {
public:
    Checker(QString path, PolicyProblems& problems) : m_path(std::move(path)), m_problems(problems) {}

    void need(bool holds, const QString& field, const QString& message) const
    {
        if (!holds)
            m_problems.push_back({m_path + field, message});
    }
    void count(const QString& field, int number, int most) const
    {
        need(number >= 0 && number <= most, field, QString("It must be from 0 to %1.").arg(most));
    }
    void time(const QString& field, qint64 ms, qint64 most) const
    {
        need(ms >= 0 && ms <= most, field, "It must be from 0 to " + durationText(most) + '.');
    }
    void length(const QString& field, const QString& text, qsizetype most) const
    {
        need(text.size() <= most, field, QString("It is longer than the limit of %1 characters.").arg(most));
    }

private:
    QString m_path;
    PolicyProblems& m_problems;
};

QString fallbackField(size_t place)
{
    return QString("fallbacks[%1]").arg(place);
}

void checkFallbacks(const std::vector<Fallback>& fallbacks, const Checker& check)
{
    check.need(fallbacks.size() <= maxFallbacks, "fallbacks", QString("There can be at most %1.").arg(maxFallbacks));
    for (size_t place = 0; place < std::min<size_t>(fallbacks.size(), maxFallbacks); ++place) {
        const Fallback& fallback = fallbacks[place];
        const QString field = fallbackField(place);
        check.need(fallback.model.trimmed().isEmpty() != fallback.edit.empty(), field,
                   "A fallback has either a model or an edit.");
        check.need(!fallback.name.trimmed().isEmpty(), field + ".name", "Give it a name.");
        check.length(field + ".name", fallback.name, maxNameLength);
        check.length(field + ".model", fallback.model, maxNameLength);
        if (const Result<> edit = checkEdit(fallback.edit); !edit)
            check.need(false, field + ".edit", edit.error().message);
    }
}

void checkAmount(const AmountRule& amount, const Checker& check)
{
    static const QRegularExpression pointer(R"(\A/([^~]|~[01])*+\z)");
    static const QRegularExpression decimal(R"(\A-?\d{1,18}(\.\d{1,9})?\z)");
    check.length("amount.node", amount.node, maxNameLength);
    check.length("amount.pointer", amount.pointer, maxNameLength);
    check.need(pointer.match(amount.pointer).hasMatch(), "amount.pointer",
               "Write a JSON Pointer into an item, which starts with a slash: /amount.");
    check.need(decimal.match(amount.limit).hasMatch(), "amount.limit",
               "Write a number without separators or a currency, such as 10000 or 99.50.");
}

void checkSchedule(const TierRule& rule, const Checker& check)
{
    const RetrySchedule& retries = rule.retries;
    check.count("retries.count", retries.count, maxRetries);
    check.time("retries.first_wait", retries.firstWaitMs, maxWaitMs);
    check.need(retries.factor >= 1 && retries.factor <= maxFactor, "retries.factor",
               QString("It must be from 1 to %1.").arg(maxFactor));
    check.time("retries.cap", retries.capMs, maxWaitMs);
    check.time("retries.give_up_after", retries.giveUpAfterMs, maxAgeMs);
    if (retries.count <= 0 || retries.count > maxRetries)
        return;
    check.need(retries.capMs == 0 || retries.capMs >= retries.firstWaitMs, "retries.cap",
               "It is shorter than the first wait.");
    check.need(retries.giveUpAfterMs == 0 || retries.giveUpAfterMs >= retries.waitBefore(1), "retries.give_up_after",
               "It is shorter than the first wait, so nothing would be retried.");
    check.need(
        retries.count + std::ssize(rule.fallbacks) + (rule.lastResort == LastResort::NextDay ? 1 : 0) <= maxRetries,
        "retries.count", QString("Retries, fallbacks and the next day's rerun come to more than %1.").arg(maxRetries));
}

void checkRule(const TierRule& rule, const Checker& check)
{
    checkSchedule(rule, check);
    for (const auto& [errorClass, most] : rule.budgets) {
        const QString field = "classes." + nameOf(errorClass);
        check.need(mayRetry(errorClass), field, "This class is never retried: a person has to look at it.");
        check.count(field, most, maxRetries);
    }
    check.length("stricter_instruction", rule.stricterInstruction, maxInstructionLength);
    check.count("breaker.opens_after", rule.breaker.opensAfter, maxBreakerFailures);
    check.time("breaker.probe_after", rule.breaker.probeAfterMs, maxWaitMs);
    check.need(rule.breaker.opensAfter == 0 || rule.breaker.probeAfterMs != 0, "breaker.probe_after",
               "A breaker needs a time to wait before it probes.");
    checkFallbacks(rule.fallbacks, check);
    check.time("timeouts.flow", rule.flowTimeoutMs, maxWaitMs);
    check.time("timeouts.request", rule.requestTimeoutMs, maxWaitMs);
    check.time("timeouts.local_model", rule.localModelTimeoutMs, maxWaitMs);
    check.time("respond_within", rule.respondWithinMs, maxAgeMs);
    if (rule.amount)
        checkAmount(*rule.amount, check);
}

void checkL1(const TierRule& rule, const Checker& check)
{
    const QString never = "L1 is never replayed automatically.";
    check.need(rule.retries.count == 0, "retries.count", never);
    for (const auto& budget : rule.budgets)
        check.need(false, "classes." + nameOf(budget.first), never);
    check.need(rule.fallbacks.empty(), "fallbacks", never);
    check.need(rule.lastResort == LastResort::Person, "last_resort", "An L1 failure always goes to a person.");
}

/// The policy does not know the workflow's tier, so an override is wrong only where it fits no tier.
void checkOverride(const Policy& policy, const QString& workflow, const QString& text, PolicyProblems& problems)
{
    static const QRegularExpression name(R"(\A[^/\s]{1,100}/[^/\s]{1,100}\z)");
    const QString path = "overrides." + workflow.left(100);
    if (!name.match(workflow).hasMatch())
        problems.push_back({path, "Name the workflow as INSTANCE/WORKFLOW_ID."});
    TierRule alone;
    readOverride(alone, text, path, problems);

    PolicyProblems found;
    for (const Tier tier : {Tier::L4, Tier::L2, Tier::L3}) {
        found.clear();
        checkRule(policy.ruleFor(tier, workflow), {path + '.', found});
        if (found.empty())
            return;
    }
    problems.insert(problems.end(), found.begin(), found.end());
}

void checkSecrets(const TierRule& rule, const Redactor& redactor, const Checker& check)
{
    const QString why = "It holds a credential or personal data. The policy is stored and exported as it is, so keep "
                        "those in n8n.";
    const auto isPlain = [&](const QString& text) { return redactor.redact(text).text() == text; };
    check.need(isPlain(rule.stricterInstruction), "stricter_instruction", why);
    if (rule.amount)
        check.need(isPlain(rule.amount->node) && isPlain(rule.amount->pointer), "amount", why);
    for (size_t place = 0; const Fallback& fallback : rule.fallbacks) {
        const QString field = fallbackField(place++);
        check.need(isPlain(fallback.name) && isPlain(fallback.model), field, why);
        // Each value under its own name, beside those of the same object: the name often tells that it is secret.
        std::map<QString, Json> objects;
        bool isPlainEdit = true;
        for (const EditStep& step : fallback.edit) {
            isPlainEdit = isPlainEdit && isPlain(step.node) && isPlain(step.pointer);
            Json& object = objects[step.node + step.pointer.section('/', 0, -2)];
            object[step.pointer.section('/', -1).toStdString()] =
                json::parse(step.value.toStdString()).value_or(Json());
        }
        for (const auto& [pointer, object] : objects) {
            // Without its name, the value of a header or a query parameter cannot be told from a key.
            static const QRegularExpression pair("(header|query)Parameters/parameters/\\d+$");
            const bool isUnnamed =
                pair.match(pointer).hasMatch() && !object.contains("name") && !json::at(object, "value").is_null();
            check.need(!isUnnamed, field + ".edit",
                       "Set the header's or parameter's name too, so that Belay can tell that its value is no secret.");
            Json document = Json::object();
            document[pointer.contains('/') ? pointer.section('/', -1).toStdString() : "parameters"] = object;
            isPlainEdit = isPlainEdit && Redaction(redactor).redact(document).value() == document;
        }
        check.need(isPlainEdit, field + ".edit", why);
    }
}

} // namespace

bool mayRetry(ErrorClass errorClass)
{
    using enum ErrorClass;
    return errorClass != Unknown && errorClass != Crashed && errorClass != BusinessRule && errorClass != SilentFailure;
}

PolicyProblems problemsOf(const Policy& policy)
{
    PolicyProblems problems;
    const Checker whole({}, problems);
    whole.count("retries_per_minute", policy.retriesPerMinute, maxRetriesPerMinute);
    for (const Tier tier : allOf<Tier>()) {
        const QString path = "tiers." + nameOf(tier);
        const auto rule = policy.tiers.find(tier);
        whole.need((rule == policy.tiers.end()) == (tier == Tier::Unassigned), path, "The tiers are L1 to L4.");
        if (rule == policy.tiers.end())
            continue;
        if (tier == Tier::L1)
            checkL1(rule->second, {path + '.', problems});
        checkRule(rule->second, {path + '.', problems});
    }
    whole.need(policy.overrides.size() <= maxOverrides, "overrides",
               QString("There can be at most %1.").arg(maxOverrides));
    // An override would repeat the problems of the tiers that it follows.
    if (!problems.empty())
        return problems;
    for (const auto& [workflow, text] : policy.overrides)
        checkOverride(policy, workflow, text, problems);
    whole.need(std::ssize(json::dump(toJson(policy))) <= maxPolicyLength, {},
               "The policy is longer than the limit of 1 MB.");
    return problems;
}

PolicyProblems secretsIn(const Policy& policy, const Redactor& redactor)
{
    PolicyProblems problems;
    for (const auto& [tier, rule] : policy.tiers)
        checkSecrets(rule, redactor, {"tiers." + nameOf(tier) + '.', problems});
    for (const auto& [workflow, text] : policy.overrides) {
        TierRule rule;
        readOverride(rule, text, "overrides." + workflow, problems);
        checkSecrets(rule, redactor, {"overrides." + workflow + '.', problems});
    }
    return problems;
}

Result<> refusalOf(const PolicyProblems& problems)
{
    if (problems.empty())
        return {};
    constexpr size_t mostNamed = 5;
    QStringList lines;
    for (const PolicyProblem& problem : std::span(problems).first(std::min(problems.size(), mostNamed)))
        lines << (problem.field.isEmpty() ? problem.message : problem.field + ": " + problem.message);
    if (problems.size() > mostNamed)
        lines << QString("And %1 more.").arg(problems.size() - mostNamed);
    return fail(Error::Code::BadInput, lines.join('\n'));
}

} // namespace belay::domain
