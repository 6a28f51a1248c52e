#pragma once

#include "models/domain/redact/findings.h"

namespace belay::domain::redaction {

/// Finds what needs no name: keys with a provider's prefix, the rules' patterns, and e-mail addresses.
void findShapes(std::string_view text, Findings& findings);

} // namespace belay::domain::redaction
