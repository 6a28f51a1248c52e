#pragma once

#include "models/domain/cases/attempt.h"
#include "models/domain/cases/casestate.h"

namespace belay::domain {

/// Another run with a case's business key, and what became of it.
struct Delivery {
    /// The first execution of its case, or the run itself where it has none.
    qint64 execution = 0;
    /// Empty without a case.
    std::optional<CaseState> state;
    /// Without a case, the run alone.
    Attempts attempts;
    bool hasSucceededReplay = false;
    /// One that is under way, or whose outcome was never learnt.
    bool hasSentReplay = false;
};

/// Why a replay that goes on from `own` could do again what `other` did; empty if it could not.
QString whyRepeats(const Delivery& other, const Outline& own);

} // namespace belay::domain
