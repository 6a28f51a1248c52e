#pragma once

#include "models/domain/names.h"

namespace belay::domain {

enum class RunStatus { New, Running, Waiting, Success, Error, Crashed, Canceled, Unknown };
Names namesOf(RunStatus);

// The modes that Belay gives to a replay's run in a temporary copy of the workflow.
inline constexpr char copyMode[] = "copy";
inline constexpr char fromStartMode[] = "from_start";

/// An execution as n8n lists it. Times are milliseconds since 1970; a missing time or id is 0.
struct RunSummary {
    qint64 id = 0;
    RunStatus status = RunStatus::Unknown;
    /// "webhook", "trigger", "manual", "retry", "integrated" (a sub-workflow), "error" and so on.
    QString mode;
    QString workflowId;
    qint64 startedAt = 0;
    qint64 stoppedAt = 0;
    qint64 retryOf = 0;
    qint64 retrySuccessId = 0;

    bool isUnfinished() const;
    /// For two reports with one id: false where n8n has given the id out again.
    bool isSameRunAs(const RunSummary& earlier) const;
    /// Whether only its data can tell that it is not a failure.
    bool mayHaveFailed() const { return !isUnfinished() && status != RunStatus::Success; }
};

} // namespace belay::domain
