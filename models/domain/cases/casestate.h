#pragma once

#include "models/domain/names.h"

namespace belay::domain {

enum class CaseState {
    PendingManual,
    TakenOver,
    Snoozed,
    RetryScheduled,
    Deferred,
    AwaitingApproval,
    Replaying,
    OutcomeUnknown,
    DeadLetter,
    Resolved,
    Discarded,
    Rejected,
};
Names namesOf(CaseState);

/// What moves a case. The name is also the action in the audit log.
enum class Event {
    // By a person.
    TakeOver,
    Release,
    Replay,
    RequestApproval,
    Approve,
    Reject,
    ConfirmNotSent,
    Resolve,
    Discard,
    Snooze,
    Wake,
    Reopen,
    // By the engine.
    ClaimExpired,
    ApprovalVoided,
    ReplaySucceeded,
    ReplayFailed,
    ReplayNotSent,
    ReplayUnanswered,
    ReplayFound,
    RetriedInN8n,
    GateReached,
    GateRejected,
    GateExpired,
    GatePassed,
    // By the policy, for a case that has just failed.
    ScheduleRetry,
    Defer,
    GiveUp,
    RetryDue,
};
Names namesOf(Event);

/// The state that `event` leads to, or nothing where it is not allowed. Buttons and commands both ask this.
std::optional<CaseState> after(CaseState state, Event event);

/// Whether `event` is allowed now, or after the take-over that a replay implies.
bool isOffered(CaseState state, Event event);

bool isOpen(CaseState state);
std::vector<CaseState> openStates();

/// Whether a person must say why.
bool needsReason(Event event);

/// The table as a Mermaid diagram, as it stands in the docs.
QString stateDiagram();

} // namespace belay::domain
