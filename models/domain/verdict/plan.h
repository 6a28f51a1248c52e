#pragma once

#include "models/domain/edit/diff.h"
#include "models/domain/edit/edit.h"
#include "models/domain/verdict/verdict.h"

namespace belay::domain {

/// What a person chooses about a replay.
struct ReplayChoice {
    WorkflowChoice workflow = WorkflowChoice::Original;
    /// From the trigger, with what started the case's first run; else from the failed node.
    bool fromStart = false;
    Edit edit;

    bool operator==(const ReplayChoice&) const = default;
};

/// A node that does not run again: later nodes get what it gave then.
struct ReusedResult {
    QString node;
    /// Milliseconds since 1970.
    qint64 at = 0;
    qint64 items = 0;
    bool wrote = false;
};

/// What a replay will do, as it is shown before it is asked for or approved. Its text is redacted.
struct Plan {
    /// The attempt that it follows.
    qint64 execution = 0;
    WorkflowChoice workflow = WorkflowChoice::Original;
    bool fromStart = false;
    /// The node that it starts at, and with how many items.
    QString startsAt;
    qint64 items = 0;
    /// It runs in a temporary copy of the workflow.
    bool usesCopy = false;

    /// From the start: the writes that it would do a second time, a line each. Show them first.
    QStringList repeats;
    Changes edits;
    Verdict verdict;
    /// From the workflow as it ran to the workflow as it is now.
    Changes drift;
    std::vector<ReusedResult> reused;
    /// Why it can only fail again; empty otherwise.
    QString failsAgain;

    /// "Go on from Send payment in execution 12, with 1 item and the workflow as it ran."
    QString headline() const;
};

Json toJson(const Plan& plan);
Plan planFromJson(const Json& stored);

} // namespace belay::domain
