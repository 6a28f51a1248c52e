#include "models/domain/verdict/drift.h"

#include "models/domain/classify/failurefacts.h"
#include "models/domain/verdict/replayrisk.h"

#include <nlohmann/json.hpp>

namespace belay::domain {
namespace {

/// Whether all that is saved in `saved` stands in `snapshot` too, where n8n has filled in the defaults.
bool isContainedIn(const Json& saved, const Json& snapshot)
{
    if (saved.is_object()) {
        return std::ranges::all_of(json::members(saved), [&](const auto& member) {
            return isContainedIn(member.second, json::at(snapshot, member.first));
        });
    }
    return saved.is_array() ? std::ranges::equal(json::elements(saved), json::elements(snapshot), isContainedIn)
                            : saved == snapshot;
}

/// The finished writes that the current workflow would reach again, and the original would not.
QStringList writesReachedAgain(const Execution& execution, const Workflow& draft, int start, const EffectTable& effects)
{
    const std::vector<bool> ahead = draft.downstreamOf(start);
    const std::vector<bool> wasAhead = execution.workflow.downstreamOf(execution.stoppedAt);
    QStringList names;
    for (size_t place = 0; place < wasAhead.size(); ++place) {
        const Node& node = execution.workflow.nodes[place];
        const NodeEffect effect = effectOf(node, effects);
        if (wasAhead[place] || !hasFinishedWrite(node, effect))
            continue;
        for (size_t now = 0; now < ahead.size(); ++now) {
            const Node& candidate = draft.nodes[now];
            if (!ahead[now] || candidate.isDisabled)
                continue;
            // A node that was renamed is known by what it does.
            const bool isRenamed = execution.workflow.find(candidate.name) < 0 && candidate.type == node.type &&
                                   effectOf(candidate, effects).action == effect.action;
            if (candidate.name == node.name || isRenamed)
                names << candidate.name;
        }
    }
    return names;
}

} // namespace

Check checkDrift(const Execution& execution, const CurrentWorkflow& current, const EffectTable& effects)
{
    const auto check = [](Safety safety, const QString& detail) { return Check{"Workflow", safety, detail}; };
    if (!execution.isReadable)
        return check(Safety::Risky, "Belay cannot compare the current workflow with the one that ran.");

    const Node& then = execution.workflow.nodes[execution.stoppedAt];
    const int start = current.draft.find(then.name);
    if (start < 0)
        return check(Safety::Blocked, "The current workflow has no node " + then.name + " to go on from.");
    for (const QString& pending : execution.pendingNodes) {
        if (current.draft.find(pending) < 0)
            return check(Safety::Blocked, "The current workflow has no node " + pending + ", which was still to run.");
    }

    QStringList risks;
    if (const QStringList again = writesReachedAgain(execution, current.draft, start, effects); !again.isEmpty())
        risks << listed(again) + " now comes after " + then.name + ", and would write a second time.";

    const Node& now = current.draft.nodes[start];
    const NodeEffect effect = effectOf(then, effects);
    const bool isSameNode = now.type == then.type && isContainedIn(*now.parameters, *then.parameters) &&
                            effectOf(now, effects).idempotencyKey == effect.idempotencyKey;
    const bool wasRefusedWhole = execution.resumeItems <= 1 && execution.summary.retryOf == 0 &&
                                 wasNotTaken(readFailureFacts(*execution.error, then.type));
    if (!effect.idempotencyKey.isEmpty() && !isSameNode && !wasRefusedWhole)
        risks << then.name + " has changed, so its idempotency key may no longer stop a second write.";
    if (current.hasUnpublishedChanges)
        risks << "The workflow has changes that are saved but not published, and a replay would run them.";

    return risks.isEmpty() ? check(Safety::Safe, "The current workflow repeats no finished write.")
                           : check(Safety::Risky, risks.join(' '));
}

} // namespace belay::domain
