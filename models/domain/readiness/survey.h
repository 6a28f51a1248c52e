#pragma once

#include "models/domain/names.h"
#include "models/domain/redact/redacted.h"

namespace belay::domain {

struct Design;
struct Rules;

/// One way to break a readiness rule. Each has its own words and severity.
enum class FlawKind {
    TypedSecret,
    TypedSecretUrl,
    RetriedSend,
    RetriedWrite,
    UncheckedWrite,
    UncheckedCall,
    UncheckedStep,
    LooseErrorOutput,
    LoopWithoutExit,
    LoopWithoutCount,
    UnboundedAgent,
    ModelOutputPaid,
    ModelOutputWritten,
    ModelOutputPosted,
    SlowWebhook,
    NoErrorWorkflow,
    HourTimeout,
    DefaultTimeout,
    NoFallbackModel,
    // These depend on more than the workflow, so no survey holds them.
    PaysInLowTier,
    SendsInLowTier,
    PostsInLowestTier,
    UngatedSend,
    UngatedWrite,
    ErrorWorkflowUnpublished,
    ErrorWorkflowGone,
    UrgentWithoutOwner,
    NoOwner,
};
Names namesOf(FlawKind);

struct Flaw {
    FlawKind kind = FlawKind::NoOwner;
    /// Empty for the workflow as a whole.
    QString node;
    /// They stand for %1 and %2 in the kind's words.
    QString first;
    QString second;
};

/// How far a node's effect goes, the least first.
enum class Reach {
    /// Files, sheets and the like.
    Stores,
    /// Posts to a team's chat or pager.
    Notifies,
    /// A sub-workflow, code or a type that Belay does not know.
    MayWrite,
    Writes,
    Sends,
    Pays,
};
Names namesOf(Reach);

/// A node that changes something outside n8n.
struct Outward {
    QString node;
    QString action;
    Reach reach = Reach::Writes;
    /// Where a gate would have to stand: before this node, or before the agent that calls it. Empty where every way
    /// to it leads through a gate, or where it asks for an approval itself.
    QString gateBefore;
};

/// All that the readiness rules need of a workflow's content. Its text is redacted.
struct Survey {
    QString name;
    std::vector<Flaw> flaws;
    std::vector<Outward> outward;
    QString errorWorkflowId;
    bool hasGate = false;
    /// It calls a model or answers a caller, so someone expects a result.
    bool isAwaited = false;
    /// It is only a part of a workflow.
    bool isPartial = false;
};

/// Goes up when the same workflow would get another survey, so that stored ones are made again.
constexpr int surveyVersion = 1;

/// Looks at the nodes that can run, in time linear in the workflow's size. The result is what is stored.
RedactedJson surveyOf(const Design& design, const Rules& rules);
Survey surveyFromJson(const Json& stored);

} // namespace belay::domain
