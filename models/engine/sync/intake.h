#pragma once

#include "models/domain/gates/waitreading.h"
#include "models/store/executions.h"
#include "models/store/instances.h"

namespace belay::engine {

/// News of one execution.
struct Arrival {
    domain::RunSummary run;
    /// Set where it failed.
    std::optional<store::FailureRecord> failure;
    /// Its data could not be had; asking again later may help.
    bool isIncomplete = false;
    /// n8n no longer has it. Only `run.id` is set.
    bool isGone = false;
    /// Set where it waits, and its data was read.
    std::optional<domain::WaitReading> wait;
    std::vector<domain::GateResult> gateResults;
};

/// Reads and redacts, which takes time: do it outside a transaction.
Arrival arrivalOf(const domain::Execution& execution, const domain::Rules& rules);

/// Stores runs, opens their cases or joins them to theirs, and settles replays. The same news twice changes nothing.
/// The original of a retry must be stored already or be among `arrivals`; otherwise it is taken to be pruned.
void admit(store::Db& db, qint64 instance, std::vector<Arrival> arrivals);

} // namespace belay::engine
