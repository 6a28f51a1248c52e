#pragma once

#include "models/domain/cases/attempt.h"
#include "models/domain/cases/runid.h"
#include "models/domain/cases/tier.h"

namespace belay::domain {

/// What a case's summary says besides its attempts.
struct CaseStanding {
    RunId id;
    CaseState state = CaseState::PendingManual;
    Tier tier = Tier::Unassigned;
    Verdict verdict;
    /// Where n8n shows the latest failure; empty where it no longer does.
    QString link;
};

/// A case as plain text for a ticket or a chat, with times in UTC. It is made of stored text alone, and holds none of
/// the run's items.
QString summaryOf(const CaseStanding& standing, const Attempts& attempts);

} // namespace belay::domain
