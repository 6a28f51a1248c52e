#pragma once

#include <algorithm>
#include <string>
#include <string_view>

/// Classes of UTF-8 bytes. Unlike those of <cctype> they ignore the locale.
namespace belay::domain::redaction {

constexpr size_t npos = std::string_view::npos;
/// Stands in for the commas and full stops that no space follows: it ends a value, and the reach of a name.
constexpr char clauseBreak = '\v';

constexpr bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}
constexpr bool isUpper(char c)
{
    return c >= 'A' && c <= 'Z';
}
constexpr bool isLower(char c)
{
    return c >= 'a' && c <= 'z';
}
constexpr bool isLetter(char c)
{
    return isLower(c) || isUpper(c);
}
constexpr bool isAlnum(char c)
{
    return isLetter(c) || isDigit(c);
}
constexpr bool isWordByte(char c)
{
    return isAlnum(c) || c == '_' || c == '-';
}
constexpr bool isBase64(char c)
{
    return isAlnum(c) || c == '+' || c == '/' || c == '=';
}
constexpr bool isQuote(char c)
{
    return c == '"' || c == '\'' || c == '`';
}
constexpr bool isBlank(char c)
{
    return c == ' ' || c == '\t';
}
constexpr bool isLineEnd(char c)
{
    return c == '\n' || c == '\r' || c == '\0';
}
constexpr bool isSpace(char c)
{
    return isBlank(c) || c == '\n' || c == '\r' || c == clauseBreak;
}
constexpr bool isNonAscii(char c)
{
    return static_cast<unsigned char>(c) >= 0x80;
}
constexpr bool isContinuation(char c)
{
    return (static_cast<unsigned char>(c) & 0xC0) == 0x80;
}
constexpr char toLower(char c)
{
    return isUpper(c) ? static_cast<char>(c + 'a' - 'A') : c;
}

constexpr bool isOneOf(char c, std::string_view set)
{
    return std::ranges::find(set, c) != set.end();
}

/// Zero outside the text, so `byteAt(text, i - 1)` is safe at its start.
constexpr char byteAt(std::string_view text, size_t at)
{
    return at < text.size() ? text[at] : '\0';
}

/// The first position from `at` whose byte is not `wanted`.
template <typename Wanted>
constexpr size_t skip(std::string_view text, size_t at, Wanted wanted)
{
    while (at < text.size() && wanted(text[at]))
        ++at;
    return at;
}

/// The start of the `wanted` bytes that end at `at`, at most `limit` of them.
template <typename Wanted>
constexpr size_t skipBack(std::string_view text, size_t at, size_t limit, Wanted wanted)
{
    for (; at > 0 && limit > 0 && wanted(text[at - 1]); --limit)
        --at;
    return at;
}

constexpr std::string_view between(std::string_view text, size_t from, size_t to)
{
    return text.substr(from, to - from);
}

constexpr std::string_view trimmed(std::string_view text)
{
    text.remove_prefix(skip(text, 0, isSpace));
    return text.substr(0, skipBack(text, text.size(), npos, isSpace));
}

constexpr bool equalsIgnoringCase(std::string_view text, std::string_view lowerCase)
{
    return std::ranges::equal(text, lowerCase, {}, toLower);
}

inline std::string lowered(std::string_view text)
{
    std::string result(text);
    std::ranges::transform(result, result.begin(), toLower);
    return result;
}

inline size_t countDigits(std::string_view text)
{
    return static_cast<size_t>(std::ranges::count_if(text, isDigit));
}

/// Reads the character at `at` and moves past it.
constexpr char32_t takeCharacter(std::string_view text, size_t& at)
{
    const auto lead = static_cast<unsigned char>(text[at++]);
    if (lead < 0x80)
        return lead;
    char32_t character = lead & (lead < 0xE0 ? 0x1F : 0x0F);
    while (isContinuation(byteAt(text, at)))
        character = character << 6 | (static_cast<unsigned char>(text[at++]) & 0x3FU);
    return character;
}

/// Thai, Chinese, Japanese and Korean, where a value or a particle follows a word with no space between.
constexpr bool isUnspacedScript(char32_t character)
{
    return character >= 0x2E80 || (character >= 0x0E00 && character <= 0x0E7F);
}

} // namespace belay::domain::redaction
