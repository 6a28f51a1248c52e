#pragma once

#include "models/domain/redact/namedvalue.h"

namespace belay::domain::redaction {

/// What is known of a text from outside it.
struct Setting {
    Meaning name;
    Tie tie = Tie::Quoted;
    bool isKey = false;
    /// The layers of quoting and encoding around it.
    int depth = 0;
};

/// Finds every secret in UTF-8 text of any syntax. A quoted string is decoded and scanned as a text of its own, so a
/// finding never crosses a quote or splits an escape.
void scanText(std::string_view text, const Setting& setting, Findings& findings);

/// What an element of a list means when it follows `previous`, as in `["X-Api-Key", "abc123"]`.
Meaning meaningAfter(std::string_view previous, const KeyTable& keys);

} // namespace belay::domain::redaction
