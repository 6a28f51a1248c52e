#include "models/domain/verdict/drift.h"

#include "models/domain/classify/failurefacts.h"
#include "models/domain/verdict/replayrisk.h"

#include <QRegularExpression>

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

/// How long a request may take has no bearing on what it writes.
bool isOnlyTimeout(const Change& change)
{
    static const QRegularExpression timeout(R"(\A(\{("timeout":\d+)?\})?\z)");
    return change.pointer == "/options/timeout" ||
           (change.pointer == "/options" && timeout.match(change.before).hasMatch() &&
            timeout.match(change.after).hasMatch());
}

void keepOnly(Json& snapshot, const Json& saved)
{
    if (snapshot.is_object() && saved.is_object()) {
        for (auto member = snapshot.begin(); member != snapshot.end();)
            member = saved.contains(member.key()) ? std::next(member) : snapshot.erase(member);
        for (auto member = snapshot.begin(); member != snapshot.end(); ++member)
            keepOnly(*member, saved[member.key()]);
    } else if (snapshot.is_array() && saved.is_array()) {
        for (size_t index = 0; index < std::min(snapshot.size(), saved.size()); ++index)
            keepOnly(snapshot[index], saved[index]);
    }
}

/// The finished writes that the current workflow would reach again, and the original would not.
QStringList writesReachedAgain(const Execution& execution, const Workflow& draft, int start,
                               const QStringList& writtenBefore, const EffectTable& effects)
{
    const std::vector<bool> ahead = draft.downstreamOf(start);
    const std::vector<bool> wasAhead = execution.workflow.downstreamOf(execution.stoppedAt);
    QStringList names;
    for (size_t place = 0; place < wasAhead.size(); ++place) {
        const Node& node = execution.workflow.nodes[place];
        const NodeEffect effect = effectOf(node, effects);
        if (wasAhead[place] || !(hasFinishedWrite(node, effect) || writtenBefore.contains(node.name)))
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

Check checkDrift(const Execution& execution, const CurrentWorkflow& current, const QStringList& writtenBefore,
                 const EffectTable& effects)
{
    const auto check = [](Safety safety, const QString& detail) { return Check{driftTitle, safety, detail}; };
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
    if (const QStringList again = writesReachedAgain(execution, current.draft, start, writtenBefore, effects);
        !again.isEmpty())
        risks << listed(again) + " now comes after " + then.name + ", and would write a second time.";

    const Node& now = current.draft.nodes[start];
    const NodeEffect effect = effectOf(then, effects);
    const bool isSameNode = now.type == then.type && isContainedIn(*now.parameters, *then.parameters) &&
                            effectOf(now, effects).idempotencyKey == effect.idempotencyKey;
    const bool wasRefusedWhole = execution.resumeInput.size() <= 1 && execution.summary.retryOf == 0 &&
                                 wasNotTaken(readFailureFacts(*execution.error, then.type));
    if (!effect.idempotencyKey.isEmpty() && !isSameNode && !wasRefusedWhole)
        risks << then.name + " has changed, so its idempotency key may no longer stop a second write.";
    if (const Check draft = checkUnpublished(current); draft.safety != Safety::Safe)
        risks << draft.detail;

    return risks.isEmpty() ? check(Safety::Safe, "The current workflow repeats no finished write.")
                           : check(Safety::Risky, risks.join(' '));
}

Check checkUnpublished(const CurrentWorkflow& current)
{
    return current.hasUnpublishedChanges
               ? Check{driftTitle, Safety::Risky,
                       "The workflow has changes that are saved but not published, and a replay would run them."}
               : Check{driftTitle, Safety::Safe, "It has no unpublished changes."};
}

Check checkOutdated(const Workflow& ran, const std::vector<int>& starts, const Changes& changes,
                    const EffectTable& effects)
{
    if (changes.empty())
        return {driftTitle, Safety::Safe, "It has not changed since the run."};
    const std::vector<bool> mayRun = ran.runFrom(starts);
    QStringList writers;
    for (const Change& change : changes) {
        const int place = ran.find(change.subject);
        if (place >= 0 && mayRun[place] && !isOnlyTimeout(change) &&
            mayWrite(effectOf(ran.nodes[place], effects).effect) && !writers.contains(change.subject))
            writers << change.subject;
    }
    if (writers.isEmpty())
        return {driftTitle, Safety::Safe, "It has changed since the run, and the replay runs it as it ran.",
                Check::Note::Caution};
    return {driftTitle, Safety::Risky,
            "The workflow has been changed at " + listed(writers) +
                " since the run, and a replay as it ran would write the old way. Consider the current workflow."};
}

Json withoutDefaults(Json snapshot, const Json& saved)
{
    for (const Json& node : json::elements(json::at(saved, "nodes"))) {
        for (Json& ran : snapshot["nodes"]) {
            if (json::at(ran, "name") == json::at(node, "name") && ran.contains("parameters"))
                keepOnly(ran["parameters"], json::at(node, "parameters"));
        }
    }
    return snapshot;
}

} // namespace belay::domain
