#include "models/domain/redact/checks.h"

#include "models/domain/redact/characters.h"
#include "models/domain/redact/valueshape.h"

#include <initializer_list>

namespace belay::domain::redaction {
namespace {

/// The letters and digits of a number. Reading past the end gives a value that no check digit has.
class Symbols {
public:
    explicit Symbols(std::string_view text) { std::ranges::copy_if(text, std::back_inserter(m_text), isAlnum); }

    size_t size() const { return m_text.size(); }
    char letter(size_t index) const { return byteAt(m_text, index); }
    char last() const { return letter(size() - 1); }

    /// 0 to 9, then 10 for A up to 35 for Z.
    int operator[](size_t index) const
    {
        const char c = toLower(letter(index));
        return isLower(c) ? c - 'a' + 10 : (isDigit(c) ? c - '0' : 99);
    }

    int weighted(std::initializer_list<int> weights, size_t from = 0) const
    {
        int sum = 0;
        for (const int weight : weights)
            sum += weight * (*this)[from++];
        return sum;
    }

    /// Of the number that the symbols from `from` up to `to` spell, after the digits `carried`.
    int remainder(size_t from, size_t to, int modulus, int carried = 0) const
    {
        for (size_t i = from; i < std::min(to, size()); ++i)
            carried = (carried * ((*this)[i] > 9 ? 100 : 10) + (*this)[i]) % modulus;
        return carried;
    }

private:
    std::string m_text;
};

/// The common rule: 11 minus the remainder, with 10 and 11 written as 0.
int elevenCheck(int sum)
{
    return sum % 11 < 2 ? 0 : 11 - sum % 11;
}

bool luhn(const Symbols& n)
{
    int sum = 0;
    for (size_t i = 0; i < n.size(); ++i) {
        const int value = n[n.size() - 1 - i] * (i % 2 == 0 ? 1 : 2);
        sum += value / 10 + value % 10;
    }
    return sum % 10 == 0;
}

bool verhoeff(const Symbols& n)
{
    static constexpr int permutation[] = {1, 5, 7, 6, 2, 8, 3, 0, 9, 4};
    int product = 0;
    for (size_t i = 0; i < n.size(); ++i) {
        int digit = n[n.size() - 1 - i] % 10;
        for (size_t turn = 0; turn < i % 8; ++turn)
            digit = permutation[digit];
        // Multiplication in the dihedral group of order 10.
        const int rotation = (product < 5 ? product + digit : product - digit + 10) % 5;
        product = rotation + ((product < 5) == (digit < 5) ? 0 : 5);
    }
    return product == 0;
}

bool iban(const Symbols& n)
{
    return n.size() >= 15 && n.size() <= 34 && n.remainder(0, 4, 97, n.remainder(4, n.size(), 97)) == 1;
}

bool belgium(const Symbols& n)
{
    const int check = n.remainder(9, 11, 100);
    return check == 97 - n.remainder(0, 9, 97) || check == 97 - n.remainder(0, 9, 97, 2);
}

bool brazil(const Symbols& n)
{
    return n[9] == elevenCheck(n.weighted({10, 9, 8, 7, 6, 5, 4, 3, 2})) &&
           n[10] == elevenCheck(n.weighted({11, 10, 9, 8, 7, 6, 5, 4, 3, 2}));
}

bool chile(const Symbols& n)
{
    int sum = 0;
    for (size_t i = 0; i + 1 < n.size(); ++i)
        sum += n[n.size() - 2 - i] * static_cast<int>(2 + i % 6);
    return toLower(n.last()) == "0k987654321"[sum % 11];
}

bool china(const Symbols& n)
{
    return toLower(n.last()) == "10x98765432"[n.weighted({7, 9, 10, 5, 8, 4, 2, 1, 6, 3, 7, 9, 10, 5, 8, 4, 2}) % 11];
}

bool finland(const Symbols& n)
{
    const int remainder = n.remainder(n.size() - 4, n.size() - 1, 31, n.remainder(0, 6, 31));
    return n.last() == "0123456789ABCDEFHJKLMNPRSTUVWXY"[remainder];
}

bool france(const Symbols& n)
{
    return n.remainder(13, 15, 100) == 97 - n.remainder(0, 13, 97);
}

bool iran(const Symbols& n)
{
    const int remainder = n.weighted({10, 9, 8, 7, 6, 5, 4, 3, 2}) % 11;
    return n[9] == (remainder < 2 ? remainder : 11 - remainder);
}

bool norway(const Symbols& n)
{
    return n.weighted({3, 7, 6, 1, 8, 9, 4, 5, 2, 1}) % 11 == 0 &&
           n.weighted({5, 4, 3, 2, 7, 6, 5, 4, 3, 2, 1}) % 11 == 0;
}

bool poland(const Symbols& n)
{
    return n.weighted({1, 3, 7, 9, 1, 3, 7, 9, 1, 3, 1}) % 10 == 0;
}

bool romania(const Symbols& n)
{
    const int remainder = n.weighted({2, 7, 9, 1, 4, 6, 3, 5, 8, 2, 7, 9}) % 11;
    return n[12] == (remainder == 10 ? 1 : remainder);
}

bool spain(const Symbols& n)
{
    // A foreigner's number starts with X, Y or Z for 0, 1 or 2.
    const int first = isDigit(n.letter(0)) ? n[0] : n[0] % 33;
    return n.last() == "TRWAGMYFPDXBNJZSQVHLCKE"[n.remainder(1, 8, 23, first) % 23];
}

bool sweden(std::string_view match)
{
    // The century takes no part.
    return luhn(Symbols(match.substr(countDigits(match) == 12 ? 2 : 0)));
}

bool taiwan(const Symbols& n)
{
    const size_t area = std::string_view("ABCDEFGHJKLMNPQRSTUVXYWZIO").find(n.letter(0));
    const int code = static_cast<int>(area % 26) + 10;
    return area != npos && (code / 10 + code % 10 * 9 + n.weighted({8, 7, 6, 5, 4, 3, 2, 1, 1}, 1)) % 10 == 0;
}

bool turkey(const Symbols& n)
{
    return n[9] == n.weighted({7, 9, 7, 9, 7, 9, 7, 9, 7}) % 10 &&
           n[10] == n.weighted({1, 1, 1, 1, 1, 1, 1, 1, 1, 1}) % 10;
}

template <bool (*Test)(const Symbols&)>
bool onSymbols(std::string_view match)
{
    return Test(Symbols(match));
}

constexpr std::pair<std::string_view, Check> checks[] = {
    {"luhn", onSymbols<luhn>},
    {"verhoeff", onSymbols<verhoeff>},
    {"iban", onSymbols<iban>},
    {"belgium", onSymbols<belgium>},
    {"brazil", onSymbols<brazil>},
    {"chile", onSymbols<chile>},
    {"china", onSymbols<china>},
    {"finland", onSymbols<finland>},
    {"france", onSymbols<france>},
    {"iran", onSymbols<iran>},
    {"norway", onSymbols<norway>},
    {"poland", onSymbols<poland>},
    {"romania", onSymbols<romania>},
    {"spain", onSymbols<spain>},
    {"sweden", sweden},
    {"taiwan", onSymbols<taiwan>},
    {"turkey", onSymbols<turkey>},
    {"phone", [](std::string_view match) { return countDigits(match) >= 9 && countDigits(match) <= 15; }},
    {"random", looksRandom},
    {"not-words", [](std::string_view match) { return !isPlainWords(match); }},
    {"literal", [](std::string_view match) { return !isPlaceholder(match) && match.find_first_of("{}") == npos; }},
    {"basic-login", [](std::string_view match) { return decodeBasicLogin(match).has_value(); }},
};

} // namespace

Check findCheck(std::string_view name)
{
    const auto* found = std::ranges::find(checks, name, &std::pair<std::string_view, Check>::first);
    return found == std::end(checks) ? nullptr : found->second;
}

QStringList checkNames()
{
    QStringList names;
    for (const auto& check : checks)
        names << QString::fromUtf8(check.first);
    return names;
}

} // namespace belay::domain::redaction
