#pragma once

#include "models/domain/errorclass.h"
#include "models/domain/runs/outline.h"
#include "models/domain/runs/runsummary.h"

namespace belay::domain {

/// What Belay read in a failed execution. Its text is redacted.
struct Failure {
    ErrorClass errorClass = ErrorClass::Unknown;
    QString failedNode;
    QString message;
    /// One line on what to do.
    QString advice;
    Outline outline;
};

/// One execution of a case.
struct Attempt {
    RunSummary run;
    QString workflowName;
    /// A run of a sub-workflow that the case's own workflow called.
    bool isSubRun = false;
    /// n8n no longer has it.
    bool isPruned = false;
    /// Set where it failed; only such an attempt has evidence.
    std::optional<Failure> failure;
};

/// In the order of their ids.
using Attempts = std::vector<Attempt>;

/// The attempt that a replay goes on from: the latest of the case's own that failed.
const Attempt* latestFailure(const Attempts& attempts);

/// The retry that finished the work, if any. A retry of a cancelled run reports success without running anything.
const Attempt* successfulRetry(const Attempts& attempts);

/// The verdict of the latest failure, made stricter by what the other attempts did or are doing.
/// `hasLostReplay`: a replay was sent, and nobody has found its run or confirmed that there was none.
Verdict verdictOfCase(const Attempts& attempts, bool hasLostReplay, qint64 now);

} // namespace belay::domain
