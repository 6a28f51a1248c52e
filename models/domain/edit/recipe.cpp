#include "models/domain/edit/recipe.h"

#include "models/domain/edit/diff.h"
#include "models/domain/edit/masks.h"
#include "models/domain/redact/mask.h"

#include <QRegularExpression>

#include <nlohmann/json.hpp>

#include <map>
#include <set>

namespace belay::domain {
namespace {

struct Refusal {
    QString pointer;
    const char* why;
};

constexpr char unknownMask[] = "has a mask, and Belay cannot tell which value it stands for. Leave masks where they "
                               "are, or type the value";
constexpr char unknownEntry[] = "has entries that were moved or look alike, and Belay cannot tell which is which. "
                                "Remove or change them one by one";

/// For each typed entry, its place in the shown list, or -1.
using Origins = std::vector<qint64>;

qint64 sharedValues(const Json& left, const Json& right)
{
    if (!left.is_structured())
        return left == right ? 1 : 0;
    qint64 count = 0;
    for (const auto& [key, member] : json::members(left))
        count += right.contains(key) ? sharedValues(member, right[key]) : 0;
    for (size_t index = 0; index < std::min(json::elements(left).size(), json::elements(right).size()); ++index)
        count += sharedValues(left[index], right[index]);
    return count;
}

class Writer {
public:
    explicit Writer(const RecipeRules& rules) : m_rules(rules) {}

    /// `shown` is null for a place that is new.
    Json write(const Json& original, const Json* shown, const Json& typed, const QString& pointer) const
    {
        if (shown && *shown == typed)
            return true;
        const Json& before = shown ? *shown : json::null();
        if (typed.is_object())
            return {{"object", members(original, before, typed, pointer)}};
        if (typed.is_array())
            return {{"list", entries(original, before, typed, pointer)}};
        return typed.is_string() ? text(json::text(original), json::text(before), json::text(typed), pointer)
                                 : Json{{"value", typed}};
    }

private:
    Json members(const Json& original, const Json& shown, const Json& typed, const QString& pointer) const
    {
        const auto shownMembers = json::members(shown);
        std::map<std::string_view, size_t> places;
        for (size_t place = 0; place < shownMembers.size(); ++place)
            places.emplace(shownMembers[place].first, place);
        Json list = Json::array();
        for (const auto& [key, value] : json::members(typed)) {
            if (isRemoval(value))
                continue;
            const QString inner = pointer + pointerStep(key);
            if (const auto known = places.find(key); known != places.end()) {
                const size_t place = known->second;
                list.push_back(Json::array(
                    {place, write(json::members(original)[place].second, &shownMembers[place].second, value, inner)}));
            } else if (hasMask(key)) {
                throw Refusal{inner, unknownMask};
            } else {
                list.push_back(Json::array({key, write(json::null(), nullptr, value, inner)}));
            }
        }
        return list;
    }

    Json entries(const Json& original, const Json& shown, const Json& typed, const QString& pointer) const
    {
        const Origins origins = typed.size() == json::elements(shown).size()
                                    ? inPlace(shown, typed, pointer)
                                    : matched(original, json::elements(shown), typed, pointer);
        Json list = Json::array();
        for (size_t index = 0; index < typed.size(); ++index) {
            const qint64 from = origins[index];
            if (isRemoval(typed[index]))
                continue;
            list.push_back(Json::array(
                {from < 0 ? Json() : Json(from), write(json::element(original, from), from < 0 ? nullptr : &shown[from],
                                                       typed[index], pointer + '/' + QString::number(index))}));
        }
        return list;
    }

    /// An entry that moved would take the hidden values of the one whose place it took.
    static Origins inPlace(const Json& shown, const Json& typed, const QString& pointer)
    {
        std::set<std::string> vacated;
        Origins origins;
        for (size_t index = 0; index < typed.size(); ++index) {
            origins.push_back(static_cast<qint64>(index));
            if (typed[index] != shown[index] && countMasks(shown[index]) > 0)
                vacated.insert(json::dump(shown[index]));
        }
        for (size_t index = 0; index < typed.size() && !vacated.empty(); ++index) {
            if (typed[index] != shown[index] && vacated.contains(json::dump(typed[index])))
                throw Refusal{pointer, unknownEntry};
        }
        return origins;
    }

    /// Entries that were left alone are found first, then those that were changed, by what they share.
    Origins matched(const Json& original, std::span<const Json> shown, const Json& typed, const QString& pointer) const
    {
        struct Alike {
            std::vector<size_t> shown;
            std::vector<size_t> typed;
        };
        std::map<std::string, Alike> groups;
        std::set<size_t> unused;
        for (size_t index = 0; index < shown.size(); ++index) {
            groups[json::dump(shown[index])].shown.push_back(index);
            unused.insert(index);
        }
        for (size_t index = 0; index < typed.size(); ++index)
            groups[json::dump(typed[index])].typed.push_back(index);

        Origins origins(typed.size(), -1);
        const bool areItems = !m_rules.isParameters && pointer.isEmpty();
        for (const auto& entry : groups) {
            const Alike& alike = entry.second;
            const auto isAsFirst = [&](size_t index) { return original[index] == original[alike.shown.front()]; };
            const bool isChoice =
                !alike.typed.empty() && alike.shown.size() > 1 && alike.typed.size() != alike.shown.size();
            if (isChoice && (areItems || !std::ranges::all_of(alike.shown, isAsFirst)))
                throw Refusal{pointer, unknownEntry};
            for (size_t index = 0; index < std::min(alike.shown.size(), alike.typed.size()); ++index) {
                origins[alike.typed[index]] = static_cast<qint64>(alike.shown[index]);
                unused.erase(alike.shown[index]);
            }
        }
        constexpr size_t maxComparisons = 1'000'000;
        if (static_cast<size_t>(std::ranges::count(origins, -1)) * unused.size() > maxComparisons)
            throw Refusal{pointer, unknownEntry};
        for (size_t index = 0; index < typed.size(); ++index) {
            if (origins[index] < 0 && (origins[index] = mostAlike(typed[index], shown, unused)) >= 0)
                unused.erase(static_cast<size_t>(origins[index]));
        }
        return origins;
    }

    static qint64 mostAlike(const Json& typed, std::span<const Json> shown, const std::set<size_t>& unused)
    {
        qint64 best = -1;
        qint64 most = 0;
        for (const size_t index : unused) {
            const qint64 shared = sharedValues(typed, shown[index]);
            if (shared >= most)
                best = shared > std::exchange(most, shared) ? static_cast<qint64>(index) : -1;
        }
        return best;
    }

    Json text(const QString& original, const QString& shown, const QString& typed, const QString& pointer) const
    {
        static const QRegularExpression braces(R"(\{\{.*?\}\})", QRegularExpression::DotMatchesEverythingOption);
        const std::optional<Json> pieces = piecesOf(typed, shown, original);
        if (!pieces)
            throw Refusal{pointer, unknownMask};
        Json recipe = {{"text", *pieces}};
        if (!m_rules.isParameters || m_rules.expressions.contains(pointer))
            return recipe;
        for (const QRegularExpressionMatch& match : braces.globalMatch(m_rules.evaluatesBraces ? typed : QString())) {
            if (!shown.contains(match.captured()))
                throw Refusal{pointer,
                              "has {{ }}, which this node would run. Set it as an expression if you mean that"};
        }
        if (typed.startsWith('='))
            recipe["quoted"] = true;
        return recipe;
    }

    const RecipeRules& m_rules;
};

} // namespace

Json removal()
{
    return Json::binary({});
}

bool isRemoval(const Json& value)
{
    return value.is_binary();
}

Result<Json> recipeFor(const Json& original, const Json& shown, const Json& typed, const RecipeRules& rules)
{
    try {
        return Writer(rules).write(original, &shown, typed, {});
    } catch (const Refusal& refusal) {
        return fail(Error::Code::BadInput, QString("\"%1\" %2.").arg(refusal.pointer, refusal.why));
    }
}

Json cook(const Json& recipe, const Json& original)
{
    if (recipe.is_boolean())
        return original;
    if (recipe.contains("value"))
        return recipe["value"];
    if (recipe.contains("text")) {
        const QString source = json::text(original);
        QString text;
        for (const Json& piece : recipe["text"])
            text += piece.is_array() ? source.mid(json::integer(piece[0]), json::integer(piece[1])) : json::text(piece);
        return json::from(recipe.contains("quoted") ? "={{ " + scriptString(text) + " }}" : text);
    }
    if (recipe.contains("list")) {
        Json list = Json::array();
        for (const Json& entry : recipe["list"])
            list.push_back(cook(entry[1], entry[0].is_null() ? json::null() : original[entry[0].get<size_t>()]));
        return list;
    }
    Json::object_t object;
    for (const Json& entry : recipe["object"]) {
        if (entry[0].is_string()) {
            object.emplace_back(entry[0].get<std::string>(), cook(entry[1], json::null()));
        } else {
            const auto& member = json::members(original)[entry[0].get<size_t>()];
            object.emplace_back(member.first, cook(entry[1], member.second));
        }
    }
    return object;
}

const char* const cookInJavaScript = R"(function cook(recipe, original) {
  if (recipe === true) return original;
  if ('value' in recipe) return recipe.value;
  if (recipe.text) return recipe.text.map((p) => (Array.isArray(p) ? String(original).substr(p[0], p[1]) : p)).join('');
  if (recipe.list) return recipe.list.map(([from, part]) => cook(part, from === null ? null : original[from]));
  const members = Object.entries(original ?? {});
  return Object.fromEntries(recipe.object.map(([from, part]) =>
    typeof from === 'string' ? [from, cook(part, null)] : [members[from][0], cook(part, members[from][1])]));
}
)";

QString scriptString(const QString& text)
{
    QString quoted = "'";
    for (const QChar c : text) {
        const bool isPlain = c >= ' ' && c <= '~' && !QLatin1String("'\\`${}<>(").contains(c);
        quoted += isPlain ? QString(c) : QString("\\u%1").arg(static_cast<uint>(c.unicode()), 4, 16, QChar('0'));
    }
    return quoted + '\'';
}

} // namespace belay::domain
