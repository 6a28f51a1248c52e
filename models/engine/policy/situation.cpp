#include "models/engine/policy/situation.h"

#include "models/domain/runs/rundata.h"
#include "models/engine/policy/policycommands.h"
#include "models/store/casedetail.h"
#include "models/store/policies.h"
#include "models/store/workflows.h"

#include <algorithm>

namespace belay::engine {
namespace {

using namespace domain;

constexpr qint64 lookBackMs = 7 * qint64{86'400'000};

/// The failed node, then what feeds it other than with items: its model, its parser, their models.
std::vector<int> failedNodeWithSubNodes(const Outline& outline)
{
    std::vector<int> places;
    if (outline.failedNode >= 0)
        places.push_back(outline.failedNode);
    for (size_t next = 0; next < places.size(); ++next) {
        for (const Edge& edge : outline.edges) {
            if (!edge.carriesItems() && edge.to == places[next] && std::ranges::count(places, edge.from) == 0)
                places.push_back(edge.from);
        }
    }
    return places;
}

/// Failures that any policy treats alike.
struct Likeness {
    ErrorClass errorClass = ErrorClass::Unknown;
    bool isSafe = false;
    bool isUrgent = false;
    bool asksModel = false;
    qint64 askedWaitMs = 0;
    QString failedNodes;

    bool operator<(const Likeness& other) const
    {
        const auto fields = [](const Likeness& of) {
            return std::tie(of.errorClass, of.isSafe, of.isUrgent, of.asksModel, of.askedWaitMs, of.failedNodes);
        };
        return fields(*this) < fields(other);
    }
};

struct Group {
    Situation situation;
    qint64 count = 0;
    qint64 tokens = 0;
    LikelyCost cost = {};
};

/// Providers ask for waits to the millisecond, which would give each failure a group of its own.
qint64 roundedUp(qint64 ms)
{
    const qint64 step = ms <= 60'000 ? 5000 : ms <= 3'600'000 ? 300'000 : 3'600'000;
    return (ms + step - 1) / step * step;
}

/// Follows the group's cases until the policy is done with them.
void addCourse(LookBack& total, const TierRule& rule, const Group& group)
{
    using enum Decision::Kind;
    total.failures += group.count;
    Situation situation = group.situation;
    for (bool isFirst = true;; isFirst = false) {
        // The least jitter leaves room for the most retries before the give-up age.
        const Decision decision = decide(rule, situation, 0);
        switch (decision.kind) {
        case Person:
            (isFirst ? total.straightToPerson : total.thenToPerson) += group.count;
            return;
        case DeadLetter:
            total.deadLetters += group.count;
            return;
        case Discard:
            total.discarded += group.count;
            return;
        case Fallback:
            total.fallbacksAtMost += group.count;
            break;
        case Retry:
        case NextDay:
            total.retriesAtMost += group.count;
            break;
        }
        total.tokensAtMost += group.tokens;
        total.costAtMost += group.cost;
        spend(situation, decision);
        situation.now = situation.failedAt = decision.dueAt;
    }
}

} // namespace

Situation situationOf(const Failure& failure, const Verdict& verdict)
{
    Situation situation{.errorClass = failure.errorClass, .askedWaitMs = askedWaitIn(failure.message)};
    if (verdict.safety() != Safety::Safe)
        situation.whyNotSafe = verdict.reasons().join(' ');
    for (const int place : failedNodeWithSubNodes(failure.outline)) {
        const OutlineNode& node = failure.outline.nodes[place];
        situation.failedNodes << node.name;
        situation.asksModel = situation.asksModel || node.effect == Effect::Model;
    }
    return situation;
}

Situation situationOf(store::Db& db, const store::CaseRow& row, const Attempts& attempts)
{
    const Attempt* latest = latestFailure(attempts);
    Situation situation = situationOf(latest ? *latest->failure : Failure(), store::caseVerdict(db, row, attempts));
    const store::WorkflowRow workflow = store::workflow(db, row.workflowKey);
    situation.tier = workflow.tier == Tier::Unassigned && row.tier != Tier::L1 ? Tier::Unassigned : row.tier;
    situation.predatesTier = row.failedAt < store::tierSince(db, row.key);
    situation.isManualRun = row.isManual;
    situation.isUrgent = row.isUrgent;
    situation.isOverridden = store::currentPolicy(db).policy.overridesDecisions(situation.tier, workflow.fullId());
    situation.firstFailedAt = row.failedAt;
    situation.now = db.now();
    // n8n's clock can be ahead of this one.
    situation.failedAt =
        latest && latest->run.stoppedAt != 0 ? std::min(latest->run.stoppedAt, situation.now) : situation.now;
    // The failure's message is cut short, and providers name the wait last. The data can be large, and this
    // runs each time that a case is shown, so it is read only where a retry could follow.
    const bool mayRetry = !needsApproval(situation.tier) && situation.tier != Tier::Unassigned &&
                          !situation.predatesTier && situation.whyNotSafe.isEmpty();
    if (latest && mayRetry && (situation.errorClass == ErrorClass::Quota || isTransient(situation.errorClass))) {
        const auto data = store::runData(db, row.instanceKey, latest->run.id);
        situation.askedWaitMs = std::max(situation.askedWaitMs, askedWaitInError(rundata::error(*data)));
    }
    return situation;
}

struct RecentFailures::Groups {
    /// By tier and "INSTANCE/WORKFLOW_ID".
    std::map<std::pair<Tier, QString>, std::map<Likeness, Group>> byWorkflow;
};

Result<std::shared_ptr<const RecentFailures>> RecentFailures::read(store::Store& store, const std::stop_token& stop)
{
    return store.read([&](store::Db& db) -> std::shared_ptr<const RecentFailures> {
        const auto groups = std::make_shared<Groups>();
        const qint64 now = db.now();
        store::forEachFirstFailure(db, now - lookBackMs, [&](const store::FirstFailure& first) {
            if (stop.stop_requested())
                throw store::Abort{{Error::Code::Failed, "Reading the recent failures was cancelled."}};
            const Outline& outline = first.failure.outline;
            Situation situation = situationOf(first.failure, outline.verdict);
            situation.tier = first.tier;
            situation.isUrgent = first.isUrgent;
            situation.askedWaitMs = roundedUp(situation.askedWaitMs);
            situation.firstFailedAt = situation.failedAt = situation.now = now;
            const Likeness likeness{situation.errorClass,  situation.whyNotSafe.isEmpty(),
                                    situation.isUrgent,    situation.asksModel,
                                    situation.askedWaitMs, situation.failedNodes.join('\n')};
            Group& group = groups->byWorkflow[{first.tier, first.workflow}][likeness];
            if (group.count++ == 0)
                group.situation = std::move(situation);
            // A replay goes on from the failed node, so only its tokens are used again.
            for (const int place : failedNodeWithSubNodes(outline))
                group.tokens += outline.nodes[place].tokens;
        });
        std::map<QString, store::Spend> lost;
        for (const store::CostRow& row :
             store::costReport(db, {.from = now - lookBackMs, .isOnlyLost = true}).workflows)
            lost[row.key] = row.spend;
        for (auto& workflow : groups->byWorkflow) {
            for (auto& entry : workflow.second)
                entry.second.cost = costOfTokens(lost[workflow.first.second], entry.second.tokens);
        }
        const auto failures = std::make_shared<RecentFailures>();
        failures->m_groups = groups;
        return failures;
    });
}

LookBack RecentFailures::lookBack(const Policy& policy, std::optional<Tier> tier, const QString& workflow) const
{
    LookBack total;
    for (const auto& [key, groups] : m_groups->byWorkflow) {
        if (workflow.isEmpty() ? tier && key.first != *tier : key.second != workflow)
            continue;
        const TierRule rule = policy.ruleFor(key.first, key.second);
        for (const auto& entry : groups)
            addCourse(total, rule, entry.second);
    }
    return total;
}

} // namespace belay::engine
