#pragma once

#include "models/domain/redact/knownsecrets.h"

namespace belay::domain::redaction {

class Decoded;

/// What the scanners found in one text. Each finding is a view into that text.
class Findings {
public:
    Findings(const RuleSet& rules, KnownSecrets& known) : m_rules(rules), m_known(known) {}

    const RuleSet& rules() const { return m_rules; }
    const KnownSecrets& known() const { return m_known; }
    size_t size() const { return m_found.size(); }
    void clear() { m_found.clear(); }

    /// Masks `part`, and from now on its echoes.
    void addSecret(std::string_view part, std::string_view label);
    /// Masks `part` only here. `hint` is shown in the mask.
    void addPersonal(std::string_view part, std::string_view label, std::string_view hint = {});
    /// The same, for a number whose name leaves no doubt, so that its echoes are masked too.
    void addNamedPersonal(std::string_view part, std::string_view label, std::string_view hint = {});
    void addEcho(std::string_view part, std::string_view label);

    /// Points the findings from the `first` on, which were made in `decoded`, at its source.
    void moveToSource(size_t first, const Decoded& decoded);

    /// `text` with a mask for each finding; findings that overlap share one.
    std::string applyTo(std::string_view text);

private:
    /// The higher rank names a shared mask. So a password that looks like an address gets no hint.
    enum class Rank { Echo, Personal, Secret };
    struct Finding {
        std::string_view part;
        std::string_view label;
        Rank rank = Rank::Secret;
        std::string hint;
    };

    bool add(Finding finding);

    const RuleSet& m_rules;
    KnownSecrets& m_known;
    std::vector<Finding> m_found;
};

} // namespace belay::domain::redaction
