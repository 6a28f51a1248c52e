#pragma once

#include "models/domain/json.h"
#include "models/domain/redact/checks.h"
#include "models/domain/redact/keytable.h"
#include "models/domain/redact/literalindex.h"

#include <re2/re2.h>
#include <re2/set.h>

#include <deque>
#include <mutex>
#include <set>

namespace belay::domain::redaction {

/// A rule that knows a secret by its look: by a prefix, a pattern or the format of a number.
struct ShapeRule {
    std::string_view label;
    std::string pattern;
    Check check = nullptr;
    /// A format that holds even under a name such as "id".
    bool isCertain = false;
    /// A format whose mask shows the last four characters.
    bool showsEnd = false;

    /// Compiled on first use: most runs of the program need few of the patterns.
    const RE2& regex() const;

private:
    mutable std::once_flag m_compiled;
    mutable std::unique_ptr<RE2> m_regex;
};

/// What a literal in the text calls for.
struct Trigger {
    const ShapeRule* prefixOf = nullptr;
    std::vector<const ShapeRule*> neededBy;
};

using Triggers = LiteralIndex<Trigger, 3>;

/// The rule tables in the form that the scanners read. Safe to share between threads once filled.
class RuleSet {
public:
    enum class Source { BuiltIn, User };

    /// Patterns from a user are compiled at once, so that a bad one is reported.
    Result<> add(const Json& rules, Source source);

    const KeyTable& keys() const { return m_keys; }
    const Triggers& triggers() const { return m_triggers; }
    /// The patterns that name no literal and so run on every text.
    const std::vector<const ShapeRule*>& untriggered() const { return m_untriggered; }

    /// The first format that `number` has and whose check it passes; null if none.
    const ShapeRule* formatOf(std::string_view number, bool onlyCertain) const;
    /// Whether a "keep" pattern matches the whole of `text`.
    bool isExempt(std::string_view text) const;
    /// A secret so common a word that masking its echoes would wreck a document.
    bool isTrivial(std::string_view secret) const;
    /// Words such as "is required", which stand in a secret's field in place of one.
    bool isComplaint(std::string_view words) const;

private:
    class Reader;

    KeyTable m_keys;
    Triggers m_triggers;
    std::deque<ShapeRule> m_shapes;
    std::vector<const ShapeRule*> m_untriggered;
    std::vector<const ShapeRule*> m_formats;
    std::vector<const ShapeRule*> m_exemptions;
    std::set<std::string, std::less<>> m_labels;
    std::set<std::string, std::less<>> m_trivial;
    std::set<std::string, std::less<>> m_complaints;
    mutable std::once_flag m_formatsCompiled;
    mutable std::unique_ptr<RE2::Set> m_formatSet;
};

} // namespace belay::domain::redaction
