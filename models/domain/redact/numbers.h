#pragma once

#include "models/domain/redact/findings.h"
#include "models/domain/redact/keytable.h"

namespace belay::domain::redaction {

/// Finds phone, card, account and national id numbers, by their format or by the words before them.
/// `field` names the text as a whole.
void findNumbers(std::string_view text, const Meaning& field, Findings& findings);

} // namespace belay::domain::redaction
