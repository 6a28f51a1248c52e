#include "models/domain/redact/valueshape.h"

#include "models/domain/redact/characters.h"
#include "models/domain/redact/mask.h"

#include <QByteArray>

namespace belay::domain::redaction {
namespace {

bool isEscapedBreak(std::string_view text, size_t at)
{
    const size_t letter = skip(text.substr(0, at + 32), at, [](char c) { return c == '\\'; });
    return letter > at && isOneOf(byteAt(text, letter), "nrt\"'");
}

/// Whether `name=` or `name:` stands at `at`, so that the `&`, `;` or `,` before it parts two fields.
bool startsField(std::string_view text, size_t at)
{
    // Connection strings have names such as "User Id".
    const bool allowsSpace = text[at - 1] == ';' && isUpper(byteAt(text, at));
    const auto isNameByte = [=](char c) { return isWordByte(c) || isOneOf(c, ".[]%") || (allowsSpace && c == ' '); };
    const size_t end = skip(text.substr(0, at + 40), at, isNameByte);
    return isOneOf(byteAt(text, end), "=:") || isQuote(byteAt(text, at)) || text.substr(at).starts_with("amp;");
}

bool endsBareValue(std::string_view text, size_t at)
{
    const char c = text[at];
    const char next = byteAt(text, at + 1);
    if (isSpace(c) || isEscapedBreak(text, at))
        return true;
    if (isQuote(c))
        return !isAlnum(next);
    if (c == '<')
        return next == '/' || text.substr(at).starts_with("<br");
    if (c == '[')
        return maskLength(text.substr(at)) > 0;
    if (isOneOf(c, "&;,"))
        return isSpace(next) || startsField(text, at + 1);
    return isNonAscii(c) && !isContinuation(c) && isUnspacedScript(takeCharacter(text, at));
}

/// Whether an unbroken run of letters and digits is too long and too odd to be words in camel case.
bool isUnreadable(std::string_view run)
{
    const size_t digits = countDigits(run);
    if (run.size() < 16 || digits == run.size())
        return false;
    const auto capitals = static_cast<size_t>(std::ranges::count_if(run, isUpper));
    const auto vowels =
        static_cast<size_t>(std::ranges::count_if(run, [](char c) { return isOneOf(toLower(c), "aeiou"); }));
    const bool hasOneCase = capitals == 0 || capitals + digits == run.size();
    return digits > 1 || vowels * 4 < run.size() || (hasOneCase ? run.size() >= 24 : capitals * 4 > run.size());
}

} // namespace

bool looksRandom(std::string_view value)
{
    size_t characters = 0;
    size_t switches = 0;
    for (size_t start = 0; start < value.size(); ++start) {
        const std::string_view run = between(value, start, skip(value, start, isAlnum));
        if (isUnreadable(run))
            return true;
        for (size_t i = 1; i < run.size(); ++i)
            switches += isDigit(run[i]) != isDigit(run[i - 1]) || (isUpper(run[i]) && isLower(run[i - 1])) ? 1 : 0;
        characters += run.size();
        start += run.size();
    }
    const bool isRichInCapitals = std::ranges::count_if(value, isUpper) * 4 > std::ssize(value);
    return isUuid(value) ||
           (switches >= 3 && switches * 6 > characters && (countDigits(value) > 0 || isRichInCapitals));
}

bool isPlainWords(std::string_view value)
{
    return std::ranges::all_of(value, [](char c) { return isLetter(c) || isOneOf(c, " -_.,'"); }) &&
           !looksRandom(value);
}

bool isUuid(std::string_view value)
{
    return value.size() == 36 && value[8] == '-' && value[13] == '-' && value[18] == '-' && value[23] == '-';
}

bool isPlaceholder(std::string_view value)
{
    static constexpr std::string_view words[] = {"true",      "false",      "null",       "none",      "nil",
                                                 "undefined", "yes",        "no",         "string",    "n/a",
                                                 "redacted",  "[redacted]", "[filtered]", "**hidden**"};
    const auto isNameByte = [](char c) { return isUpper(c) || c == '_'; };
    const auto isWrapped = [value](char open, char close) {
        return value.front() == open && value.back() == close && isPlainWords(value.substr(1, value.size() - 2));
    };
    return std::ranges::all_of(value, [](char c) { return isOneOf(c, "*xX.-=|>{}[](),;: "); }) ||
           std::ranges::any_of(words, [value](std::string_view word) { return equalsIgnoringCase(value, word); }) ||
           isWrapped('<', '>') || isWrapped('{', '}') ||
           (value.front() == '$' && skip(value, 1, isNameByte) == value.size()) || hasMask(value);
}

bool isCodeReference(std::string_view value)
{
    const size_t end = skip(value, 0, [](char c) { return isLetter(c) || isOneOf(c, "$_.?"); });
    const std::string_view path = value.substr(0, end);
    if (path.empty() || looksRandom(path) || isUpper(path.front()))
        return false;
    if (end == value.size())
        return path.find('.') != npos;
    const bool isCall = isOneOf(value[end], "([") &&
                        (end + 1 == value.size() || isOneOf(value.back(), ")]") || value.find("].") != npos);
    return isCall || path.starts_with("$json") || path.starts_with("$input") || path.starts_with("process.env");
}

std::optional<std::string> decodeBasicLogin(std::string_view value)
{
    if (!std::ranges::all_of(value, isBase64))
        return {};
    const QByteArray login = QByteArray::fromBase64(QByteArray(value.data(), std::ssize(value)));
    const bool isText =
        login.isValidUtf8() && std::ranges::none_of(login, [](char c) { return !isNonAscii(c) && c < ' '; });
    return isText && login.contains(':') ? std::optional(login.toStdString()) : std::nullopt;
}

size_t startOfValue(std::string_view text, size_t from)
{
    const auto at = [text](size_t index) { return byteAt(text, index); };
    const size_t start = skip(text, from, isBlank);
    const size_t below = skip(text, start, isSpace);
    if (below > start) {
        // On a line of its own: indented and alone, or after the quoted key of JSON.
        const size_t end = skip(text, below, [](char c) { return !isSpace(c) && c != ':' && c != '='; });
        const bool standsAlone = isBlank(at(below - 1)) && isLineEnd(at(end)) && at(below) != '-';
        return standsAlone || (at(below) == '"' && at(from - 2) == '"') ? below : start;
    }
    // A block scalar of YAML.
    const size_t block = skip(text, at(start + 1) == '-' ? start + 2 : start + 1, isLineEnd);
    if (isOneOf(at(start), "|>") && at(block - 1) == '\n')
        return skip(text, block, isBlank);
    // A prefixed string of Python.
    if (isOneOf(at(start), "bfru") && isQuote(at(start + 1)))
        return start + 1;
    // In `password= host=db` the value is empty.
    return at(from - 1) == '=' && !isBlank(at(from - 2)) && !isQuote(at(start)) &&
                   at(skip(text, start, isLetter)) == '='
               ? from
               : start;
}

size_t endOfBareValue(std::string_view text, size_t start)
{
    size_t end = start;
    int unopened = 0;
    for (; end < text.size() && (isAlnum(text[end]) || !endsBareValue(text, end)); ++end)
        unopened += static_cast<int>(isOneOf(text[end], ")]}>")) - static_cast<int>(isOneOf(text[end], "([{<"));
    // What closes the sentence or the brackets around the value is no part of it.
    while (end > start && (isOneOf(text[end - 1], ".,;:") || (isOneOf(text[end - 1], ")]}>") && unopened-- > 0)))
        --end;
    return end;
}

size_t endOfLine(std::string_view text, size_t start)
{
    while (start < text.size() && !isLineEnd(text[start]) && !isEscapedBreak(text, start))
        ++start;
    return start;
}

} // namespace belay::domain::redaction
