#pragma once

#include "models/domain/readiness/survey.h"
#include "models/domain/workflows/workflowfacts.h"

namespace belay::domain {

/// In the order in which findings of one severity are listed. Scripts rely on the names.
enum class ReadinessRule {
    SecretInParameter,
    TierTooLow,
    SendWithoutGate,
    RetryWithoutIdempotencyKey,
    UncheckedContinueOnError,
    UnconnectedErrorOutput,
    UnboundedLoop,
    UnboundedAgent,
    ErrorWorkflowUnpublished,
    UnvalidatedModelOutput,
    SlowWebhookResponse,
    NoOwner,
    NoTimeout,
    NoFallbackModel,
    NoErrorWorkflow,
};
Names namesOf(ReadinessRule);
QString titleOf(ReadinessRule rule);

enum class Severity { High, Medium, Low };
Names namesOf(Severity);

struct Finding {
    ReadinessRule rule = ReadinessRule::NoOwner;
    Severity severity = Severity::Low;
    /// Empty for the workflow as a whole.
    QString node;
    QString message;
    QString fix;
    /// Where Belay can mend it: the tier to raise the workflow to, or the node to put a gate before.
    Tier raiseTo = Tier::Unassigned;
    QString gateBefore;

    bool operator==(const Finding&) const = default;
};

/// What is known of a workflow beside its content. What is not known makes no finding.
struct WorkflowStanding {
    Tier tier = Tier::Unassigned;
    std::optional<bool> hasOwner;
    WorkflowStatus errorWorkflow = WorkflowStatus::Unknown;
    /// The nodes that a person has declared idempotent, each with the action that this was said of.
    std::vector<std::pair<QString, QString>> idempotent;
};

/// All its text is redacted.
struct Readiness {
    /// The grave ones first.
    std::vector<Finding> findings;
    /// Only for a workflow without a tier.
    Tier suggestedTier = Tier::Unassigned;
    QString suggestedBecause;
    /// What it does outside n8n, the farthest-reaching first: "Charge (stripe charge: create)".
    QStringList outside;

    bool operator==(const Readiness&) const = default;
};

Readiness readinessOf(const Survey& survey, const WorkflowStanding& standing);

/// The findings of one rule, the gravest first.
using FindingGroup = std::vector<Finding>;
std::vector<FindingGroup> foldedByRule(const std::vector<Finding>& findings);

/// A few lines such as "A, B and 9 more: message", in which the nodes with the same message stand together.
QStringList linesOf(const FindingGroup& group);

/// How many rules are broken, by the severity of each one's gravest finding.
struct ReadinessTally {
    int high = 0;
    int medium = 0;
    int low = 0;

    /// "1 high, 2 low"; empty without findings.
    QString text() const;
    /// One graver finding outweighs any number of lesser ones.
    int weight() const { return (high * 100 + medium) * 100 + low; }
};
ReadinessTally tallyOf(const std::vector<Finding>& findings);

} // namespace belay::domain
