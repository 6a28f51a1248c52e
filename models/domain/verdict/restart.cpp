#include "models/domain/verdict/restart.h"

#include "models/domain/verdict/replayrisk.h"

#include <algorithm>

namespace belay::domain {
namespace {

enum class Written { No, Perhaps, Yes };

Written writtenBy(const Attempt& attempt, int place)
{
    const Outline& outline = attempt.failure->outline;
    const OutlineNode& node = outline.nodes[place];
    if (node.wrote)
        return Written::Yes;
    if (!mayWrite(node.effect))
        return Written::No;
    if (place == outline.failedNode) {
        const Check* own = outline.verdict.find(sideEffectsTitle);
        const bool wasRefused = own && own->safety == Safety::Safe && !outline.verdict.find(idempotencyTitle);
        return wasRefused ? Written::No : Written::Perhaps;
    }
    // n8n keeps nothing of a run that was stopped, and of a crash only what its event log had.
    const bool isRecordWhole = attempt.failure->errorClass != ErrorClass::Crashed && outline.failedNode >= 0;
    return node.state == NodeState::NotReached && isRecordWhole ? Written::No : Written::Perhaps;
}

} // namespace

Repeats repeatsFromStart(const Attempts& attempts, const CaseFacts& facts)
{
    struct Write {
        const OutlineNode* node;
        Written written;
    };
    std::vector<Write> writes;
    QStringList unknown;
    if (facts.hasLostReplay)
        unknown << "An earlier replay was sent, and its run was never found.";
    for (const Attempt& attempt : attempts) {
        if (!attempt.failure || attempt.failure->outline.nodes.empty()) {
            unknown << QString("There is no record of what execution %1 wrote.").arg(attempt.run.id);
            continue;
        }
        const std::vector<OutlineNode>& nodes = attempt.failure->outline.nodes;
        for (int place = 0; place < std::ssize(nodes); ++place) {
            const Written written = writtenBy(attempt, place);
            const auto known =
                std::ranges::find(writes, nodes[place].name, [](const Write& write) { return write.node->name; });
            if (known != writes.end())
                known->written = std::max(known->written, written);
            else if (written != Written::No)
                writes.push_back({&nodes[place], written});
        }
    }

    Repeats repeats;
    QStringList risky;
    for (const Write& write : writes) {
        const bool isHarmless = declarationOf(*write.node, facts) != nullptr;
        const QString action = write.node->action.isEmpty() ? QString() : " (" + write.node->action + ')';
        repeats.lines << write.node->name + action +
                             (write.written == Written::Yes ? " has written" : " may have written") +
                             (isHarmless ? ", and is declared idempotent." : ".");
        if (!isHarmless)
            risky << write.node->name + (write.written == Written::Yes ? "" : " (if it went through)");
    }
    repeats.lines << unknown;
    if (!risky.isEmpty())
        unknown.prepend("A replay from the start would repeat " + listed(risky) + '.');
    repeats.check = unknown.isEmpty() ? Check{sideEffectsTitle, Safety::Safe, "It repeats no write that could do harm."}
                                      : Check{sideEffectsTitle, Safety::Risky, unknown.join(' ')};
    return repeats;
}

const Attempt* firstHeldAttempt(const Attempts& attempts)
{
    const auto found = std::ranges::find_if(attempts, [](const Attempt& attempt) {
        // A copy that went on from the failed node has no trigger, and nor have its retries.
        return !attempt.isSubRun && (!attempt.isPruned || attempt.run.mode == copyMode);
    });
    return found == attempts.end() || found->run.mode == copyMode ? nullptr : &*found;
}

const IdempotentNode* declarationOf(const OutlineNode& node, const CaseFacts& facts)
{
    const auto found = std::ranges::find_if(facts.idempotentNodes, [&](const IdempotentNode& declared) {
        return declared.node == node.name && declared.type == node.type && declared.action == node.action;
    });
    return found == facts.idempotentNodes.end() ? nullptr : &*found;
}

} // namespace belay::domain
