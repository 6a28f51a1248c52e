#include "models/domain/redact/textscan.h"

#include "models/domain/redact/characters.h"
#include "models/domain/redact/decoded.h"
#include "models/domain/redact/mask.h"
#include "models/domain/redact/numbers.h"
#include "models/domain/redact/ruleset.h"
#include "models/domain/redact/shapes.h"
#include "models/domain/redact/valueshape.h"

#include <QVarLengthArray>

namespace belay::domain::redaction {
namespace {

/// Each layer costs one more pass. What lies deeper is masked unread.
constexpr int deepestLayer = 16;
constexpr qsizetype deepestBracket = 256;
constexpr size_t longestBarePairHalf = 256;

/// Runs `scan` on what `text` decodes to. False, with nothing done, if it has no such layer.
template <typename Scan>
bool scanDecoded(std::string_view text, Decoded::Layer layer, Findings& findings, Scan scan)
{
    const auto decoded = Decoded::from(text, layer);
    if (!decoded)
        return false;
    const size_t first = findings.size();
    scan(decoded->text());
    findings.moveToSource(first, *decoded);
    return true;
}

/// Runs `scan` on what `text` decodes to, or on `text` if that is the same.
template <typename Scan>
void scanThrough(std::string_view text, Decoded::Layer layer, Findings& findings, Scan scan)
{
    if (!scanDecoded(text, layer, findings, scan))
        scan(text);
}

/// Text outside quotes. Its masks are passed over, but stay in for decoding: a string may go on behind one.
void scanUnquoted(std::string_view text, const Setting& setting, Findings& findings)
{
    for (size_t start = 0; start < text.size();) {
        const size_t end = std::min(findMask(text, start), text.size());
        const std::string_view part = between(text, start, end);
        findShapes(part, findings);
        findNumbers(part, start == 0 ? setting.name : Meaning{}, findings);
        findings.known().findEchoes(part, setting.isKey, findings);
        start = end + maskLength(text.substr(end));
    }
    scanDecoded(text, Decoded::Layer::AnyEscapes, findings, [&](std::string_view decoded) {
        // A secret's name was weighed against the value as written; a number's still applies.
        const bool carries = setting.name.isPersonal() || !setting.name.isSensitive();
        scanText(decoded, {carries ? setting.name : Meaning{}, Tie::Adjacent, setting.isKey, setting.depth + 1},
                 findings);
    });
}

/// One pass over a text that pairs names with values, in the syntax of JSON, YAML, XML, URLs, headers, shells, source
/// code and sentences at once: real text mixes them, and is often cut off.
class Walk {
public:
    Walk(std::string_view text, const Setting& setting, Findings& findings)
        : m_text(text), m_setting(setting), m_findings(findings), m_keys(findings.rules().keys()),
          m_unquotedName(setting.name)
    {
    }

    void run()
    {
        for (size_t at = 0; at < m_text.size();)
            at = std::max(at + 1, step(at));
        endUnquoted(m_text.size(), m_text.size(), {});
    }

private:
    struct Field {
        Meaning name;
        PairRole role = PairRole::None;
        size_t valueAt = npos;
    };
    struct Bracket {
        Meaning owner;
        bool isList = false;
        /// The half of a `{name, value}` pair that has come so far.
        std::optional<Meaning> pairName;
        std::string_view pairValue;
    };

    char at(size_t index) const { return byteAt(m_text, index); }
    Bracket& bracket() { return m_brackets.back(); }
    Meaning listOwner() { return bracket().isList ? bracket().owner : Meaning{}; }

    /// Returns where to go on.
    size_t step(size_t i)
    {
        switch (m_text[i]) {
        case '"':
        case '\'':
        case '`':
            return readString(i);
        case ':':
        case '=':
            return readSeparator(i);
        case '[':
        case '{':
            return open(i);
        case ']':
        case '}':
            if (m_brackets.size() > 1)
                m_brackets.removeLast();
            return i;
        case '<':
            return readTagName(i);
        case '>':
            return readElementText(i);
        case '-':
            return readOption(i);
        default:
            return isSpace(m_text[i]) || isNonAscii(m_text[i]) ? i : readWord(i);
        }
    }

    /// Scans the unquoted text up to `end`. The next begins at `resume`, under the name `next`.
    void endUnquoted(size_t end, size_t resume, const Meaning& next)
    {
        if (end > m_unquotedStart)
            scanUnquoted(between(m_text, m_unquotedStart, end),
                         {m_unquotedName, m_setting.tie, m_setting.isKey, m_setting.depth}, m_findings);
        m_unquotedStart = m_wordsStart = resume;
        m_unquotedName = next;
    }

    size_t open(size_t i)
    {
        if (const size_t length = maskLength(m_text.substr(i)))
            return m_wordsStart = i + length;
        if (m_brackets.size() < deepestBracket)
            m_brackets.append({m_field.valueAt == i ? m_field.name : listOwner(), m_text[i] == '[', {}, {}});
        return i;
    }

    /// The quote that closes the one at `start`, or the end of a string that is cut off; npos if it opens no string.
    size_t endOfString(size_t start) const
    {
        const bool isValue = m_field.valueAt == start;
        if (at(start - 1) == '\\' || (isAlnum(at(start - 1)) && !isValue))
            return npos;
        size_t end = start + 1;
        while (end < m_text.size() && m_text[end] != m_text[start] && m_text[end] != '\n')
            end += m_text[end] == '\\' ? 2 : 1;
        if (end >= m_text.size())
            return isValue || m_text[start] == '"' ? m_text.size() : npos;
        if (m_text[end] == '\n')
            return isValue && m_field.name.isSensitive() && at(start + 1) != '-' ? end : npos;
        return isAlnum(at(end + 1)) ? npos : end;
    }

    size_t readString(size_t start)
    {
        const size_t end = endOfString(start);
        if (end == npos)
            return m_field.valueAt == start ? readBareValue(start + 1, false) : start;
        const std::string_view content = between(m_text, start + 1, end);
        const size_t after = std::min(end + 1, m_text.size());
        const size_t separator = skip(m_text, at(after) == ']' ? after + 1 : after, isBlank);
        const bool isValue = m_field.valueAt == start;
        const bool isKey = !isValue && at(end) != '\n' && isOneOf(at(separator), ":=");

        Setting setting = isKey ? Setting{{}, Tie::Adjacent, true} : settingOfString(start, content);
        setting.depth = m_setting.depth + 1;
        endUnquoted(start, after, listOwner());
        scanThrough(content, Decoded::Layer::StringEscapes, m_findings,
                    [&](std::string_view decoded) { scanText(decoded, setting, m_findings); });
        m_previousString = content;
        if (isValue)
            notePairHalf(content, after);
        if (!isKey)
            return after;

        if (at(after) == ']' && m_brackets.size() > 1)
            m_brackets.removeLast();
        expectValue(meaningOfEscaped(content), pairRole(content), endOfSeparator(separator));
        m_unquotedName = m_field.name;
        return readValue(false);
    }

    Meaning meaningOfEscaped(std::string_view name) const
    {
        const auto decoded = Decoded::from(name, Decoded::Layer::StringEscapes);
        return m_keys.meaningOf(decoded ? decoded->text() : name);
    }

    Setting settingOfString(size_t start, std::string_view content)
    {
        if (m_field.valueAt == start)
            return {m_field.name};
        if (listOwner().holds >= Holds::Harmless)
            return {listOwner()};
        const std::string_view before = between(m_text, m_wordsStart, start);
        if (trimmed(before) == ",")
            return {meaningAfter(m_previousString, m_keys), Tie::Adjacent};
        const Meaning name = m_keys.meaningBefore(before, before.size());
        const bool isCited = name.holds == Holds::Anything && before.ends_with(' ') && content.find(' ') == npos;
        return {name, isCited ? Tie::Quoted : Tie::Adjacent};
    }

    size_t endOfSeparator(size_t i) const
    {
        const size_t end = skip(m_text.substr(0, i + 3), i + 1, [](char c) { return c == '='; });
        return m_text[i] == '=' && at(end) == '>' ? end + 1 : end;
    }

    size_t readSeparator(size_t i)
    {
        const bool isColon = m_text[i] == ':';
        if (isColon && (m_text.substr(i + 1, 2) == "//" || at(i + 1) == ':' || at(i - 1) == ':'))
            return i;
        const std::string_view before = between(m_text, m_wordsStart, i);
        const size_t end = skipBack(before, before.size(), 24, [](char c) { return isOneOf(c, " \t]!*)"); });
        const size_t wordStart = skipBack(before, end, 64, [](char c) { return isWordByte(c) || isNonAscii(c); });
        const std::string_view word = between(before, wordStart, end);
        const char lead = byteAt(before, wordStart - 1);
        // The user in `//user:password@host` is no name, and neither is an hour.
        if (countDigits(word) == word.size() || (isColon && before.substr(0, wordStart).ends_with("//")))
            return i;

        const size_t nameStart =
            skipBack(before, wordStart, 40, [](char c) { return isLetter(c) || isNonAscii(c) || c == ' '; });
        Meaning name = m_keys.meaningOf(between(before, lead == ' ' ? nameStart : wordStart, end));
        const PairRole role = pairRole(word);
        if (!isColon && (lead == '?' || lead == '&'))
            name = name.inRequest();
        expectValue(name, role, endOfSeparator(i));
        const size_t indent = skipBack(before, wordStart, 40, isBlank);
        return readValue(isLineEnd(byteAt(before, indent - 1)));
    }

    void expectValue(const Meaning& name, PairRole role, size_t from)
    {
        const size_t valueAt = startOfValue(m_text, from);
        const bool isPaired = role == PairRole::Value && bracket().pairName;
        m_field = {isPaired ? *bracket().pairName : name.under(bracket().owner), role, valueAt};
    }

    size_t readValue(bool startsLine)
    {
        const size_t start = m_field.valueAt;
        if (at(start) == '{' && at(start - 1) == '=' && m_field.name.holds == Holds::Anything) {
            // ODBC quotes with braces.
            const size_t end = skip(m_text, start + 1, [](char c) { return !isSpace(c) && !isOneOf(c, "{}\"'"); });
            if (at(end) == '}')
                findInNamedValue(between(m_text, start + 1, end), m_field.name, Tie::Bare, m_findings);
        }
        return isQuote(at(start)) || isOneOf(at(start), "{[") ? start : readBareValue(start, startsLine);
    }

    /// Remembers where the word ends, so that the names inside one long word do not each search for that.
    std::string_view bareWordAt(size_t start)
    {
        if (start >= m_bareEnd)
            m_bareEnd = endOfBareValue(m_text, start);
        return between(m_text, start, m_bareEnd);
    }

    size_t readBareValue(size_t start, bool startsLine)
    {
        if (start >= m_text.size() || (!m_field.name.isSensitive() && m_field.role == PairRole::None))
            return start;
        const std::string_view word = bareWordAt(start);
        // A long word may hold many more names, and reading it again for each would take quadratic time.
        notePairHalf(word.size() <= longestBarePairHalf ? word : std::string_view(), start + word.size());
        return word.empty() ? start : findInBareValue(m_text, word, m_field.name, startsLine, m_findings);
    }

    void notePairHalf(std::string_view half, size_t end)
    {
        Bracket& pair = bracket();
        if (m_field.role == PairRole::Value) {
            pair.pairValue = pair.pairName ? std::string_view() : half;
            pair.pairName.reset();
        } else if (m_field.role == PairRole::Name) {
            const Meaning name = meaningOfEscaped(half).under(pair.owner);
            // In a multipart body, a blank line parts the value from its name.
            if (const size_t body = skip(m_text, end, isLineEnd);
                name.isSensitive() && std::ranges::count(between(m_text, end, body), '\n') == 2 && at(end - 1) == '"')
                scanLate(between(m_text, body, endOfLine(m_text, body)), name);
            if (!pair.pairValue.empty())
                scanLate(std::exchange(pair.pairValue, {}), name);
            else if (m_brackets.size() == 1 || !pair.pairName || !pair.pairName->isSensitive())
                pair.pairName = name;
        }
    }

    /// For a value whose name the walk does not meet right before it.
    void scanLate(std::string_view value, const Meaning& name)
    {
        if (!name.isSensitive() || hasMask(value))
            return;
        scanThrough(value, Decoded::Layer::StringEscapes, m_findings, [&](std::string_view decoded) {
            findInNamedValue(decoded, name, Tie::Quoted, m_findings);
            findNumbers(decoded, name, m_findings);
        });
    }

    size_t readTagName(size_t i)
    {
        const size_t end = skip(m_text, i + 1, [](char c) { return isWordByte(c) || isNonAscii(c) || c == ':'; });
        m_tag = isOneOf(at(end), " >") ? between(m_text, i + 1, end) : std::string_view();
        if (m_tag.empty())
            return i;
        bracket().pairValue = {};
        return end;
    }

    size_t readElementText(size_t i)
    {
        const std::string_view tag = std::exchange(m_tag, {});
        if (tag.empty())
            return i;
        constexpr std::string_view dataStart = "<![CDATA[";
        const bool isData = m_text.substr(i + 1).starts_with(dataStart);
        const size_t start = i + 1 + (isData ? dataStart.size() : 0);
        const size_t end = skip(m_text, start, [](char c) { return c != '<'; });
        if (at(end + 1) != '/')
            return i;
        std::string_view content = between(m_text, start, end);
        content.remove_suffix(isData && content.ends_with("]]>") ? 3 : 0);

        // `<entry key="password">` is named by its attribute.
        const Meaning own = m_keys.meaningOf(tag);
        const auto pairName = std::exchange(bracket().pairName, {});
        scanLate(content, pairName && !own.isSensitive() ? *pairName : own);
        if (pairRole(tag) == PairRole::Name)
            bracket().pairName = m_keys.meaningOf(content);
        return i;
    }

    /// `--password value`
    size_t readOption(size_t i)
    {
        if (at(i + 1) != '-' || !isSpace(at(i - 1)))
            return i;
        const size_t end = skip(m_text, i, isWordByte);
        if (at(end) != ' ' || at(end + 1) == '-')
            return end;
        const Meaning name = m_keys.meaningOf(between(m_text, i, end));
        if (name.holds == Holds::Login)
            return end;
        expectValue(name, PairRole::None, end);
        return readValue(false);
    }

    /// A word that is no plain word may be the value of the words before it.
    size_t readWord(size_t i)
    {
        const size_t lettersEnd = skip(m_text, i, isLetter);
        const size_t next = skip(m_text, lettersEnd, isAlnum);
        const size_t gap = skipBack(m_text, i, 4, [](char c) { return isBlank(c) || isOneOf(c, "|*->"); });
        const bool followsWord = isNonAscii(at(gap - 1)) || (isBlank(at(i - 1)) && isLetter(at(gap - 1)));
        if (!followsWord || i < m_bareEnd ||
            (lettersEnd - i < 16 && (isSpace(at(lettersEnd)) || at(lettersEnd) == '=')))
            return next;
        const std::string_view before = between(m_text, m_wordsStart, i);
        const Meaning name = m_keys.meaningBefore(before, before.size());
        if (name.isSensitive() && (at(lettersEnd) != ':' || name.holds == Holds::Login))
            findInNamedValue(bareWordAt(i), name, Tie::Adjacent, m_findings);
        return next;
    }

    std::string_view m_text;
    const Setting& m_setting;
    Findings& m_findings;
    const KeyTable& m_keys;

    size_t m_unquotedStart = 0;
    /// A name reaches back no further than the last string or mask.
    size_t m_wordsStart = 0;
    Meaning m_unquotedName;
    Field m_field;
    QVarLengthArray<Bracket, 4> m_brackets{Bracket{}};
    std::string_view m_previousString;
    std::string_view m_tag;
    size_t m_bareEnd = 0;
};

} // namespace

void scanText(std::string_view text, const Setting& setting, Findings& findings)
{
    if (setting.depth > deepestLayer) {
        if (!hasMask(text))
            findings.addPersonal(text, "deeply encoded text");
        return;
    }
    if (skip(text, 0, [](char c) { return isWordByte(c) || c == '.'; }) == text.size()) {
        // Most keys and values are one word, with no syntax to walk.
        findInNamedValue(text, setting.name, setting.tie, findings);
        scanUnquoted(text, setting, findings);
        return;
    }
    scanThrough(text, Decoded::Layer::Typography, findings, [&](std::string_view plain) {
        findInNamedValue(plain, setting.name, setting.tie, findings);
        Walk(plain, setting, findings).run();
    });
}

Meaning meaningAfter(std::string_view previous, const KeyTable& keys)
{
    const bool isName = previous.size() <= 40 && std::ranges::all_of(previous, isWordByte);
    const Meaning meaning = isName ? keys.meaningOf(previous) : Meaning{};
    return meaning.isSensitive() && meaning.holds != Holds::Login ? meaning : Meaning{};
}

} // namespace belay::domain::redaction
