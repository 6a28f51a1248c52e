#pragma once

#include "models/domain/json.h"

namespace belay::domain {

/// A table from `resources/rules`, compiled into the program: "errors", "effects" or "redaction".
Json builtInTable(const QString& name);

/// Says which rule and which field of it is wrong, as in `errors[2].class: ...`.
tl::unexpected<Error> ruleError(const QString& table, size_t index, const QString& field, const QString& problem);

/// Refuses a rule that is not an object or has a field outside `known`: a misspelt condition must not match everything.
Result<> checkRuleFields(const QString& table, size_t index, const Json& rule, const QStringList& known);

} // namespace belay::domain
