#include "models/tables/rawdraft.h"

#include "models/domain/edit/diff.h"
#include "models/domain/language.h"
#include "models/domain/redact/mask.h"
#include "models/tables/draft.h"

#include <QObject>
#include <QRegularExpression>
#include <QSet>

#include <nlohmann/json.hpp>

#include <map>

namespace belay::tables {
namespace {

using draft::Type;
using Fault = RawDraft::Fault;

// Roughly in characters. A text editor lays out a whole line for each key press.
constexpr qsizetype maxRawLength = 400'000;
constexpr qsizetype maxLineLength = 30'000;
constexpr qsizetype lineOverhead = 16;

bool spend(const Json& value, qsizetype& room)
{
    const qsizetype length = value.is_string()   ? std::ssize(value.get_ref<const std::string&>())
                             : value.is_binary() ? std::ssize(value.get_binary())
                                                 : 0;
    room -= length + lineOverhead;
    const auto spendOnMember = [&](const auto& member) {
        room -= std::ssize(member.first);
        return spend(member.second, room);
    };
    return length <= maxLineLength && room >= 0 && std::ranges::all_of(json::members(value), spendOnMember) &&
           std::ranges::all_of(json::elements(value), [&](const Json& element) { return spend(element, room); });
}

qsizetype positionOf(const Error& parseError, const QString& text)
{
    static const QRegularExpression place("line (\\d+), column (\\d+)");
    const QRegularExpressionMatch match = place.match(parseError.message);
    if (!match.hasMatch())
        return text.size();
    qsizetype start = 0;
    for (int line = match.captured(1).toInt(); line > 1; --line)
        start = text.indexOf('\n', start) + 1;
    // The column counts bytes.
    return start + QString::fromUtf8(text.mid(start).toUtf8().left(match.captured(2).toInt() - 1)).size();
}

/// Parsing turns a whole number beyond 64 bits into a double, so only the text still shows that it would be rounded.
std::optional<Fault> roundedNumberIn(const QString& text)
{
    static const QRegularExpression stringOrNumber(R"("(?:[^"\\]++|\\.)*+"|(?<![\d.])(\d{19,}+)(?![.eE]))");
    for (const QRegularExpressionMatch& match : stringOrNumber.globalMatch(text)) {
        if (match.hasCaptured(1) && !draft::numberFault(match.captured(1)).isEmpty())
            return Fault{draft::numberFault(match.captured(1)), match.capturedStart()};
    }
    return {};
}

class Merger {
public:
    explicit Merger(const Json& base) { collectExpressions(base); }
    const QString& problem() const { return m_problem; }

    Json merge(const QString& pointer, const Json* base, const Json& typed)
    {
        if (typed.is_object())
            return mergeObject(pointer, base ? *base : json::null(), typed);
        if (typed.is_array())
            return mergeList(pointer, base ? *base : json::null(), typed);
        if (!typed.is_string() || (base && *base == typed))
            return typed;
        const QString text = json::text(typed);
        const bool staysExpression = base && draft::typeOf(*base) == Type::Expression && text.startsWith('=');
        return staysExpression || m_expressions.contains(text) ? draft::make(Type::Expression, text) : typed;
    }

    Json mergeItems(const Json& base, const Json& typed)
    {
        if (!typed.is_array() || typed.size() != base.size()) {
            m_problem =
                QObject::tr("This must stay a list of %1. To drop an item, put null in its place.").arg(base.size());
            return {};
        }
        Json items = Json::array();
        for (size_t index = 0; index < typed.size(); ++index) {
            const Json& item = typed[index];
            if (!item.is_object() && !item.is_null())
                m_problem = QObject::tr("Item %1 must be an object, or null to drop it.").arg(index + 1);
            items.push_back(item.is_null() ? draft::make(Type::Removed)
                                           : merge('/' + QString::number(index), &base[index], item));
        }
        return items;
    }

private:
    void collectExpressions(const Json& value)
    {
        if (draft::typeOf(value) == Type::Expression)
            m_expressions.insert(draft::textOf(value));
        for (const auto& member : json::members(value))
            collectExpressions(member.second);
        for (const Json& element : json::elements(value))
            collectExpressions(element);
    }

    Json mergeObject(const QString& pointer, const Json& base, const Json& typed)
    {
        std::map<std::string_view, const Json*> unmatched;
        for (const auto& [key, value] : json::members(typed)) {
            if (!unmatched.emplace(key, &value).second)
                m_problem = QObject::tr("The field “%1” stands there twice.").arg(pointer + domain::pointerStep(key));
        }
        Json::object_t merged;
        for (const auto& [key, value] : json::members(base)) {
            const auto match = unmatched.extract(key);
            merged.emplace_back(key, match ? merge(pointer + domain::pointerStep(key), &value, *match.mapped())
                                           : draft::make(Type::Removed));
        }
        for (const auto& [key, value] : json::members(typed)) {
            if (unmatched.erase(key) > 0)
                merged.emplace_back(key, merge(pointer + domain::pointerStep(key), nullptr, value));
        }
        return merged;
    }

    /// Elements that read the same at the start and at the end keep their places; those between are paired in order.
    Json mergeList(const QString& pointer, const Json& base, const Json& typed)
    {
        std::vector<size_t> places;
        for (size_t place = 0; place < json::elements(base).size(); ++place) {
            if (draft::typeOf(base[place]) != Type::Removed)
                places.push_back(place);
        }
        const auto isSame = [&](size_t kept, size_t index) { return draft::plain(base[places[kept]]) == typed[index]; };
        const size_t paired = std::min(places.size(), typed.size());
        size_t head = places.size() == typed.size() ? paired : 0;
        while (head < paired && isSame(head, head))
            ++head;
        size_t tail = 0;
        while (typed.size() < places.size() && head + tail < paired &&
               isSame(places.size() - 1 - tail, typed.size() - 1 - tail))
            ++tail;

        Json merged = base.is_array() ? base : Json::array();
        for (const size_t place : places)
            merged[place] = draft::make(Type::Removed);
        for (size_t index = 0; index < typed.size(); ++index) {
            const bool isInTail = index >= typed.size() - tail;
            if (head + tail < paired && index >= head && !isInTail && domain::countMasks(typed[index]) > 0) {
                m_problem = QObject::tr("The list “%1” has changed in length and in content, so its masks cannot be "
                                        "told apart. Add and remove its entries in the tree.")
                                .arg(pointer);
            }
            const QString at = pointer + '/' + QString::number(index);
            if (index >= paired) {
                merged.push_back(merge(at, nullptr, typed[index]));
            } else {
                const size_t place = places[isInTail ? index + places.size() - typed.size() : index];
                merged[place] = merge(at, &base[place], typed[index]);
            }
        }
        return merged;
    }

    QSet<QString> m_expressions;
    QString m_problem;
};

} // namespace

bool RawDraft::fits(const Json& value)
{
    qsizetype room = maxRawLength;
    return spend(value, room);
}

RawDraft::RawDraft(const Json& value, Shape shape) : m_value(std::make_shared<const Json>(value)), m_shape(shape) {}

QString RawDraft::text() const
{
    Json value = m_shape == Shape::Items ? Json::array() : draft::plain(*m_value);
    if (m_shape == Shape::Items)
        std::ranges::transform(json::elements(*m_value), std::back_inserter(value), draft::plain);
    QString text = QString::fromStdString(json::dump(value, 2));
    // A text editor would take these for the ends of lines.
    for (const char16_t unit : {u'\u2028', u'\u2029', u'\ufdd0', u'\ufdd1'})
        text.replace(QChar(unit), "\\u" + QString::number(unit, 16));
    return text;
}

tl::expected<Json, Fault> RawDraft::read(const QString& typed) const
{
    const Result<Json> value = json::parse(typed.toStdString());
    if (!value) {
        return tl::unexpected(Fault{QObject::tr("This is %1.").arg(domain::translated(value.error().message)),
                                    positionOf(value.error(), typed)});
    }
    if (const std::optional<Fault> rounded = roundedNumberIn(typed))
        return tl::unexpected(*rounded);
    if (m_shape == Shape::Object && !value->is_object())
        return tl::unexpected(Fault{QObject::tr("This must stay an object, in braces."), 0});

    Merger merger(*m_value);
    Json merged =
        m_shape == Shape::Items ? merger.mergeItems(*m_value, *value) : merger.merge({}, m_value.get(), *value);
    if (!merger.problem().isEmpty())
        return tl::unexpected(Fault{merger.problem()});
    return merged;
}

} // namespace belay::tables
