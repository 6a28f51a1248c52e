#include "models/domain/verdict/caseverdict.h"

#include "models/domain/cases/lostruns.h"
#include "models/domain/durations.h"
#include "models/domain/verdict/restart.h"

#include <algorithm>

namespace belay::domain {
namespace {

constexpr qint64 keyLifeMs = 23 * hourMs;
constexpr qsizetype replayBudget = 10;

/// The attempts whose results `latest` carries: itself, the one that it retried, and so on.
std::vector<const Attempt*> lineOf(const Attempts& attempts, const Attempt& latest)
{
    std::vector<const Attempt*> line;
    for (const Attempt* step = &latest; step;) {
        line.push_back(step);
        const bool goesOn = step->run.retryOf < step->run.id && step->run.mode != fromStartMode;
        step = goesOn ? attemptWithId(attempts, step->run.retryOf) : nullptr;
    }
    return line;
}

QString named(const Attempt& attempt)
{
    return QString("Execution %1").arg(runNumber(attempt.run.id));
}

const OutlineNode* failedNodeOf(const Attempt& attempt)
{
    const Outline& outline = attempt.failure->outline;
    return outline.failedNode < 0 ? nullptr : &outline.nodes[outline.failedNode];
}

/// Why a replay from `latest` might repeat what `other` did; empty if it would not.
QString whyRepeats(const Attempt& other, const Attempt& latest, bool isInLine, bool isDeclaredHarmless)
{
    if (other.isSubRun)
        return other.run.retryOf == 0 ? QString()
                                      : named(other) + " retried the sub-workflow alone, and may have written.";
    if (!other.failure) {
        const bool isAccountedFor = isInLine || other.run.status == RunStatus::Success;
        return isAccountedFor ? QString() : named(other) + " was stopped or is gone, with no record of what it wrote.";
    }
    const Failure& failure = *other.failure;
    const bool isSameNode = failure.failedNode == latest.failure->failedNode;
    if (isInLine && (!isSameNode || isDeclaredHarmless))
        return {};
    if (failure.outline.verdict.safety() != Safety::Safe)
        return named(other) + " may already have written" +
               (failure.failedNode.isEmpty() ? "" : " at " + failure.failedNode) + '.';

    // The latest attempt does not carry the results of a retry beside its own line.
    const auto progress = [](const Outline& outline) {
        std::vector<std::pair<QString, int>> writes;
        for (const OutlineNode& node : outline.nodes) {
            if (node.wrote)
                writes.emplace_back(node.name, node.runs - (node.state == NodeState::Failed ? 1 : 0));
        }
        return writes;
    };
    if (isInLine || failure.outline.writesDone.isEmpty() ||
        progress(failure.outline) == progress(latest.failure->outline))
        return {};
    return named(other) + " was a separate retry, and wrote with " + failure.outline.writesDone.join(", ") + '.';
}

bool restsOnKey(const Verdict& verdict)
{
    const Check* key = verdict.find(idempotencyTitle);
    return key && key->safety == Safety::Safe;
}

/// Whether the keys that made earlier requests safe to repeat still do.
void checkKeys(Verdict& verdict, const std::vector<const Attempt*>& line, const CaseFacts& facts, bool changesRequest)
{
    const bool isOwnKeyed = restsOnKey(verdict);
    for (const Attempt* step : line) {
        if (!step->failure || step->failure->failedNode != line.front()->failure->failedNode ||
            !(step == line.front() ? isOwnKeyed : restsOnKey(step->failure->outline.verdict)))
            continue;
        if (changesRequest) {
            verdict.put(
                {idempotencyTitle, Safety::Risky,
                 "The first request may have gone through, and its idempotency key may not cover an edited one."});
        } else if (facts.now - step->run.startedAt > keyLifeMs) {
            verdict.put({idempotencyTitle, Safety::Risky,
                         "The first request may have gone through about a day ago or more, and many services "
                         "forget an idempotency key by then."});
        }
    }
}

Verdict verdictOfGoingOn(const Attempts& attempts, const Attempt& latest, const CaseFacts& facts,
                         const Variation& variation)
{
    Verdict verdict = variation.ownVerdict.value_or(latest.failure->outline.verdict);
    const std::vector<const Attempt*> line = lineOf(attempts, latest);
    checkKeys(verdict, line, facts, variation.changesRequest);

    const OutlineNode* failed = failedNodeOf(latest);
    const IdempotentNode* declared = failed && !variation.changesRequest ? declarationOf(*failed, facts) : nullptr;
    if (declared && verdict.safety() != Safety::Blocked) {
        if (const Check* own = verdict.find(sideEffectsTitle); own && own->safety == Safety::Risky)
            verdict.put({sideEffectsTitle, Safety::Safe, failed->name + " would run again."});
        verdict.put(
            {idempotencyTitle, Safety::Safe,
             QString("%1 declared %2 idempotent: %3").arg(declared->declaredBy, failed->name, declared->reason)});
    }

    QStringList repeats;
    if (facts.hasLostReplay)
        repeats << "An earlier replay was sent, and its run was never found.";
    for (const Attempt& other : attempts) {
        if (&other != &latest)
            repeats << whyRepeats(other, latest, std::ranges::count(line, &other) > 0, declared != nullptr);
    }
    repeats.removeAll(QString());
    if (!repeats.isEmpty())
        verdict.put(
            {"Earlier attempts", Safety::Risky, repeats.first(std::min<qsizetype>(repeats.size(), 3)).join(' ')});
    if (failed && failed->type.endsWith(".stopAndError")) {
        verdict.put({outcomeTitle, Safety::Safe,
                     "It can only fail again: " + failed->name +
                         " is a Stop and Error node, and the nodes that led to it do not run again.",
                     Check::Note::Caution});
    }
    return verdict;
}

QString ageInWords(qint64 ms)
{
    const qint64 hours = ms / hourMs;
    return hours < 1    ? "less than an hour old"
           : hours == 1 ? "an hour old"
           : hours < 48 ? QString("%1 hours old").arg(hours)
                        : QString("%1 days old").arg(hours / 24);
}

Check checkBudget(const Attempts& attempts, const Attempt& latest, qint64 now)
{
    const auto failedAlike = [&](const Attempt& attempt) {
        return !attempt.isSubRun && attempt.run.retryOf != 0 && attempt.failure &&
               attempt.failure->failedNode == latest.failure->failedNode;
    };
    const qsizetype failures = std::ranges::count_if(attempts, failedAlike);
    if (failures >= replayBudget)
        return {budgetTitle, Safety::Risky, QString("%1 replays or more have failed at this node.").arg(replayBudget)};
    const auto first =
        std::ranges::find_if(attempts, [](const Attempt& attempt) { return attempt.run.startedAt != 0; });
    const qint64 age = first == attempts.end() ? 0 : now - first->run.startedAt;
    const bool isStale = age > 24 * hourMs;
    return {budgetTitle, Safety::Safe,
            QString("Replay %1 of %2 at this node. Its data is %3%4.")
                .arg(failures + 1)
                .arg(replayBudget)
                .arg(ageInWords(age), isStale ? ", and may no longer hold" : ""),
            isStale ? Check::Note::Caution : Check::Note::Passed};
}

} // namespace

Verdict verdictOfCase(const Attempts& attempts, const CaseFacts& facts, const Variation& variation)
{
    const auto blocked = [](const QString& why) { return Verdict{{{"Run", Safety::Blocked, why}}}; };
    if (const Attempt* success = successfulRetry(attempts))
        return blocked(named(*success) + " has finished the work. Another replay would repeat it.");
    for (const Attempt& attempt : attempts) {
        if (attempt.run.isUnfinished() && !attempt.isPruned)
            return blocked(named(attempt) + (attempt.run.retryOf != 0 ? ", a retry of this case," : "") +
                           (attempt.run.status == RunStatus::Waiting ? " is waiting." : " has not ended."));
    }
    const Attempt* latest = latestFailure(attempts);
    if (!latest && !attempts.empty() && !attempts.front().isPruned)
        return blocked("It did not fail, so there is nothing to replay.");
    if (latest && latest->run.id < 0)
        return latest->failure->outline.verdict;
    if (!latest || (variation.fromStart ? !firstHeldAttempt(attempts) : latest->isPruned))
        return blocked("n8n no longer has this run, so it cannot be replayed.");

    Verdict verdict = variation.fromStart ? Verdict{{repeatsFromStart(attempts, facts).check}}
                                          : verdictOfGoingOn(attempts, *latest, facts, variation);
    if (verdict.safety() == Safety::Blocked)
        return verdict;
    if (!verdict.find(idempotencyTitle)) {
        const bool isNeeded = variation.fromStart && verdict.safety() == Safety::Risky;
        verdict.put({idempotencyTitle, Safety::Safe,
                     isNeeded ? "Not counted on: a key that is made during the run comes out new."
                              : "The verdict does not rest on one.",
                     Check::Note::Idle});
    }
    verdict.put(facts.redelivery);
    verdict.put(
        {driftTitle, Safety::Safe, "Compared with the workflow in n8n before anything is sent.", Check::Note::Idle});
    verdict.put(checkBudget(attempts, *latest, facts.now));
    return verdict;
}

Verdict verdictOfCase(const Attempts& attempts, const CaseFacts& facts)
{
    return verdictOfCase(attempts, facts, {});
}

} // namespace belay::domain
