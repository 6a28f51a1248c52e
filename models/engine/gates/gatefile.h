#pragma once

#include "models/engine/casefile.h"
#include "models/store/gates.h"

// How gates move, and their cases with them. All of it runs in a write transaction.
namespace belay::engine {

struct Arrival;

/// Moves the gate on and logs `event`. The case follows where this is its current gate and its state allows that.
void advanceGate(store::Db& db, CaseFile& file, store::Gate gate, store::GateStatus status, domain::Event event,
                 const QString& outcome);
/// Likewise for a step that leaves the case as it is, and is logged as `action`.
void advanceGate(store::Db& db, CaseFile& file, store::Gate gate, store::GateStatus status, const QString& action,
                 const QString& outcome);

/// Puts the case up for approval if a gate of it waits, unless a person has closed it.
void askIfGateWaits(store::Db& db, CaseFile& file);

/// For a run that waits at a gate, and has a case. The same news twice changes nothing.
void enterGate(store::Db& db, qint64 caseKey, const Arrival& arrival);

/// Ends the gates that the run has left, or that went with it. Returns whether there were any.
bool leaveGates(store::Db& db, CaseFile& file, const Arrival& arrival);

/// What a person's `event` does to the case's current gate, before it is applied. Returns the event that the case
/// takes.
domain::Event decideGate(store::Db& db, CaseFile& file, store::Gate gate, domain::Event event);

} // namespace belay::engine
