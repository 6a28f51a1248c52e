#include "models/domain/workflows/deliveries.h"

#include "models/domain/cases/lostruns.h"
#include <algorithm>

namespace belay::domain {
namespace {

/// A replay does not run these again.
bool hasFinished(const Outline& own, const QString& name)
{
    const auto node = std::ranges::find(own.nodes, name, &OutlineNode::name);
    return node != own.nodes.end() && node->state == NodeState::Done;
}

QString writesIn(const Attempt& attempt, const Outline& own)
{
    if (!attempt.failure)
        return attempt.run.status == RunStatus::Success ? "succeeded" : "ended with no record of what it wrote";
    const Outline& outline = attempt.failure->outline;
    for (const OutlineNode& node : outline.nodes) {
        if (node.wrote && !hasFinished(own, node.name))
            return "has already written with " + node.name;
    }
    const QString& failed = attempt.failure->failedNode;
    // An idempotency key makes the repeat of one request safe, but another delivery may carry another key.
    const bool mayHaveGoneThrough = outline.verdict.safety() != Safety::Safe || outline.verdict.find(idempotencyTitle);
    const bool isInDoubt = mayHaveGoneThrough && !hasFinished(own, failed);
    return isInDoubt ? "may already have written" + (failed.isEmpty() ? QString() : " with " + failed) : QString();
}

QString whatItDid(const Delivery& other, const Outline& own)
{
    if (other.hasSucceededReplay || (latestFailure(other.attempts) && successfulRetry(other.attempts)))
        return "has been replayed with success";
    if (other.hasSentReplay)
        return "a replay of it has been sent";
    for (const Attempt& attempt : other.attempts) {
        if (attempt.isSubRun && !attempt.failure)
            continue;
        if (attempt.run.isUnfinished() && !attempt.isPruned)
            return "has not ended";
        if (QString writes = writesIn(attempt, own); !writes.isEmpty())
            return writes;
    }
    return other.state == CaseState::Resolved ? "its work was done another way" : "";
}

} // namespace

QString whyRepeats(const Delivery& other, const Outline& own)
{
    const QString did = whatItDid(other, own);
    return did.isEmpty()
               ? did
               : QString("Execution %1 has the same business key, and %2.").arg(runNumber(other.execution), did);
}

} // namespace belay::domain
