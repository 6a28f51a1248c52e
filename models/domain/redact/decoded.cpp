#include "models/domain/redact/decoded.h"

#include "models/domain/redact/characters.h"

#include <QString>

#include <charconv>

namespace belay::domain::redaction {
namespace {

struct Replacement {
    /// Of the source; zero when nothing is replaced.
    size_t length = 0;
    std::string text;
};

std::optional<char32_t> readNumber(std::string_view text, size_t at, size_t digits, int base = 16)
{
    if (at + digits > text.size())
        return {};
    unsigned value = 0;
    const char* end = text.data() + at + digits;
    const auto read = std::from_chars(text.data() + at, end, value, base);
    return read.ec == std::errc() && read.ptr == end ? std::optional<char32_t>(value) : std::nullopt;
}

std::string toUtf8(char32_t character)
{
    return character < 0x80 ? std::string(1, static_cast<char>(character))
                            : QString::fromUcs4(&character, 1).toStdString();
}

Replacement readBackslash(std::string_view text)
{
    const char letter = byteAt(text, 1);
    if (const size_t index = std::string_view("nrt\"'`\\/").find(letter); index != npos)
        return {2, std::string(1, "\n\r\t\"'`\\/"[index])};
    // Left as they are, `\b` and `\f` would lend their letter to the next word.
    if (letter == 'b' || letter == 'f')
        return {2, " "};
    const auto unit = letter == 'u' ? readNumber(text, 2, 4) : std::nullopt;
    if (!unit)
        return {};
    const auto low = byteAt(text, 6) == '\\' && byteAt(text, 7) == 'u' ? readNumber(text, 8, 4) : std::nullopt;
    if (QChar::isHighSurrogate(*unit) && low && QChar::isLowSurrogate(*low))
        return {12, toUtf8(QChar::surrogateToUcs4(static_cast<char16_t>(*unit), static_cast<char16_t>(*low)))};
    return {6, toUtf8(*unit)};
}

Replacement readPercent(std::string_view text)
{
    const auto byte = readNumber(text, 1, 2);
    return byte ? Replacement{3, std::string(1, static_cast<char>(*byte))} : Replacement{};
}

Replacement readEntity(std::string_view text)
{
    static constexpr std::pair<std::string_view, const char*> named[] = {
        {"&quot;", "\""}, {"&apos;", "'"}, {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&nbsp;", " "}};
    for (const auto& [entity, character] : named) {
        if (text.starts_with(entity))
            return {entity.size(), character};
    }
    const size_t end = text.substr(0, 9).find(';');
    if (byteAt(text, 1) != '#' || end == npos)
        return {};
    const auto code = text[2] == 'x' ? readNumber(text, 3, end - 3) : readNumber(text, 2, end - 2, 10);
    return code ? Replacement{end + 1, toUtf8(*code)} : Replacement{};
}

Replacement readTypography(std::string_view text)
{
    size_t length = 0;
    const char32_t c = takeCharacter(text, length);
    const auto isAnyOf = [c](std::u32string_view set) { return set.find(c) != npos; };
    if (c >= 0x3100 && c < 0xFE00)
        return {};
    // A backtick is a quote that cannot end the JSON string it stands in.
    if (isAnyOf(U"“”„‘’«»「」『』＂＇"))
        return {length, "`"};
    if (isAnyOf(U"，；。、،؛"))
        return {length, {clauseBreak}};
    if (c >= U'！' && c <= U'～' && c != U'＼')
        return {length, toUtf8(c - U'！' + '!')};
    if (isAnyOf(U"‐‑‒–−"))
        return {length, "-"};
    if (c > QChar::LastValidCodePoint)
        return {};
    switch (QChar::category(c)) {
    case QChar::Number_DecimalDigit:
        return {length, std::to_string(QChar::digitValue(c))};
    case QChar::Separator_Space:
        return {length, " "};
    case QChar::Other_Format:
        return {length, ""};
    default:
        return {};
    }
}

size_t nextCandidate(std::string_view text, size_t at, Decoded::Layer layer)
{
    if (layer == Decoded::Layer::StringEscapes)
        return std::min(text.find('\\', at), text.size());
    if (layer == Decoded::Layer::AnyEscapes)
        return skip(text, at, [](char c) { return c != '\\' && c != '%' && c != '&'; });
    return skip(text, at, [](char c) { return !isNonAscii(c) || isContinuation(c); });
}

Replacement readReplacement(std::string_view text)
{
    switch (text.front()) {
    case '\\':
        return readBackslash(text);
    case '%':
        return readPercent(text);
    case '&':
        return readEntity(text);
    default:
        return readTypography(text);
    }
}

} // namespace

std::optional<Decoded> Decoded::from(std::string_view source, Layer layer)
{
    std::optional<Decoded> result;
    size_t copied = 0;
    for (size_t at = 0; (at = nextCandidate(source, at, layer)) < source.size();) {
        const Replacement replacement = readReplacement(source.substr(at));
        if (replacement.length == 0) {
            ++at;
            continue;
        }
        if (!result) {
            result = Decoded();
            result->m_source = source;
            result->m_text.reserve(source.size());
            result->m_anchors.emplace_back();
        }
        result->m_text.append(between(source, copied, at)).append(replacement.text);
        copied = at += replacement.length;
        result->m_anchors.push_back({result->m_text.size(), copied});
    }
    if (result)
        result->m_text.append(source.substr(copied));
    return result;
}

std::string_view Decoded::sourceOf(std::string_view part) const
{
    const auto start = static_cast<size_t>(part.data() - m_text.data());
    return between(m_source, sourceOffset(start), sourceOffset(start + part.size()));
}

size_t Decoded::sourceOffset(size_t offset) const
{
    const Anchor& anchor = *std::prev(std::ranges::upper_bound(m_anchors, offset, {}, &Anchor::text));
    return anchor.source + offset - anchor.text;
}

} // namespace belay::domain::redaction
