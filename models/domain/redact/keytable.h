#pragma once

#include <QHash>

#include <string_view>
#include <vector>

namespace belay::domain::redaction {

/// What a name says about its value.
enum class Holds {
    Unknown,
    /// "value", "number", "is": the word before it decides.
    Filler,
    /// "name", "type": no secret, even in "token type".
    Neutral,
    /// Ids, amounts and times: also when they pass for a card or phone number.
    Harmless,

    // Secrets, by the values that count as one.
    Anything,
    /// Anything, with spaces in it even where no quotes surround it.
    Phrase,
    /// A scheme such as "Bearer", then the secret.
    Authorization,
    Cookies,
    /// Anything but a short or plain word.
    Opaque,
    /// Sixteen characters or more, with a digit.
    Lengthy,
    /// Only what looks generated.
    Random,
    /// A PIN.
    Code,
    /// `user:password`
    Login,

    // Personal numbers.
    Identifier,
    Card,
    Phone,
    /// A full phone number that cannot be a timestamp.
    Contact,
};

struct Meaning {
    Holds holds = Holds::Unknown;
    std::string_view label;

    bool isSensitive() const { return holds >= Holds::Anything; }
    bool isPersonal() const { return holds >= Holds::Identifier; }

    /// What is left of it at a distance, as in `API_KEY_BILLING` or `secrets: {billing: ...}`.
    Meaning weakened() const;
    /// The meaning of a member of an object that `owner` names.
    Meaning under(const Meaning& owner) const;
    /// In a URL's query or a custom header, `key` is seldom anything but a secret.
    Meaning inRequest() const;
};

/// The halves of `{name, value}` and its relatives.
enum class PairRole { None, Name, Value };
PairRole pairRole(std::string_view key);

/// Reads a name by its last words, whatever its case, separators and script.
class KeyTable {
public:
    /// Replaces an earlier meaning. False if `name` has no letter.
    bool add(std::string_view name, Meaning meaning);

    Meaning meaningOf(std::string_view name) const;
    /// Of the words that lead up to a value at `at` in running text. Unknown if there are none.
    Meaning meaningBefore(std::string_view text, size_t at) const;

private:
    struct Letters;
    /// The longest name that ends at `end`, which then moves to its start.
    const Meaning* takeLongest(const Letters& letters, size_t& end) const;

    /// A trie of the names, spelt backwards: (node, letter) gives the next node.
    QHash<quint64, quint32> m_edges;
    std::vector<Meaning> m_nodes{1};
};

} // namespace belay::domain::redaction
