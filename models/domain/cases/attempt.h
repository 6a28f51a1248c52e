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

/// Null without one.
const Attempt* attemptWithId(const Attempts& attempts, qint64 id);

/// The attempt that a replay goes on from: the latest of the case's own that failed.
const Attempt* latestFailure(const Attempts& attempts);

/// The retry that finished the work, if any. A retry of a cancelled run reports success without running anything.
const Attempt* successfulRetry(const Attempts& attempts);

/// A person's word that running a node twice does no harm. It holds while the node has this type and action.
struct IdempotentNode {
    QString node;
    /// As in `OutlineNode`.
    QString type;
    QString action;
    QString reason;
    QString declaredBy;
};

/// What a verdict needs beside the attempts.
struct CaseFacts {
    /// A replay was sent, and nobody has found its run or confirmed that there was none.
    bool hasLostReplay = false;
    std::vector<IdempotentNode> idempotentNodes;
    Check redelivery;
    qint64 now = 0;
};

/// For a plain replay: the verdict of the latest failure, made stricter by what the other attempts did or are doing.
Verdict verdictOfCase(const Attempts& attempts, const CaseFacts& facts);

} // namespace belay::domain
