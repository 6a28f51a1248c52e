#include "models/domain/redact/numbers.h"

#include "models/domain/redact/characters.h"
#include "models/domain/redact/ruleset.h"

#include <QVarLengthArray>

namespace belay::domain::redaction {
namespace {

constexpr size_t fewestDigits = 6;
/// An IBAN of 34 characters, in groups of four.
constexpr size_t longestNumber = 44;

using Ends = QVarLengthArray<size_t, longestNumber>;

bool isSymbol(char c)
{
    return isDigit(c) || isUpper(c);
}

/// Whether `text` starts as `layout` does, in which 9 stands for a digit and - for a separator of dates.
bool startsLike(std::string_view text, std::string_view layout)
{
    const auto fits = [](char c, char wanted) { return wanted == '9' ? isDigit(c) : isOneOf(c, "-./"); };
    return std::ranges::equal(text.substr(0, layout.size()), layout, fits) && !isDigit(byteAt(text, layout.size()));
}

bool startsWithDate(std::string_view text)
{
    const auto isYear = [text](size_t at) { return text.substr(at, 2) == "19" || text.substr(at, 2) == "20"; };
    return (startsLike(text, "9999-99-99") && isYear(0)) || (startsLike(text, "99-99-9999") && isYear(6));
}

/// Seconds or milliseconds since 1970, between 2014 and 2033.
bool isTimestamp(std::string_view number)
{
    return (number.size() == 10 || number.size() == 13) && countDigits(number) == number.size() && number[0] == '1' &&
           number[1] >= '4';
}

bool fitsName(std::string_view number, Holds holds)
{
    const size_t digits = countDigits(number);
    const bool hasLetter = std::ranges::any_of(number, isLetter);
    const bool isDecimal = std::ranges::count(number, '.') == 1 && digits + 1 == number.size();
    const bool isIpAddress = std::ranges::count(number, '.') == 3 && digits + 3 == number.size();
    switch (holds) {
    case Holds::Identifier:
        return digits >= fewestDigits;
    case Holds::Card:
        return !hasLetter && digits >= 12 && digits <= 19 && !isTimestamp(number);
    case Holds::Phone:
        return !hasLetter && digits >= 7 && digits <= 15;
    case Holds::Contact:
        return !hasLetter && digits >= 10 && digits <= 15 && !isTimestamp(number) && !isDecimal && !isIpAddress &&
               !number.ends_with("0000");
    default:
        return false;
    }
}

/// Where a number that starts at `start` may end, furthest first: after each group that a space or the like follows.
Ends possibleEnds(std::string_view text, size_t start)
{
    Ends ends;
    const std::string_view window = text.substr(0, start + longestNumber);
    size_t digits = 0;
    for (size_t at = skip(window, start, [](char c) { return c == '+' || c == '('; }); isSymbol(byteAt(window, at));) {
        size_t end = skip(window, at, isSymbol);
        digits += countDigits(between(text, at, end));
        // A check digit in lower case.
        if (isOneOf(byteAt(text, end), "xk") && end - at > 6)
            ++end;
        const char next = byteAt(text, end);
        const char afterNext = byteAt(text, end + 1);
        const bool isJoined = isAlnum(next) || next == '_' || (next == '-' && isAlnum(afterNext)) ||
                              (next == '.' && isDigit(afterNext)) ||
                              (isOneOf(next, ",:") && isDigit(afterNext) && end - at <= 3);
        if (digits >= fewestDigits && !isJoined)
            ends.append(next == ')' && text[at - 1] == '(' ? end + 1 : end);
        at = skip(window.substr(0, end + 3), end, [](char c) { return isOneOf(c, " +-./()"); });
        const std::string_view separator = between(text, end, std::max(at, end));
        if (separator.empty() || separator == ". " || separator.starts_with("  "))
            break;
    }
    std::reverse(ends.begin(), ends.end());
    return ends;
}

class NumberScan {
public:
    NumberScan(std::string_view text, const Meaning& field, Findings& findings)
        : m_text(text), m_field(field), m_findings(findings), m_fieldReach(skip(text, 0, [&field](char c) {
              return c != '}' && c != '\n' && (field.isPersonal() || !(isLower(c) || isNonAscii(c)));
          }))
    {
    }

    void run()
    {
        for (size_t at = 0; at < m_text.size();) {
            const char c = m_text[at];
            const size_t end = isSymbol(c) || c == '+' || c == '(' ? take(at) : at;
            at = end > at ? end : std::max(at + 1, skip(m_text, at, isAlnum));
        }
    }

private:
    /// Masks the number at `start` and returns its end; returns `start` if there is none.
    size_t take(size_t start)
    {
        const char before = byteAt(m_text, start - 1);
        if (isAlnum(before) || before == '%')
            return start;
        const char earlier = byteAt(m_text, start - 2);
        // The later groups of an amount, or of a row of small numbers.
        const bool followsGroup = before == ' ' && isDigit(earlier);
        if (followsGroup && byteAt(m_text, skip(m_text.substr(0, start + 3), start, isDigit)) == ' ')
            return start;
        const auto ends = possibleEnds(m_text, start);
        if (ends.isEmpty())
            return start;
        if (startsWithDate(m_text.substr(start)))
            return start + 10;

        const Meaning name = nameAt(start);
        if (isOneOf(before, "-_.") && isAlnum(earlier) && (isDigit(earlier) || !name.isPersonal()))
            return start;

        for (const size_t end : ends) {
            const std::string_view number = between(m_text, start, end);
            if (isAmount(number, end) && !name.isPersonal())
                return end;
            const bool isTail = followsGroup && number.find(' ') != npos;
            if (const ShapeRule* format =
                    m_findings.rules().formatOf(number, name.holds == Holds::Harmless || isTail)) {
                const bool isNamed = fitsName(number, name.holds);
                if (isNamed && !format->isCertain && end != longestFit(start, ends, name))
                    break;
                add(number, isNamed && !format->showsEnd && name.holds != Holds::Contact ? name.label : format->label,
                    format->showsEnd, isNamed);
                return end;
            }
        }
        const size_t end = longestFit(start, ends, name);
        if (end > start)
            add(between(m_text, start, end), name.label, name.holds == Holds::Card, true);
        return end;
    }

    size_t longestFit(size_t start, const Ends& ends, const Meaning& name) const
    {
        for (const size_t end : ends) {
            const std::string_view number = between(m_text, start, end);
            // Capitals after a space are a word of their own, and so is what follows a long unbroken number.
            const std::string_view lastGroup = number.substr(number.rfind(' ') + 1);
            const bool takesTooMuch =
                lastGroup.size() < number.size() &&
                ((countDigits(lastGroup) == 0 && lastGroup.size() > 1) || skip(number, 0, isDigit) >= 9);
            if (!takesTooMuch && fitsName(number, name.holds))
                return end;
        }
        return start;
    }

    /// Groups of three digits before a currency or a unit.
    bool isAmount(std::string_view number, size_t end) const
    {
        if (number.size() != 11 || number[3] != ' ' || number[7] != ' ' || !isDigit(number[0]))
            return false;
        const size_t unitEnd = skip(m_text, end + 1, [](char c) { return isLetter(c) || isNonAscii(c); });
        const std::string_view unit = between(m_text, end, unitEnd);
        return number.ends_with("000") ||
               (unit.starts_with(' ') && m_findings.rules().keys().meaningOf(unit).holds == Holds::Harmless);
    }

    Meaning nameAt(size_t start) const
    {
        const Meaning own = m_findings.rules().keys().meaningBefore(m_text, start);
        return own.holds > Holds::Neutral || start > m_fieldReach ? own : m_field;
    }

    void add(std::string_view number, std::string_view label, bool showsEnd, bool isNamed)
    {
        std::string symbols;
        if (showsEnd)
            std::ranges::copy_if(number, std::back_inserter(symbols), isAlnum);
        const std::string hint = symbols.substr(symbols.size() - std::min<size_t>(symbols.size(), 4));
        if (isNamed)
            m_findings.addNamedPersonal(number, label, hint);
        else
            m_findings.addPersonal(number, label, hint);
    }

    std::string_view m_text;
    Meaning m_field;
    Findings& m_findings;
    /// The field's name holds for the numbers up to here.
    size_t m_fieldReach;
};

} // namespace

void findNumbers(std::string_view text, const Meaning& field, Findings& findings)
{
    if (countDigits(text) >= fewestDigits)
        NumberScan(text, field, findings).run();
}

} // namespace belay::domain::redaction
