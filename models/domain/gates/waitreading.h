#pragma once

#include "models/domain/gates/gateshape.h"
#include "models/domain/rules.h"

// What Belay reads in a run that waits, or that has been through gates.
namespace belay::domain {

/// A run at a gate. In a loop it comes to the same gate in several turns, which count from 0.
struct GateStop {
    GateShape shape;
    int turn = 0;
};

/// Nothing unless the run waits at a gate now.
std::optional<GateStop> gateStopOf(const Execution& execution);

/// The signed claim `answer`. The gate's check lets the items through only if it is this text for an approval.
QString answerClaim(const Execution& execution, const GateStop& stop, bool approves);

/// A turn at a gate that the run has left behind.
struct GateResult {
    /// Its wait node, redacted.
    QString node;
    int turn = 0;
    bool wasApproved = false;
};

/// Empty for a run that was stopped or crashed, whose data cannot be relied on.
std::vector<GateResult> gateResultsOf(const Execution& execution, const Redactor& redactor);

/// A request lists no more items than this; `item_count` and Reveal have them all.
constexpr size_t maxRequestItems = 1000;

struct GateReading {
    int turn = 0;
    Redacted action;
    /// "Pay: POST api.example.com/pay · to acme · 120 EUR"
    Redacted summary;
    /// What is about to happen, as JSON text:
    ///
    ///     { "node", "does", "also": [other nodes that the gate feeds], "item_count",
    ///       "facts": [ {"recipient", "amount", "text"} for each item ], "parameters", "items",
    ///       "earlier": [ {"node", "item"} that the parameters read ],
    ///       "source": where these are in the run's data }
    Redacted request;
    Redacted searchText;
    /// What an approval approves.
    QString digest;
};

struct WaitReading {
    Redacted workflowName;
    /// Empty where the run's data does not say.
    Redacted node;
    /// Milliseconds since 1970; 0 without one.
    qint64 deadline = 0;
    std::optional<GateReading> gate;
};

WaitReading waitReadingOf(const Execution& execution, const Rules& rules);

/// A stored request, with its parameters, items and facts taken from `runData` (see `rundata`), such as Reveal gives.
Json revealedRequest(Json request, const Json& runData);

} // namespace belay::domain
