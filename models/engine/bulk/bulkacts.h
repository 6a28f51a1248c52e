#pragma once

#include "models/engine/bulk/tally.h"
#include "models/store/cases.h"
#include "models/store/store.h"

#include <stop_token>

namespace belay::engine {

/// A case as a person saw it. With a version of 0, as it is now.
struct SeenCase {
    qint64 key = 0;
    qint64 version = 0;
};

struct BulkAct {
    /// `TakeOver`, `Release`, `Resolve`, `Discard`, `Snooze` or `Wake`. Without one, the cases are assigned.
    std::optional<domain::Event> event;
    QString reason;
    /// Empty leaves a case to its workflow's owner.
    QString assignee;
    /// When a snooze ends, in milliseconds since 1970.
    qint64 until = 0;
};

struct BulkOutcome {
    int done = 0;
    Tally refused;
};

/// Is told how many cases have been dealt with, on the thread that does the work.
using BulkProgress = std::function<void(int cases)>;

/// Does it to one case or thousands, and logs each and each refusal. One that is refused does not stop the others;
/// `stop` leaves the rest as they are. Other writers get their turn several times a second.
Result<BulkOutcome> actOnAll(store::Store& store, std::span<const SeenCase> cases, const BulkAct& what,
                             const std::stop_token& stop = {}, const BulkProgress& progress = {});

} // namespace belay::engine
