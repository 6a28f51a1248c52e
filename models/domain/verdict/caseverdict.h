#pragma once

#include "models/domain/cases/attempt.h"

namespace belay::domain {

/// How a replay departs from the plain one, as far as that bears on what it repeats.
struct Variation {
    bool fromStart = false;
    /// The failed node would send something else than it did.
    bool changesRequest = false;
    /// In place of the latest failure's own verdict, where an edit has changed which items are sent.
    std::optional<Verdict> ownVerdict;
};

Verdict verdictOfCase(const Attempts& attempts, const CaseFacts& facts, const Variation& variation);

} // namespace belay::domain
