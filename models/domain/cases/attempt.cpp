#include "models/domain/cases/attempt.h"

#include <algorithm>

namespace belay::domain {
namespace {

const Attempt* withId(const Attempts& attempts, qint64 id)
{
    const auto found =
        std::ranges::lower_bound(attempts, id, {}, [](const Attempt& attempt) { return attempt.run.id; });
    return found != attempts.end() && found->run.id == id ? &*found : nullptr;
}

/// The attempts whose results `latest` carries: itself, the one that it retried, and so on.
std::vector<const Attempt*> lineOf(const Attempts& attempts, const Attempt& latest)
{
    std::vector<const Attempt*> line;
    for (const Attempt* step = &latest; step;) {
        line.push_back(step);
        step = step->run.retryOf < step->run.id ? withId(attempts, step->run.retryOf) : nullptr;
    }
    return line;
}

QString named(const Attempt& attempt)
{
    return QString("Execution %1").arg(attempt.run.id);
}

/// Why a replay from `latest` might repeat what `other` did; empty if it would not.
QString whyRepeats(const Attempt& other, const Attempt& latest, bool isInLine)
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
    if (isInLine && !isSameNode)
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

bool restsOnOldKey(const Attempt& attempt, const Attempt& latest, qint64 now)
{
    constexpr qint64 keyLifeMs = 23 * 3'600'000;
    const auto isKey = [](const Check& check) {
        return check.title == idempotencyTitle && check.safety == Safety::Safe;
    };
    return attempt.failure && attempt.failure->failedNode == latest.failure->failedNode &&
           now - attempt.run.startedAt > keyLifeMs &&
           std::ranges::any_of(attempt.failure->outline.verdict.checks, isKey);
}

} // namespace

const Attempt* latestFailure(const Attempts& attempts)
{
    const auto found = std::find_if(attempts.rbegin(), attempts.rend(),
                                    [](const Attempt& attempt) { return !attempt.isSubRun && attempt.failure; });
    return found == attempts.rend() ? nullptr : &*found;
}

const Attempt* successfulRetry(const Attempts& attempts)
{
    const auto found = std::ranges::find_if(attempts, [&](const Attempt& attempt) {
        if (attempt.isSubRun || attempt.run.status != RunStatus::Success)
            return false;
        const Attempt* retried = withId(attempts, attempt.run.retryOf);
        return !retried || retried->run.status != RunStatus::Canceled;
    });
    return found == attempts.end() ? nullptr : &*found;
}

Verdict verdictOfCase(const Attempts& attempts, const CaseFacts& facts)
{
    const auto blocked = [](const QString& why) { return Verdict{{{"Run", Safety::Blocked, why}}}; };
    if (const Attempt* success = successfulRetry(attempts))
        return blocked(named(*success) + " has finished the work. Another replay would repeat it.");
    for (const Attempt& attempt : attempts) {
        if (attempt.run.isUnfinished() && !attempt.isPruned)
            return blocked(named(attempt) + ", a retry of this case, has not ended.");
    }
    const Attempt* latest = latestFailure(attempts);
    if (!latest || latest->isPruned)
        return blocked("n8n no longer has this run, so it cannot be replayed.");

    Verdict verdict = latest->failure->outline.verdict;
    const std::vector<const Attempt*> line = lineOf(attempts, *latest);
    if (std::ranges::any_of(line, [&](const Attempt* step) { return restsOnOldKey(*step, *latest, facts.now); })) {
        std::erase_if(verdict.checks, [](const Check& check) { return check.title == idempotencyTitle; });
        verdict.checks.push_back({idempotencyTitle, Safety::Risky,
                                  "The first request may have gone through about a day ago or more, and many services "
                                  "forget an idempotency key by then."});
    }
    QStringList repeats;
    if (facts.hasLostReplay)
        repeats << "An earlier replay was sent, and its run was never found.";
    for (const Attempt& other : attempts) {
        if (&other != latest)
            repeats << whyRepeats(other, *latest, std::ranges::count(line, &other) > 0);
    }
    repeats.removeAll(QString());
    if (!repeats.isEmpty())
        verdict.checks.push_back(
            {"Earlier attempts", Safety::Risky, repeats.first(std::min<qsizetype>(repeats.size(), 3)).join(' ')});
    verdict.put(facts.redelivery);
    return verdict;
}

} // namespace belay::domain
