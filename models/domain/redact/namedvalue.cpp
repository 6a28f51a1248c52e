#include "models/domain/redact/namedvalue.h"

#include "models/domain/redact/characters.h"
#include "models/domain/redact/mask.h"
#include "models/domain/redact/ruleset.h"
#include "models/domain/redact/valueshape.h"

namespace belay::domain::redaction {
namespace {

/// A value is judged by its start, so that names inside a long value cannot make the work quadratic.
constexpr size_t judgedBytes = 256;

bool hasSpace(std::string_view value)
{
    return std::ranges::any_of(value, isSpace);
}

bool isPath(std::string_view value)
{
    return value.starts_with('/') && value.find('/', 1) != npos && !looksRandom(value);
}

bool isLocation(std::string_view value)
{
    return value.find("://") != npos || isPath(value);
}

bool isFileName(std::string_view value)
{
    const size_t dot = value.rfind('.');
    const std::string_view extension = value.substr(dot + 1);
    return dot != npos && extension.size() >= 2 && extension.size() <= 4 && isLower(extension.front()) &&
           std::ranges::none_of(extension, isUpper);
}

bool isDateOrTime(std::string_view value)
{
    return std::ranges::all_of(value, [](char c) { return isDigit(c) || isOneOf(c, "-:./TZ+"); }) &&
           (value.find(':') != npos || (value.size() == 10 && countDigits(value) == 8));
}

bool isGenerated(std::string_view value)
{
    return value.size() >= 20 && !isUuid(value) && !isFileName(value) && looksRandom(value);
}

/// The bar for a word that only follows a name in running text.
bool standsOut(std::string_view value, Holds holds)
{
    if (value.size() < 6 || hasSpace(value) || isLocation(value) || isFileName(value) || isDateOrTime(value) ||
        isPlainWords(value) || std::ranges::any_of(value, isNonAscii) || isCodeReference(value))
        return false;
    if (holds != Holds::Opaque && holds != Holds::Authorization)
        return true;
    return value.size() >= 10 && (looksRandom(value) || (countDigits(value) >= 3 && countDigits(value) < value.size()));
}

bool isSecret(std::string_view value, Holds holds, Tie tie, const RuleSet& rules)
{
    const size_t digits = countDigits(value);
    const bool isToken = !hasSpace(value) && !isLocation(value) && std::ranges::none_of(value, isNonAscii);
    switch (holds) {
    case Holds::Anything:
    case Holds::Phrase:
        if (tie == Tie::Adjacent)
            return standsOut(value, holds);
        // `config.password` is code, while `blue.horse` is a password.
        if (tie == Tie::Bare && isCodeReference(value) &&
            (value.find_first_of("$([") != npos || rules.keys().meaningOf(value).isSensitive()))
            return false;
        return !rules.isComplaint(value) && !isPath(value);
    case Holds::Authorization:
    case Holds::Cookies:
    case Holds::Opaque:
        if (tie == Tie::Adjacent)
            return standsOut(value, Holds::Opaque);
        if (isPlainWords(value))
            return isToken && value.size() >= 12 && (tie == Tie::Quoted || value.find('-') != npos);
        return isToken && value.size() >= (digits == value.size() ? 8 : 6) && !isDateOrTime(value) &&
               (tie == Tie::Quoted || !isCodeReference(value));
    case Holds::Lengthy:
        return isToken && value.size() >= 16 && (digits > 0 || looksRandom(value));
    case Holds::Random:
        return isToken && isGenerated(value) && value.find_first_of("{(\"") == npos;
    case Holds::Code:
        return digits >= 3 && value.size() <= 12 && !isDateOrTime(value) &&
               (tie != Tie::Adjacent || digits == value.size());
    case Holds::Identifier:
        // Those of digits alone are left to the search for numbers, which knows their formats.
        return digits >= 4 && digits < value.size() && value.size() >= 6 && value.size() <= 34 &&
               std::ranges::all_of(value, isAlnum);
    default:
        return false;
    }
}

/// `sid=abc; Path=/; theme=dark`: the names and the attributes stay.
void findInCookies(std::string_view header, std::string_view label, Findings& findings)
{
    static constexpr std::string_view attributes[] = {"path", "domain", "expires", "max-age", "samesite", "priority"};
    for (size_t at = header.find('='); at != npos; at = header.find('=', at + 1)) {
        const std::string_view name = between(header, skipBack(header, at, 16, isWordByte), at);
        const size_t start = skip(header, at + 1, isQuote);
        const std::string_view rest = header.substr(start);
        at = skip(header, start, [](char c) { return !isSpace(c) && !isQuote(c) && !isOneOf(c, ";,\\"); });
        const std::string_view value = between(header, start, at);
        const auto isName = [name](std::string_view attribute) { return equalsIgnoringCase(name, attribute); };
        if (std::ranges::any_of(attributes, isName) || isPlaceholder(value) || maskLength(rest) > 0 ||
            rest.starts_with("{{") || rest.starts_with("${"))
            continue;
        // Settings such as a language travel in cookies too, and are no secret where they turn up again.
        if (value.size() >= 8 && !isPlainWords(value))
            findings.addSecret(value, label);
        else
            findings.addPersonal(value, label);
    }
}

/// An expression is worth reading: only the literals in it that look like a secret go.
void findInTemplate(std::string_view value, const Meaning& name, Findings& findings)
{
    const auto isLiteralByte = [](char c) { return !isSpace(c) && !isQuote(c) && !isOneOf(c, "{}()[],;:|"); };
    int depth = 0;
    for (size_t at = 0; at < value.size(); ++at) {
        const size_t end = skip(value, at, isLiteralByte);
        const std::string_view word = between(value, at, end);
        const bool isQuoted = isQuote(byteAt(value, at - 1)) && isQuote(byteAt(value, end));
        const bool isSubscript = isQuoted && isOneOf(byteAt(value, at - 2), "[(") && !looksRandom(word);
        if (!word.empty() && (depth <= 0 || isQuoted) && !isSubscript &&
            isSecret(word, name.holds, Tie::Adjacent, findings.rules()))
            findings.addSecret(word, name.label);
        at = end;
        depth += static_cast<int>(byteAt(value, at) == '{') - static_cast<int>(byteAt(value, at) == '}');
    }
}

void findInLogin(std::string_view value, std::string_view label, Findings& findings)
{
    const size_t colon = value.find(':');
    if (colon == npos || hasSpace(value) || value.find("//") != npos || isDateOrTime(value))
        return;
    const std::string_view password = value.substr(colon + 1);
    if (password.size() > 1 && !isPlaceholder(password) && password.find_first_of("{:") == npos)
        findings.addSecret(password, label);
    else if (isGenerated(value.substr(0, colon)))
        findings.addSecret(value.substr(0, colon), label);
}

/// The word before the secret in `Bearer abc` or `Api-Key abc`; empty if there is none.
std::string_view schemeOf(std::string_view value, Holds holds)
{
    const std::string_view word = value.substr(0, skip(value.substr(0, 32), 0, isWordByte));
    const bool isKnown = equalsIgnoringCase(word, "bearer") || equalsIgnoringCase(word, "basic");
    const bool isScheme = isKnown || (holds == Holds::Authorization && isLetter(byteAt(word, 0)) &&
                                      !looksRandom(word) && word.size() < value.size());
    return isScheme && (word.size() == value.size() || value[word.size()] == ' ') ? word : std::string_view();
}

} // namespace

void findInNamedValue(std::string_view value, const Meaning& name, Tie tie, Findings& findings)
{
    if (!name.isSensitive() || name.holds > Holds::Identifier)
        return;
    // n8n marks an expression with a leading equals sign.
    value = trimmed(value.substr(tie == Tie::Quoted && value.starts_with('=') ? 1 : 0));
    if (name.holds == Holds::Login) {
        if (tie == Tie::Adjacent)
            findInLogin(value, name.label, findings);
        return;
    }
    if (name.holds == Holds::Cookies &&
        value.substr(0, skipBack(value, value.size(), 2, [](char c) { return c == '='; })).find('=') != npos) {
        findInCookies(value, name.label, findings);
        return;
    }

    Meaning meaning = name;
    if (const std::string_view scheme = schemeOf(value, name.holds); !scheme.empty()) {
        value = trimmed(value.substr(scheme.size()));
        if (equalsIgnoringCase(scheme, "bearer"))
            meaning.label = "bearer token";
        if ((!hasSpace(value) || value.find('=') != npos) && !isPlainWords(value) && tie != Tie::Adjacent)
            meaning.holds = Holds::Anything;
    }
    const std::string_view start = value.substr(0, tie == Tie::Quoted ? npos : judgedBytes);
    if (isPlaceholder(start))
        return;
    if (const size_t open = std::min(start.find("{{"), start.find("${"));
        open != npos && (tie != Tie::Quoted || start.find('}', open) != npos))
        findInTemplate(start, meaning, findings);
    else if (isSecret(start, meaning.holds, tie, findings.rules()))
        meaning.isPersonal() ? findings.addNamedPersonal(value, meaning.label)
                             : findings.addSecret(value, meaning.label);
}

size_t findInBareValue(std::string_view text, std::string_view word, const Meaning& name, bool startsLine,
                       Findings& findings)
{
    const auto start = static_cast<size_t>(word.data() - text.data());
    size_t end = start + word.size();
    const bool hasMore = byteAt(text, end) == ' ' && isAlnum(byteAt(text, end + 1));
    const bool isPlain = isPlainWords(word.substr(0, judgedBytes));
    const bool goesOnAsSentence = hasMore && text.substr(0, start).ends_with(": ");
    const bool assignsVariable = (hasMore || byteAt(text, end) == ';') && text.substr(0, start).ends_with(" = ");

    if (name.holds == Holds::Cookies) {
        while (text.substr(end).starts_with("; ") || (byteAt(text, end) == ';' && isAlnum(byteAt(text, end + 1))))
            end = std::max(end + 1, endOfBareValue(text, skip(text, end + 1, isBlank)));
    } else if (byteAt(text, end) == ' ' && !schemeOf(text.substr(start), name.holds).empty()) {
        const bool hasParameters = equalsIgnoringCase(word, "digest") || equalsIgnoringCase(word, "oauth");
        end = hasParameters ? endOfLine(text, end) : endOfBareValue(text, end + 1);
    } else if (hasMore && (name.holds == Holds::Phrase || (name.holds == Holds::Anything && isPlain && startsLine))) {
        // Several words are one secret, unless other fields follow on the line.
        const size_t wordsEnd = skip(text, start, [](char c) { return isWordByte(c) || c == ' '; });
        if (!isOneOf(byteAt(text, wordsEnd), "=:"))
            end = std::max(end, wordsEnd);
    } else if (isPlain && (goesOnAsSentence || assignsVariable)) {
        return start;
    }
    if (maskLength(text.substr(end)) > 0 && !hasSpace(between(text, start, end - 1)))
        return end; // What was left in front of a mask.
    const size_t before = findings.size();
    findInNamedValue(between(text, start, end), name, Tie::Bare, findings);
    const bool isReadWhole = name.holds == Holds::Cookies || end > start + word.size();
    return findings.size() > before || isReadWhole ? end : start;
}

} // namespace belay::domain::redaction
