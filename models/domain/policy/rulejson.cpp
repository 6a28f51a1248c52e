#include "models/domain/policy/rulejson.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

#include <cmath>

namespace belay::domain {
namespace {

/// One class's entry in a rule's budgets.
template <typename Budgets>
struct Budget {
    Budgets& budgets;
    ErrorClass errorClass;
};

/// The one list of a rule's fields. Each type has its own `written` and `readValue`; `qint64` is a duration.
template <typename Rule, typename Visit>
void forEachField(Rule& rule, Visit visit)
{
    visit("retries.count", rule.retries.count);
    visit("retries.first_wait", rule.retries.firstWaitMs);
    visit("retries.factor", rule.retries.factor);
    visit("retries.cap", rule.retries.capMs);
    visit("retries.jitter", rule.retries.jitter);
    visit("retries.give_up_after", rule.retries.giveUpAfterMs);
    for (const ErrorClass errorClass : allOf<ErrorClass>()) {
        Budget<std::remove_reference_t<decltype((rule.budgets))>> budget{rule.budgets, errorClass};
        visit("classes." + nameOf(errorClass), budget);
    }
    visit("stricter_instruction", rule.stricterInstruction);
    visit("breaker.opens_after", rule.breaker.opensAfter);
    visit("breaker.probe_after", rule.breaker.probeAfterMs);
    visit("fallbacks", rule.fallbacks);
    visit("last_resort", rule.lastResort);
    visit("timeouts.flow", rule.flowTimeoutMs);
    visit("timeouts.request", rule.requestTimeoutMs);
    visit("timeouts.local_model", rule.localModelTimeoutMs);
    visit("alert", rule.alert);
    visit("respond_within", rule.respondWithinMs);
    visit("amount", rule.amount);
}

Json written(int number)
{
    return number;
}

Json written(qint64 ms)
{
    return ms == 0 ? Json("none") : json::from(durationText(ms).remove(' '));
}

Json written(double number)
{
    return std::abs(number) < 1e9 && number == std::floor(number) ? Json(static_cast<int>(number)) : Json(number);
}

Json written(const QString& text)
{
    return json::from(text);
}

template <Named Enum>
Json written(Enum value)
{
    return json::from(nameOf(value));
}

Json written(const Budget<const std::map<ErrorClass, int>>& budget)
{
    const auto found = budget.budgets.find(budget.errorClass);
    return found == budget.budgets.end() ? Json("off") : found->second == 0 ? Json("all") : Json(found->second);
}

Json written(const std::vector<Fallback>& fallbacks)
{
    Json list = Json::array();
    for (const Fallback& fallback : fallbacks) {
        Json entry = {{"name", written(fallback.name)}};
        if (!fallback.model.isEmpty())
            entry["model"] = written(fallback.model);
        for (const EditStep& step : fallback.edit) {
            Json fields = {
                {"op", written(step.kind)}, {"node", written(step.node)}, {"pointer", written(step.pointer)}};
            if (Result<Json> value = json::parse(step.value.toStdString()))
                fields["value"] = std::move(*value);
            entry["edit"].push_back(std::move(fields));
        }
        list.push_back(std::move(entry));
    }
    return list;
}

Json written(const std::optional<AmountRule>& amount)
{
    if (!amount)
        return nullptr;
    return {{"node", written(amount->node)}, {"pointer", written(amount->pointer)}, {"limit", written(amount->limit)}};
}

/// Leaves letter case and word breaks aside, so that "First Wait" and "firstWait" name "first_wait".
QString folded(const QString& name)
{
    QString bare = name.trimmed().toLower().remove('_').remove('-').remove(' ').replace('/', '.');
    return bare.startsWith('.') ? bare.mid(1) : bare;
}

bool isOneOf(const Json& value, const QStringList& words)
{
    return words.contains(json::text(value).trimmed(), Qt::CaseInsensitive);
}

std::optional<int> wholeNumberIn(const Json& value)
{
    bool isNumber = false;
    const double number = json::text(value).toDouble(&isNumber);
    if (!isNumber || number != std::floor(number))
        return std::nullopt;
    return static_cast<int>(std::clamp(number, -1e9, 1e9));
}

void readValue(qint64& ms, const Json& value, const QString& path, PolicyProblems& problems)
{
    if (const auto read = value.is_null() ? 0 : durationFrom(json::text(value)))
        ms = *read;
    else
        problems.push_back({path, R"(Write a time with its unit, such as "2s" or "1min30s", or "none".)"});
}

void readValue(double& number, const Json& value, const QString& path, PolicyProblems& problems)
{
    bool isNumber = false;
    const double read = json::text(value).toDouble(&isNumber);
    if (isNumber)
        number = read;
    else
        problems.push_back({path, "Write a number, such as 2 or 1.5."});
}

void readValue(QString& text, const Json& value, const QString& path, PolicyProblems& problems)
{
    if (value.is_structured())
        problems.push_back({path, "Write text, in double quotes."});
    else
        text = json::text(value);
}

template <Named Enum>
void readValue(Enum& choice, const Json& value, const QString& path, PolicyProblems& problems)
{
    if (const auto read = fromName<Enum>(json::text(value)))
        choice = *read;
    else
        problems.push_back({path, "Write one of " + allNames<Enum>() + '.'});
}

void readValue(Budget<std::map<ErrorClass, int>>& budget, const Json& value, const QString& path,
               PolicyProblems& problems)
{
    const std::optional<int> most = wholeNumberIn(value);
    if (most == 0 || isOneOf(value, {"off", "none", "false", "no"}))
        budget.budgets.erase(budget.errorClass);
    else if (most || isOneOf(value, {"all", "on", "true", "yes"}))
        budget.budgets[budget.errorClass] = most.value_or(0);
    else
        problems.push_back({path, R"(Write "all", "off" or the most retries for this class.)"});
}

/// Reads the members of one object.
class Members {
public:
    Members(const Json& object, const QStringList& known, QString path, PolicyProblems& problems)
        : m_members(knownMembers(object, known, path, problems)), m_path(std::move(path)), m_problems(problems)
    {
    }

    const Json* find(const QString& name) const { return m_members.contains(name) ? m_members.at(name) : nullptr; }

    template <typename Target>
    void read(const QString& name, Target& target) const
    {
        if (const Json* value = find(name))
            readValue(target, *value, m_path + '.' + name, m_problems);
    }

private:
    std::map<QString, const Json*> m_members;
    QString m_path;
    PolicyProblems& m_problems;
};

template <typename Read>
auto readList(const Json& list, const QString& path, PolicyProblems& problems, Read read)
{
    std::vector<decltype(read(list, path, problems))> entries;
    if (!list.is_array() && !list.is_null() && !isOneOf(list, {"none"}))
        problems.push_back({path, "Write a list, in square brackets."});
    for (const Json& entry : json::elements(list))
        entries.push_back(read(entry, path + '[' + QString::number(entries.size()) + ']', problems));
    return entries;
}

EditStep readStep(const Json& object, const QString& path, PolicyProblems& problems)
{
    const Members members(object, {"op", "node", "pointer", "value"}, path, problems);
    EditStep step;
    members.read("op", step.kind);
    members.read("node", step.node);
    members.read("pointer", step.pointer);
    if (const Json* value = members.find("value"))
        step.value = jsonText(*value);
    else if (step.kind != EditStep::Kind::Remove)
        problems.push_back({path + ".value", "Give the value to set, as JSON."});
    if (!members.find("pointer"))
        problems.push_back({path + ".pointer", "Say what to change, such as /url."});
    return step;
}

Fallback readFallback(const Json& object, const QString& path, PolicyProblems& problems)
{
    const Members members(object, {"name", "model", "edit"}, path, problems);
    Fallback fallback;
    members.read("model", fallback.model);
    fallback.name = fallback.model;
    members.read("name", fallback.name);
    if (const Json* edit = members.find("edit"))
        fallback.edit = readList(*edit, path + ".edit", problems, readStep);
    return fallback;
}

void readValue(std::vector<Fallback>& fallbacks, const Json& value, const QString& path, PolicyProblems& problems)
{
    fallbacks = readList(value, path, problems, readFallback);
}

void readValue(std::optional<AmountRule>& amount, const Json& value, const QString& path, PolicyProblems& problems)
{
    amount.reset();
    if (value.is_null() || isOneOf(value, {"none", "off"}))
        return;
    const Members members(value, {"node", "pointer", "limit"}, path, problems);
    amount.emplace();
    members.read("node", amount->node);
    members.read("pointer", amount->pointer);
    members.read("limit", amount->limit);
}

const QStringList& fieldNames()
{
    static const QStringList names = [] {
        QStringList all;
        for (const PolicyField& field : fieldsOf({}))
            all << field.name;
        return all;
    }();
    return names;
}

/// What may stand in the object at `prefix`: "" or "retries.".
QStringList namesUnder(const QString& prefix)
{
    QStringList names;
    for (const QString& name : fieldNames()) {
        if (name.startsWith(prefix))
            names << name.mid(prefix.size()).section('.', 0, 0);
    }
    names.removeDuplicates();
    return names;
}

} // namespace

std::map<QString, const Json*> knownMembers(const Json& object, const QStringList& known, const QString& path,
                                            PolicyProblems& problems)
{
    if (!object.is_object())
        problems.push_back({path, "Write an object in braces, with any of " + known.join(", ") + '.'});
    const QString prefix = path.isEmpty() ? path : path + '.';
    std::map<QString, const Json*> members;
    for (const auto& member : json::members(object)) {
        const QString key = QString::fromStdString(member.first);
        const auto name =
            known.contains(key) ? std::ranges::find(known, key) : std::ranges::find(known, folded(key), folded);
        if (name == known.end())
            problems.push_back({prefix + key.left(60), "There is no such field. Use " + known.join(", ") + '.'});
        else if (!members.emplace(*name, &member.second).second)
            problems.push_back({prefix + *name, "It stands twice."});
    }
    return members;
}

void readValue(int& number, const Json& value, const QString& path, PolicyProblems& problems)
{
    if (const std::optional<int> read = wholeNumberIn(value))
        number = *read;
    else
        problems.push_back({path, "Write a whole number."});
}

QStringList readRule(TierRule& rule, const Json& object, const QString& path, PolicyProblems& problems)
{
    static const QStringList outerNames = namesUnder({});
    std::map<QString, const Json*> values;
    for (const auto& [name, value] : knownMembers(object, outerNames, path, problems)) {
        if (fieldNames().contains(name)) {
            values[name] = value;
            continue;
        }
        for (const auto& inner : knownMembers(*value, namesUnder(name + '.'), path + '.' + name, problems))
            values[name + '.' + inner.first] = inner.second;
    }
    QStringList named;
    forEachField(rule, [&](const QString& name, auto& target) {
        if (const auto value = values.find(name); value != values.end()) {
            readValue(target, *value->second, path + '.' + name, problems);
            named << name;
        }
    });
    return named;
}

QStringList readOverride(TierRule& rule, const QString& text, const QString& path, PolicyProblems& problems)
{
    return readRule(rule, json::parse(text.toStdString()).value_or(Json()), path, problems);
}

Json ruleJson(const TierRule& rule, const QStringList& names)
{
    Json object = Json::object();
    forEachField(rule, [&](const QString& name, const auto& value) {
        if (names.contains(name))
            object[Json::json_pointer(QString('/' + name).replace('.', '/').toStdString())] = written(value);
    });
    return object;
}

QStringList fieldsNamed(const QString& typed)
{
    const QString wanted = folded(typed);
    QStringList names;
    for (const QString& name : fieldNames()) {
        if (folded(name) == wanted || folded(name).startsWith(wanted + '.'))
            names << name;
    }
    return names;
}

PolicyFields fieldsOf(const TierRule& rule)
{
    PolicyFields fields;
    forEachField(rule, [&](const QString& name, const auto& value) {
        fields.push_back({name, jsonText(written(value))});
    });
    return fields;
}

QString durationText(qint64 ms)
{
    if (ms < 0)
        return '-' + durationText(-ms);
    constexpr std::pair<qint64, const char*> units[] = {{86'400'000, " d"}, {3'600'000, " h"}, {60'000, " min"}};
    QStringList parts;
    for (const auto& [length, unit] : units) {
        if (ms >= length)
            parts << QString::number(ms / length) + unit;
        ms %= length;
    }
    if (ms != 0 || parts.isEmpty())
        parts << QString::number(static_cast<double>(ms) / 1000) + " s";
    return parts.join(' ');
}

std::optional<qint64> durationFrom(const QString& typed)
{
    constexpr qsizetype longest = 100;
    QString text = typed.left(longest + 1).normalized(QString::NormalizationForm_KC).simplified().toLower();
    for (QChar& character : text) {
        if (character.isDigit())
            character = QChar('0' + character.digitValue());
    }
    if (text == "0" || text == "none" || text == "off")
        return 0;

    // "1,500 ms" is not read: its comma means one thing in English and another in German.
    static const QRegularExpression part(
        R"(\G(?:,? (?:and )?)?(\d*\.\d+|\d+(?:,\d{1,2})?) ?(?:(ms|msecs?|milliseconds?|毫秒)|(s|secs?|seconds?|秒))"
        R"(|(m|mins?|minutes?|分钟?)|(h|hrs?|hours?|小时)|(d|days?|天))(?!\p{L}))");
    constexpr double lengths[] = {1, 1000, 60'000, 3'600'000, 86'400'000};
    double ms = 0;
    qsizetype end = 0;
    for (const QRegularExpressionMatch& match : part.globalMatch(text)) {
        ms += match.captured(1).replace(',', '.').toDouble() * lengths[match.lastCapturedIndex() - 2];
        end = match.capturedEnd();
    }
    if (end == 0 || end != text.size() || typed.size() > longest)
        return std::nullopt;
    return std::llround(std::min(ms, 1e15));
}

} // namespace belay::domain
