#include "models/engine/auto/amount.h"

#include "models/domain/redact/mask.h"
#include "models/domain/runs/rundata.h"

#include <QHash>
#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;

/// 0.`digits` times ten to the `exponent`, with no zero at either end of `digits`.
struct Decimal {
    int sign = 0;
    qint64 exponent = 0;
    QString digits;

    bool exceeds(const Decimal& other) const
    {
        if (sign != other.sign || sign == 0)
            return sign > other.sign;
        const auto size = std::tie(exponent, digits);
        const auto otherSize = std::tie(other.exponent, other.digits);
        return sign > 0 ? size > otherSize : size < otherSize;
    }
};

Decimal decimalOf(bool isNegative, const QString& whole, const QString& fraction, qint64 shift = 0)
{
    Decimal number{isNegative ? -1 : 1, whole.size() + shift, whole + fraction};
    for (; number.digits.startsWith('0'); --number.exponent)
        number.digits.remove(0, 1);
    while (number.digits.endsWith('0'))
        number.digits.chop(1);
    return number.digits.isEmpty() ? Decimal() : number;
}

/// As programs write it: "-1200.5", "1e+21".
std::optional<Decimal> plainNumber(const QString& text)
{
    static const QRegularExpression shape(R"(\A([-+]?)([0-9]*)(?:\.([0-9]*))?(?:[eE]([-+]?[0-9]{1,4}))?\z)");
    const QRegularExpressionMatch match = shape.match(text.trimmed());
    if (!match.hasMatch() || (match.captured(2) + match.captured(3)).isEmpty())
        return std::nullopt;
    return decimalOf(match.captured(1) == "-", match.captured(2), match.captured(3), match.captured(4).toInt());
}

QString inAscii(const QString& typed)
{
    static const QHash<QChar, QChar> signs = {{u'−', '-'}, {u'’', '\''}, {u'٬', '\''}, {u'٫', '.'}};
    QString text = typed.normalized(QString::NormalizationForm_KC).simplified();
    for (QChar& character : text)
        character = character.isDigit() ? QChar('0' + character.digitValue()) : signs.value(character, character);
    return text;
}

/// What a person may have meant: "1,200" has two readings, "1.200,50 €" one and "12k" none.
std::vector<Decimal> readingsOf(const QString& typed)
{
    static const QString currency = R"((?:[A-Z]{0,3}\p{Sc}|[A-Z]{3}|(?i:usd|eur|gbp|rs|kr|fr|zł|kč|đ)\.?|[元円원]))";
    static const QRegularExpression shape(R"(\A([-+(]?) ?)" + currency + R"(? ?(-?)([0-9.,' ]*[0-9])(?:[.,]-)? ?)" +
                                          currency + R"(?\)?\z)");
    static const QRegularExpression grouped(
        R"(\A(?:[0-9]*|[1-9][0-9]{0,2}([.,' ])(?:[0-9]{2,3}\1)*[0-9]{3}|[1-9][0-9]{0,3}(?:,[0-9]{4}){2,})\z)");
    static const QRegularExpression digits(R"(\A[0-9]*\z)");
    static const QRegularExpression separators("[.,' ]");
    constexpr qsizetype maxLength = 100;

    const QRegularExpressionMatch match = shape.match(typed.size() > maxLength ? QString() : inAscii(typed));
    std::vector<Decimal> readings;
    if (!match.hasMatch())
        return readings;
    const bool isNegative = match.captured(1) == "-" || match.captured(1) == "(" || match.captured(2) == "-";
    for (const QChar point : {QChar('.'), QChar(',')}) {
        QString whole = match.captured(3).section(point, 0, 0);
        const QString fraction = match.captured(3).section(point, 1);
        if (grouped.match(whole).hasMatch() && digits.match(fraction).hasMatch())
            readings.push_back(decimalOf(isNegative, whole.remove(separators), fraction));
    }
    return readings;
}

bool isMasked(const Json& value)
{
    return value.is_string() && hasMask(value.get_ref<const std::string&>());
}

/// The value there, or a mask that hides the way to it; else null.
const Json& fieldOf(const Json& item, const QString& pointer)
{
    const Json* value = &item;
    for (QString step : pointer.split('/').mid(1)) {
        if (isMasked(*value))
            break;
        step.replace("~1", "/").replace("~0", "~");
        bool isIndex = false;
        const size_t index = step.toULongLong(&isIndex);
        value = value->is_array() && isIndex ? &json::element(*value, index) : &json::at(*value, step.toStdString());
    }
    return *value;
}

/// The end of a sentence on the field; empty where it is within the limit.
QString findingOn(const Json& value, const Decimal& limit)
{
    const QString text = json::text(value).trimmed();
    if (value.is_null() || (value.is_string() && text.isEmpty()))
        return {};
    if (isMasked(value))
        return "is masked, so it may be";
    std::vector<Decimal> readings = value.is_string() ? readingsOf(text) : std::vector<Decimal>();
    if (const auto plain = plainNumber(value.is_number() ? QString::fromStdString(json::dump(value)) : text);
        plain && readings.empty())
        readings.push_back(*plain);
    if (readings.empty())
        return "cannot be read as an amount, so it may be";
    const auto passes = [&](const Decimal& reading) { return reading.exceeds(limit); };
    if (std::ranges::none_of(readings, passes))
        return {};
    return "is " + text.left(100) + (std::ranges::all_of(readings, passes) ? ", which is" : ", which can be read as");
}

std::vector<const Json*> listsFor(const AmountRule& rule, const Outline& outline, const Json& data)
{
    if (rule.node.isEmpty()) {
        const std::span<const Json> runs = rundata::runs(data, outline.failedNode);
        return runs.empty() ? std::vector<const Json*>() : rundata::inputs(data, runs.back());
    }
    const auto place = std::ranges::find(outline.nodes, rule.node, &OutlineNode::name) - outline.nodes.begin();
    std::vector<const Json*> lists;
    for (const Json& run : rundata::runs(data, static_cast<int>(place)))
        std::ranges::copy(rundata::outputs(run), std::back_inserter(lists));
    return lists;
}

} // namespace

QString whyUrgent(const AmountRule& rule, const Outline& outline, const Json& data)
{
    const Decimal limit = plainNumber(rule.limit).value_or(Decimal());
    for (const Json* items : listsFor(rule, outline, data)) {
        for (const Json& item : json::elements(*items)) {
            if (const QString finding = findingOn(fieldOf(item, rule.pointer), limit); !finding.isEmpty()) {
                return QString("The amount %1 in %2 %3 over the limit of %4.")
                    .arg(rule.pointer, rule.node.isEmpty() ? "the failed node's input" : "the output of " + rule.node,
                         finding, rule.limit);
            }
        }
    }
    return {};
}

} // namespace belay::engine
