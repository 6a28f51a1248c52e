#include "models/domain/cases/casestate.h"

#include <QMap>

#include <algorithm>

namespace belay::domain {
namespace {

struct Transition {
    /// Empty for any open state.
    std::vector<CaseState> from;
    Event event;
    CaseState to;
};

const std::vector<Transition>& transitions()
{
    using enum CaseState;
    using enum Event;
    static const std::vector<Transition> table = {
        {{PendingManual, RetryScheduled, Deferred}, ScheduleRetry, RetryScheduled},
        {{PendingManual, RetryScheduled, Deferred}, Defer, Deferred},
        {{PendingManual, RetryScheduled, Deferred}, GiveUp, DeadLetter},
        {{RetryScheduled, Deferred}, RetryDue, Replaying},
        {{PendingManual, RetryScheduled, Deferred, DeadLetter, Snoozed, TakenOver}, TakeOver, TakenOver},
        {{PendingManual, TakenOver, DeadLetter, Snoozed}, Snooze, Snoozed},
        {{Snoozed}, Wake, PendingManual},
        {{TakenOver}, Release, PendingManual},
        {{TakenOver}, ClaimExpired, PendingManual},
        {{TakenOver}, Replay, Replaying},
        {{TakenOver}, RequestApproval, AwaitingApproval},
        {{AwaitingApproval}, Approve, Replaying},
        {{AwaitingApproval}, Reject, PendingManual},
        {{AwaitingApproval}, ApprovalVoided, PendingManual},
        {{}, GateReached, AwaitingApproval},
        {{Resolved, Discarded, Rejected}, GateReached, AwaitingApproval},
        {{AwaitingApproval}, GateRejected, Rejected},
        {{AwaitingApproval, Replaying, OutcomeUnknown}, GateExpired, Rejected},
        {{Replaying, OutcomeUnknown}, GatePassed, Resolved},
        {{Replaying, OutcomeUnknown}, ReplaySucceeded, Resolved},
        {{Replaying, OutcomeUnknown}, ReplayFailed, PendingManual},
        {{Replaying, OutcomeUnknown, RetryScheduled, Deferred}, ReplayNotSent, PendingManual},
        {{Replaying}, ReplayUnanswered, OutcomeUnknown},
        {{OutcomeUnknown}, ReplayFound, Replaying},
        {{OutcomeUnknown}, ConfirmNotSent, PendingManual},
        {{}, Resolve, Resolved},
        {{}, RetriedInN8n, Resolved},
        {{}, Discard, Discarded},
        {{Resolved, Discarded, Rejected}, Reopen, PendingManual},
    };
    return table;
}

} // namespace

Names namesOf(CaseState)
{
    static constexpr const char* names[] = {"pending_manual", "taken_over",        "snoozed",   "retry_scheduled",
                                            "deferred",       "awaiting_approval", "replaying", "outcome_unknown",
                                            "dead_letter",    "resolved",          "discarded", "rejected"};
    return names;
}

Names namesOf(Event)
{
    static constexpr const char* names[] = {"take_over",
                                            "release",
                                            "replay",
                                            "request_approval",
                                            "approve",
                                            "reject",
                                            "confirm_not_sent",
                                            "resolve",
                                            "discard",
                                            "snooze",
                                            "wake",
                                            "reopen",
                                            "claim_expired",
                                            "approval_voided",
                                            "replay_succeeded",
                                            "replay_failed",
                                            "replay_not_sent",
                                            "replay_unanswered",
                                            "replay_found",
                                            "retried_in_n8n",
                                            "gate_reached",
                                            "gate_rejected",
                                            "gate_expired",
                                            "gate_passed",
                                            "schedule_retry",
                                            "defer",
                                            "give_up",
                                            "retry_due"};
    return names;
}

std::optional<CaseState> after(CaseState state, Event event)
{
    for (const Transition& transition : transitions()) {
        const bool applies = transition.from.empty() ? isOpen(state) : std::ranges::count(transition.from, state) > 0;
        if (transition.event == event && applies)
            return transition.to;
    }
    return std::nullopt;
}

bool isOffered(CaseState state, Event event)
{
    const bool impliesTakeOver = event == Event::Replay || event == Event::RequestApproval;
    return after(impliesTakeOver ? after(state, Event::TakeOver).value_or(state) : state, event).has_value();
}

bool isOpen(CaseState state)
{
    return state != CaseState::Resolved && state != CaseState::Discarded && state != CaseState::Rejected;
}

std::vector<CaseState> openStates()
{
    std::vector<CaseState> states = allOf<CaseState>();
    std::erase_if(states, [](CaseState state) { return !isOpen(state); });
    return states;
}

bool needsReason(Event event)
{
    using enum Event;
    return event == Approve || event == Reject || event == ConfirmNotSent || event == Resolve || event == Discard;
}

QString stateDiagram()
{
    QStringList arrows;
    QMap<QString, QStringList> labels;
    for (const Transition& transition : transitions()) {
        QStringList sources;
        for (const CaseState state : transition.from)
            sources << nameOf(state);
        for (const QString& source : sources.isEmpty() ? QStringList{"any_open_state"} : sources) {
            const QString arrow = source + " --> " + nameOf(transition.to);
            if (!labels.contains(arrow))
                arrows << arrow;
            labels[arrow] << nameOf(transition.event);
        }
    }
    QString diagram = "stateDiagram-v2\n    [*] --> pending_manual: open\n";
    for (const QString& arrow : arrows)
        diagram += "    " + arrow + ": " + labels[arrow].join(", ") + '\n';
    return diagram;
}

} // namespace belay::domain
