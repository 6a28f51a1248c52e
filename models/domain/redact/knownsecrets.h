#pragma once

#include "models/domain/redact/literalindex.h"

namespace belay::domain::redaction {

class Findings;
class RuleSet;

/// The secrets seen so far, to find them again where nothing gives them away.
class KnownSecrets {
public:
    explicit KnownSecrets(const RuleSet& rules) : m_rules(rules) {}

    /// Also notes it as a form would encode it, in base64, and the password inside Basic credentials.
    /// Ignores what is too short or too common to tell from other text.
    void add(std::string_view secret, std::string_view label);

    /// Grows when something new is learnt.
    size_t size() const { return m_index.size(); }

    /// In a key, a secret that is a plain word is taken for that word.
    void findEchoes(std::string_view text, bool isKey, Findings& findings) const;

private:
    enum class Match { Anywhere, WholeToken, WholeWord, InBase64 };
    struct Entry {
        std::string_view label;
        Match match = Match::Anywhere;
    };
    using Index = LiteralIndex<Entry, 6>;

    void addSpelling(std::string_view spelling, Entry entry);
    void addBase64(std::string_view secret, std::string_view label);

    const RuleSet& m_rules;
    Index m_index;
};

} // namespace belay::domain::redaction
