#include "models/domain/redact/keytable.h"

#include "models/domain/redact/characters.h"
#include "models/domain/redact/mask.h"

#include <QChar>

#include <array>

namespace belay::domain::redaction {
namespace {

constexpr size_t longestName = 64;
constexpr int mostWords = 6;

quint64 edge(quint32 node, char32_t letter)
{
    return quint64{node} << 32 | letter;
}

/// Whether a name also counts as the end of a longer word, as "secret" does in "corpsecret".
bool endsCompounds(const Meaning& meaning, size_t letters)
{
    return letters >= (meaning.isSensitive() ? 5 : 8) && meaning.holds != Holds::Filler;
}

} // namespace

Meaning Meaning::weakened() const
{
    if (holds >= Holds::Anything && holds <= Holds::Opaque)
        return {Holds::Random, label};
    if (holds == Holds::Phone || holds == Holds::Identifier)
        return {Holds::Contact, label};
    return {};
}

Meaning Meaning::under(const Meaning& owner) const
{
    if (holds == Holds::Filler && owner.holds != Holds::Unknown)
        return owner;
    if (holds != Holds::Unknown)
        return *this;
    return owner.holds == Holds::Cookies ? Meaning{Holds::Opaque, owner.label} : owner.weakened();
}

Meaning Meaning::inRequest() const
{
    return holds == Holds::Random ? Meaning{Holds::Lengthy, label} : *this;
}

PairRole pairRole(std::string_view key)
{
    static constexpr std::string_view names[] = {"name",    "key",       "header",    "field",  "label",       "column",
                                                 "fieldid", "fieldname", "leftvalue", "value1", "parameterkey"};
    static constexpr std::string_view values[] = {"value",      "values",      "value2",      "rightvalue",
                                                  "fieldvalue", "stringvalue", "numbervalue", "parametervalue"};
    const auto isKey = [key](std::string_view word) { return equalsIgnoringCase(key, word); };
    if (std::ranges::any_of(names, isKey))
        return PairRole::Name;
    return std::ranges::any_of(values, isKey) ? PairRole::Value : PairRole::None;
}

/// The last letters of a name in lower case. Digits and punctuation only part its words.
struct KeyTable::Letters {
    explicit Letters(std::string_view name)
    {
        size_t at = skip(name, name.size() - std::min(name.size(), longestName), isContinuation);
        bool isParted = true;
        while (at < name.size()) {
            const size_t start = at;
            const char byte = name[at];
            const char32_t c = takeCharacter(name, at);
            if (isNonAscii(byte) ? c > QChar::LastValidCodePoint || !QChar::isLetter(c) : !isLetter(byte)) {
                isParted = true;
                continue;
            }
            const char before = byteAt(name, start - 1);
            const bool isHump = isUpper(byte) && (isLower(before) || (isUpper(before) && isLower(byteAt(name, at))));
            startsWord[size] = isParted || isHump || isUnspacedScript(c);
            letters[size++] = isNonAscii(byte) ? QChar::toLower(c) : static_cast<char32_t>(toLower(byte));
            isParted = isUnspacedScript(c);
        }
    }

    std::array<char32_t, longestName> letters;
    std::array<bool, longestName> startsWord;
    size_t size = 0;
};

bool KeyTable::add(std::string_view name, Meaning meaning)
{
    const Letters letters(name);
    if (letters.size == 0)
        return false;
    quint32 node = 0;
    for (size_t i = letters.size; i-- > 0;) {
        quint32& next = m_edges[edge(node, letters.letters[i])];
        if (next == 0) {
            next = static_cast<quint32>(m_nodes.size());
            m_nodes.emplace_back();
        }
        node = next;
    }
    m_nodes[node] = meaning;
    return true;
}

const Meaning* KeyTable::takeLongest(const Letters& letters, size_t& end) const
{
    const Meaning* longest = nullptr;
    const size_t last = end;
    bool isOneWord = true;
    quint32 node = 0;
    for (size_t i = last; i-- > 0 && (node = m_edges.value(edge(node, letters.letters[i]))) != 0;) {
        const Meaning& meaning = m_nodes[node];
        if (meaning.holds != Holds::Unknown &&
            (letters.startsWord[i] || (isOneWord && endsCompounds(meaning, last - i)))) {
            longest = &meaning;
            end = i;
        }
        isOneWord = isOneWord && !letters.startsWord[i];
    }
    return longest;
}

Meaning KeyTable::meaningOf(std::string_view name) const
{
    if (name.ends_with(']') && hasMask(name))
        return {};
    const Letters letters(name);
    const bool isCustomHeader = toLower(byteAt(name, 0)) == 'x' && byteAt(name, 1) == '-';
    bool isLastWord = true;
    size_t end = letters.size;
    for (int words = 0; end > 0 && words < mostWords; ++words) {
        const Meaning* meaning = takeLongest(letters, end);
        if (!meaning) {
            isLastWord = false;
            while (!letters.startsWord[--end]) {
            }
        } else if (meaning->holds != Holds::Filler) {
            const Meaning found = isLastWord ? *meaning : meaning->weakened();
            return isCustomHeader ? found.inRequest() : found;
        }
    }
    return {isLastWord && letters.size > 0 ? Holds::Filler : Holds::Unknown, {}};
}

Meaning KeyTable::meaningBefore(std::string_view text, size_t at) const
{
    const size_t end = skipBack(text, at, 6, [](char c) { return isOneOf(c, " \t:=#()[./-|?>*"); });
    const size_t start =
        skipBack(text, end, longestName, [](char c) { return isLetter(c) || isNonAscii(c) || isOneOf(c, " _-."); });
    std::string_view words = between(text, start, end);
    // A full stop ends a sentence unless a word as short as in "tel. no." follows.
    if (const size_t stop = words.rfind(". "); stop != npos && words.size() - stop > 5)
        words.remove_prefix(stop);
    return meaningOf(words);
}

} // namespace belay::domain::redaction
