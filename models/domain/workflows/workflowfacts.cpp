#include "models/domain/workflows/workflowfacts.h"

#include <QRegularExpression>

namespace belay::domain {

Names namesOf(WorkflowStatus)
{
    static constexpr const char* names[] = {"unknown", "published", "unpublished", "archived", "deleted"};
    return names;
}

bool isNameOfCopy(const QString& name)
{
    return name.startsWith("Belay replay ");
}

bool isLowering(Tier from, Tier to)
{
    return from != Tier::Unassigned && (to == Tier::Unassigned || to > from);
}

TierFloor tierFloorOf(const WorkflowFacts& facts)
{
    if (facts.hasGate)
        return {Tier::L1, "approval gate"};
    static const QRegularExpression tierTag(R"(\A\s*(?:tier[\s:=_/-]*)?(L[1-4])\s*\z)",
                                            QRegularExpression::CaseInsensitiveOption);
    TierFloor floor;
    for (const QString& tag : facts.tags) {
        const auto tier = fromName<Tier>(tierTag.match(tag).captured(1));
        if (tier && isLowering(*tier, floor.tier))
            floor = {*tier, "tag " + tag.trimmed()};
    }
    return floor;
}

} // namespace belay::domain
