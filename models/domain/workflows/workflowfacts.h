#pragma once

#include "models/domain/cases/tier.h"

namespace belay::domain {

/// `Deleted` is also what Belay sees of a workflow that its key may no longer read.
enum class WorkflowStatus { Unknown, Published, Unpublished, Archived, Deleted };
Names namesOf(WorkflowStatus);

/// What n8n says of a workflow, apart from its nodes.
struct WorkflowFacts {
    QString name;
    WorkflowStatus status = WorkflowStatus::Unknown;
    QStringList tags;
    bool hasGate = false;
    bool savesSuccesses = true;

    bool operator==(const WorkflowFacts&) const = default;
};

/// Whether it is named as the temporary copies are that replays make.
bool isNameOfCopy(const QString& name);

/// Taking a tier away lowers it. Giving one to a workflow that has none never does.
bool isLowering(Tier from, Tier to);

/// The tier that a workflow has at least.
struct TierFloor {
    Tier tier = Tier::Unassigned;
    /// "tag L1" or "approval gate"; empty without a floor.
    QString source;
};

/// L1 with a gate; else the strictest tier that a tag such as "L2", "tier:l2" or "Tier L2" names.
TierFloor tierFloorOf(const WorkflowFacts& facts);

} // namespace belay::domain
