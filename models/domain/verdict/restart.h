#pragma once

#include "models/domain/cases/attempt.h"

namespace belay::domain {

/// What a replay from the start would do a second time.
struct Repeats {
    /// A line for each write.
    QStringList lines;
    Check check;
};

Repeats repeatsFromStart(const Attempts& attempts, const CaseFacts& facts);

/// The attempt whose trigger a replay from the start gets: the earliest that n8n still has. Null without one.
const Attempt* firstHeldAttempt(const Attempts& attempts);

/// Null where nobody has declared it so, or it has come to do something else since.
const IdempotentNode* declarationOf(const OutlineNode& node, const CaseFacts& facts);

} // namespace belay::domain
