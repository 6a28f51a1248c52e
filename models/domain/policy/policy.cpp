#include "models/domain/policy/policy.h"

#include "models/domain/policy/rulejson.h"

#include <QFile>

#include <nlohmann/json.hpp>

#include <cmath>

namespace belay::domain {
namespace {

constexpr char perMinuteField[] = "retries_per_minute";
constexpr char wholePolicy[] = "all";

TierRule ruleOfTier(const Policy& policy, Tier tier)
{
    return policy.tiers.contains(tier) ? policy.tiers.at(tier) : TierRule();
}

/// Returns the names of the fields that the override has.
QStringList applyOverride(TierRule& rule, const QString& text)
{
    // `problemsOf` reports these.
    PolicyProblems problems;
    return text.isEmpty() ? QStringList() : readOverride(rule, text, {}, problems);
}

QString overrideOf(const Policy& policy, const QString& workflow)
{
    return policy.overrides.contains(workflow) ? policy.overrides.at(workflow) : QString();
}

void putOverride(Policy& policy, const QString& workflow, const TierRule& rule, const QStringList& names)
{
    if (names.isEmpty())
        policy.overrides.erase(workflow);
    else
        policy.overrides[workflow] = jsonText(ruleJson(rule, names));
}

void readTiers(Policy& policy, const Json& tiers, PolicyProblems& problems)
{
    for (const auto& [name, object] : knownMembers(tiers, {"L1", "L2", "L3", "L4"}, "tiers", problems)) {
        TierRule& rule = policy.tiers[fromName<Tier>(name).value_or(Tier::L1)];
        // A tier lists all its classes, so taking a line out of the file switches that class off.
        for (const auto& member : json::members(*object)) {
            if (fieldsNamed(QString::fromStdString(member.first)) == fieldsNamed("classes"))
                rule.budgets.clear();
        }
        readRule(rule, *object, "tiers." + name, problems);
    }
}

void readOverrides(Policy& policy, const Json& overrides, PolicyProblems& problems)
{
    if (!overrides.is_object() && !overrides.is_null())
        problems.push_back({"overrides", "Write an object in braces, with a member for each INSTANCE/WORKFLOW_ID."});
    for (const auto& [key, object] : json::members(overrides)) {
        const QString workflow = QString::fromStdString(key).trimmed();
        const QString path = "overrides." + workflow.left(100);
        if (policy.overrides.contains(workflow))
            problems.push_back({path, "It stands twice."});
        TierRule rule;
        const QStringList names = readRule(rule, object, path, problems);
        putOverride(policy, workflow, rule, names);
    }
}

/// What the text leaves out stays as it is in `policy`.
Result<Policy> readOver(Policy policy, const QString& text)
{
    const Result<Json> document = json::parse(text.toStdString());
    if (!document)
        return fail(Error::Code::BadInput, "The policy is " + document.error().message + '.');
    PolicyProblems problems;
    const auto members = knownMembers(*document, {perMinuteField, "tiers", "overrides"}, {}, problems);
    for (const auto& [name, value] : members) {
        if (name == perMinuteField)
            readValue(policy.retriesPerMinute, *value, name, problems);
        else if (name == "tiers")
            readTiers(policy, *value, problems);
        else
            readOverrides(policy, *value, problems);
    }
    return refusalOf(problems).map([&] { return std::move(policy); });
}

Result<Policy> checked(Policy policy)
{
    return refusalOf(problemsOf(policy)).map([&] { return std::move(policy); });
}

void addChanges(Changes& changes, const QString& subject, const PolicyFields& before, const PolicyFields& after)
{
    const auto valueIn = [](const PolicyFields& fields, const QString& name) {
        const auto found = std::ranges::find(fields, name, &PolicyField::name);
        return found == fields.end() ? QString() : found->value;
    };
    static const PolicyFields all = fieldsOf({});
    for (const PolicyField& field : all) {
        const Change change{subject, QString('/' + field.name).replace('.', '/'), valueIn(before, field.name),
                            valueIn(after, field.name)};
        if (change.before != change.after)
            changes.push_back(change);
    }
}

Result<> setField(TierRule& rule, const QString& path, const QString& name, const QString& typed)
{
    const Json value = json::parse(typed.toStdString()).value_or(json::from(typed));
    Json object;
    object[Json::json_pointer(QString('/' + name).replace('.', '/').toStdString())] = value;
    PolicyProblems problems;
    readRule(rule, object, path, problems);
    return refusalOf(problems);
}

Result<Policy> withPerMinute(Policy policy, const QString& field, const std::optional<QString>& typed)
{
    Json document = Json::object();
    document[field.toStdString()] = typed ? json::from(*typed) : Json(defaultPolicy().retriesPerMinute);
    return readOver(std::move(policy), jsonText(document)).and_then(checked);
}

} // namespace

Names namesOf(Jitter)
{
    static constexpr const char* names[] = {"none", "add", "full"};
    return names;
}

Names namesOf(LastResort)
{
    static constexpr const char* names[] = {"person", "next_day", "dead_letter", "discard"};
    return names;
}

Names namesOf(Alert)
{
    static constexpr const char* names[] = {"phone_and_group", "group_and_owner", "group", "weekly_report"};
    return names;
}

qint64 RetrySchedule::waitBefore(int retry) const
{
    const double wait = static_cast<double>(firstWaitMs) * std::pow(factor, retry - 1);
    const qint64 longest = capMs > 0 ? capMs : maxWaitMs;
    return wait < static_cast<double>(longest) ? std::llround(wait) : longest;
}

TierRule Policy::ruleFor(Tier tier, const QString& workflow) const
{
    TierRule rule = ruleOfTier(*this, tier);
    applyOverride(rule, overrideOf(*this, workflow));
    if (tier == Tier::L1 || tier == Tier::Unassigned) {
        rule.retries.count = 0;
        rule.budgets.clear();
        rule.fallbacks.clear();
        rule.lastResort = LastResort::Person;
    }
    return rule;
}

bool Policy::overridesDecisions(Tier tier, const QString& workflow) const
{
    if (!overrides.contains(workflow))
        return false;
    const auto deciding = [](const TierRule& rule) {
        return std::tie(rule.retries, rule.budgets, rule.stricterInstruction, rule.fallbacks, rule.lastResort);
    };
    return deciding(ruleFor(tier, workflow)) != deciding(ruleFor(tier, {}));
}

void Policy::setOverride(Tier tier, const QString& workflow, const TierRule& rule)
{
    const PolicyFields ofTier = fieldsOf(ruleOfTier(*this, tier));
    QStringList names;
    for (size_t place = 0; const PolicyField& field : fieldsOf(rule)) {
        if (field != ofTier[place++])
            names << field.name;
    }
    putOverride(*this, workflow, rule, names);
}

Policy defaultPolicy()
{
    static const Policy policy = [] {
        QFile file(":/policy/default.json");
        file.open(QIODevice::ReadOnly);
        return readOver({}, QString::fromUtf8(file.readAll())).value();
    }();
    return policy;
}

Result<Policy> policyFromJson(const QString& text)
{
    // A file is indented, and so can be several times as long as the policy that it holds.
    if (text.size() > 8 * maxPolicyLength)
        return fail(Error::Code::BadInput, "The policy's file is longer than the limit of 8 MB.");
    return readOver(defaultPolicy(), text).and_then(checked);
}

Json toJson(const Policy& policy)
{
    Json tiers = Json::object();
    for (const auto& [tier, rule] : policy.tiers) {
        QStringList names;
        for (const PolicyField& field : fieldsOf(rule))
            names << field.name;
        Json object = ruleJson(rule, names);
        for (const ErrorClass errorClass : allOf<ErrorClass>()) {
            if (!rule.budgets.contains(errorClass))
                object["classes"].erase(nameOf(errorClass).toStdString());
        }
        tiers[nameOf(tier).toStdString()] = std::move(object);
    }
    Json::object_t overrides;
    overrides.reserve(policy.overrides.size());
    for (const auto& [workflow, text] : policy.overrides)
        overrides.emplace_back(workflow.toStdString(), json::parse(text.toStdString()).value_or(Json()));
    return {
        {perMinuteField, policy.retriesPerMinute}, {"tiers", std::move(tiers)}, {"overrides", std::move(overrides)}};
}

Changes policyChanges(const Policy& before, const Policy& after)
{
    Changes changes;
    if (before.retriesPerMinute != after.retriesPerMinute) {
        changes.push_back({wholePolicy, '/' + QString(perMinuteField), QString::number(before.retriesPerMinute),
                           QString::number(after.retriesPerMinute)});
    }
    for (const Tier tier : allOf<Tier>())
        addChanges(changes, nameOf(tier), fieldsOf(ruleOfTier(before, tier)), fieldsOf(ruleOfTier(after, tier)));
    std::map<QString, QString> both = before.overrides;
    both.insert(after.overrides.begin(), after.overrides.end());
    for (const auto& entry : both) {
        const QString was = overrideOf(before, entry.first);
        if (const QString is = overrideOf(after, entry.first); was != is)
            addChanges(changes, entry.first, fieldsOfOverride(was), fieldsOfOverride(is));
    }
    return changes;
}

PolicyFields fieldsOfOverride(const QString& text)
{
    TierRule rule;
    const QStringList names = applyOverride(rule, text);
    PolicyFields fields = fieldsOf(rule);
    std::erase_if(fields, [&](const PolicyField& field) { return !names.contains(field.name); });
    return fields;
}

Result<Policy> withField(Policy policy, const QString& scope, const QString& field, const std::optional<QString>& typed)
{
    if (scope.compare(wholePolicy, Qt::CaseInsensitive) == 0)
        return withPerMinute(std::move(policy), field, typed);
    const std::optional<Tier> tier = fromName<Tier>(scope);
    if (tier ? tier == Tier::Unassigned : !scope.contains('/'))
        return fail(Error::Code::BadInput, "Name a tier from L1 to L4, a workflow as INSTANCE/WORKFLOW_ID, or all.");
    const QString path = tier ? "tiers." + nameOf(*tier) : "overrides." + scope;
    const QStringList names = fieldsNamed(field);
    if (names.isEmpty() || (typed && names.size() > 1)) {
        QStringList choices = names.isEmpty() ? fieldsNamed(field.section('.', 0, 0)) : names;
        if (choices.isEmpty()) {
            for (const PolicyField& known : fieldsOf({}))
                choices << (known.name.startsWith("classes.") ? "classes.CLASS" : known.name);
            choices.removeDuplicates();
        }
        return fail(Error::Code::BadInput,
                    path + '.' + field.left(60) + ": There is no such field. Use " + choices.join(", ") + '.');
    }

    TierRule rule = tier ? ruleOfTier(policy, *tier) : TierRule();
    QStringList overridden = applyOverride(rule, overrideOf(policy, scope));
    if (typed) {
        if (const Result<> set = setField(rule, path, names.front(), *typed); !set)
            return fail(set.error());
        overridden << names.front();
    } else if (tier) {
        applyOverride(rule, jsonText(ruleJson(ruleOfTier(defaultPolicy(), *tier), names)));
    } else {
        overridden.removeIf([&](const QString& name) { return names.contains(name); });
    }
    if (tier)
        policy.tiers[*tier] = rule;
    else
        putOverride(policy, scope, rule, overridden);
    return checked(std::move(policy));
}

ResponseTimes::ResponseTimes(const Policy& policy)
{
    for (const Tier tier : allOf<Tier>())
        m_byTier[tier] = ruleOfTier(policy, tier).respondWithinMs;
    for (const auto& [workflow, text] : policy.overrides) {
        if (TierRule rule; applyOverride(rule, text).contains("respond_within"))
            m_byWorkflow[workflow] = rule.respondWithinMs;
    }
}

qint64 ResponseTimes::within(Tier tier, const QString& workflow) const
{
    const auto own = m_byWorkflow.find(workflow);
    return own != m_byWorkflow.end() ? own->second : m_byTier.at(tier);
}

} // namespace belay::domain
