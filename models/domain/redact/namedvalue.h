#pragma once

#include "models/domain/redact/findings.h"
#include "models/domain/redact/keytable.h"

namespace belay::domain::redaction {

/// How surely a name belongs to a value. The looser the tie, the more the value must look like a secret.
enum class Tie {
    /// A JSON member, or `name="value"`.
    Quoted,
    /// `name: value`, which may as well be code or a sentence.
    Bare,
    /// The name only comes before it: `with token abc123`, `["X-Key", "abc123"]`.
    Adjacent,
};

/// Masks what its name shows to be secret in `value`.
void findInNamedValue(std::string_view value, const Meaning& name, Tie tie, Findings& findings);

/// The same for a value without quotes, whose first word is `word` in `text`. `startsLine` tells of its name.
/// Returns where the value ends.
size_t findInBareValue(std::string_view text, std::string_view word, const Meaning& name, bool startsLine,
                       Findings& findings);

} // namespace belay::domain::redaction
