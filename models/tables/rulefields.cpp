#include "models/tables/rulefields.h"

#include "models/domain/language.h"

#include <QCoreApplication>

#include <cmath>

namespace belay::tables {
namespace {

using domain::AmountRule;
using domain::TierRule;

struct Words {
    Q_DECLARE_TR_FUNCTIONS(RuleField)
};

QString textOf(int count)
{
    return QString::number(count);
}

QString textOf(double factor)
{
    return QString::number(factor);
}

QString textOf(qint64 ms)
{
    return ms == 0 ? "none" : domain::durationText(ms);
}

QString textOf(const QString& text)
{
    return text;
}

template <domain::Named Enum>
QString textOf(Enum value)
{
    return domain::nameOf(value);
}

Result<> readInto(int& count, const QString& typed)
{
    return countFrom(typed).map([&](int number) { count = number; });
}

Result<> readInto(double& factor, const QString& typed)
{
    bool isNumber = false;
    const double number = QString(typed).remove(u'×').remove('x').replace(',', '.').toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number))
        return fail(Error::Code::BadInput, Words::tr("Write a number, such as 2 or 1.5."));
    factor = number;
    return {};
}

Result<> readInto(qint64& ms, const QString& typed)
{
    const std::optional<qint64> time = domain::durationFrom(typed);
    if (!time)
        return fail(Error::Code::BadInput,
                    Words::tr("Write a time with its unit, such as 30 s or 1 h 30 min, or none."));
    ms = *time;
    return {};
}

Result<> readInto(QString& text, const QString& typed)
{
    text = typed.trimmed();
    return {};
}

template <domain::Named Enum>
Result<> readInto(Enum& value, const QString& name)
{
    value = domain::fromName<Enum>(name).value_or(value);
    return {};
}

/// `path` is the members that lead from a rule to the value. `words` are those of an enum, in its order.
template <auto... path>
RuleField field(const QString& key, const QString& title, const QStringList& words = {})
{
    RuleField made{key, title, [](const TierRule& rule) { return textOf((rule.*....*path)); },
                   [](TierRule& rule, const QString& typed) { return readInto((rule.*....*path), typed); }};
    using Value = std::remove_reference_t<decltype((std::declval<TierRule&>().*....*path))>;
    if constexpr (std::is_enum_v<Value>) {
        for (const Value value : domain::allOf<Value>())
            made.choices.push_back({domain::nameOf(value), words.at(static_cast<int>(value))});
    }
    return made;
}

RuleField amountField(const QString& key, const QString& title, QString AmountRule::*member)
{
    return {key, title, [member](const TierRule& rule) { return rule.amount ? (*rule.amount).*member : QString(); },
            [member](TierRule& rule, const QString& typed) {
                AmountRule amount = rule.amount.value_or(AmountRule());
                amount.*member = typed.trimmed();
                rule.amount = amount == AmountRule() ? std::nullopt : std::optional(amount);
                return Result<>();
            }};
}

RuleField budgetField(domain::ErrorClass errorClass)
{
    return {budgetKey(errorClass),
            Words::tr("Retries for %1").arg(domain::translated(domain::nameOf(errorClass).replace('_', ' '))),
            [errorClass](const TierRule& rule) {
                const auto budget = rule.budgets.find(errorClass);
                return budget == rule.budgets.end() ? "none" : budget->second == 0 ? "all" : textOf(budget->second);
            },
            [errorClass](TierRule& rule, const QString& typed) {
                const Result<int> count = typed == "all" ? 0 : countFrom(typed);
                if (count)
                    rule.budgets[errorClass] = *count;
                else
                    rule.budgets.erase(errorClass);
                return Result<>();
            }};
}

std::vector<RuleField> allFields()
{
    using Retries = domain::RetrySchedule;
    using Breaker = domain::BreakerRule;
    constexpr auto retries = &TierRule::retries;
    std::vector<RuleField> fields{
        field<retries, &Retries::count>("retries.count", Words::tr("Retries")),
        field<retries, &Retries::firstWaitMs>("retries.first_wait", Words::tr("First wait")),
        field<retries, &Retries::factor>("retries.factor", Words::tr("Factor")),
        field<retries, &Retries::capMs>("retries.cap", Words::tr("Longest wait")),
        field<retries, &Retries::jitter>("retries.jitter", Words::tr("Jitter"),
                                         {Words::tr("none"), Words::tr("add 0–1 s"), Words::tr("0 to the wait")}),
        field<retries, &Retries::giveUpAfterMs>("retries.give_up_after", Words::tr("Give up after")),
        field<&TierRule::stricterInstruction>("stricter_instruction", Words::tr("Stricter instruction")),
        field<&TierRule::breaker, &Breaker::opensAfter>("breaker.opens_after", Words::tr("Breaker opens after")),
        field<&TierRule::breaker, &Breaker::probeAfterMs>("breaker.probe_after", Words::tr("Breaker probes after")),
        field<&TierRule::lastResort>(
            "last_resort", Words::tr("Last resort"),
            {Words::tr("to a person"), Words::tr("rerun next day"), Words::tr("dead letter"), Words::tr("discard")}),
        field<&TierRule::flowTimeoutMs>("timeouts.flow", Words::tr("Flow timeout")),
        field<&TierRule::requestTimeoutMs>("timeouts.request", Words::tr("Request timeout")),
        field<&TierRule::localModelTimeoutMs>("timeouts.local_model", Words::tr("Local model timeout")),
        field<&TierRule::alert>(
            "alert", Words::tr("Alert"),
            {Words::tr("phone + group"), Words::tr("group, @owner"), Words::tr("group"), Words::tr("weekly report")}),
        field<&TierRule::respondWithinMs>("respond_within", Words::tr("Respond within")),
        amountField("amount.pointer", Words::tr("Amount field"), &AmountRule::pointer),
        amountField("amount.node", Words::tr("Amount node"), &AmountRule::node),
        amountField("amount.limit", Words::tr("Amount limit"), &AmountRule::limit)};
    for (const domain::ErrorClass errorClass : domain::allOf<domain::ErrorClass>())
        fields.push_back(budgetField(errorClass));
    return fields;
}

} // namespace

QString RuleField::words(const TierRule& rule) const
{
    const QString value = text(rule);
    const auto choice = std::ranges::find(choices, value, &FieldChoice::name);
    return choice == choices.end() ? value : choice->words;
}

const std::vector<RuleField>& ruleFields()
{
    static const std::vector<RuleField> fields = allFields();
    return fields;
}

const RuleField& ruleField(const QString& key)
{
    return ruleFields().at(std::ranges::find(ruleFields(), key, &RuleField::key) - ruleFields().begin());
}

QString budgetKey(domain::ErrorClass errorClass)
{
    return "classes." + domain::nameOf(errorClass);
}

Result<int> countFrom(const QString& typed)
{
    bool isNumber = false;
    const int count = typed.normalized(QString::NormalizationForm_KC).toInt(&isNumber);
    if (!isNumber)
        return fail(Error::Code::BadInput, Words::tr("Write a whole number."));
    return count;
}

QStringList differences(const TierRule& base, const TierRule& rule)
{
    QStringList found;
    for (const RuleField& one : ruleFields()) {
        if (one.text(base) != one.text(rule))
            found << one.title + ": " + one.words(rule);
    }
    if (base.fallbacks != rule.fallbacks)
        found << Words::tr("Fallbacks: %1").arg(rule.fallbacks.size());
    return found;
}

} // namespace belay::tables
