#include "models/engine/auto/casepolicy.h"

#include "models/domain/verdict/replayrisk.h"
#include "models/engine/auto/policyedit.h"
#include "models/engine/policy/situation.h"
#include "models/store/executions.h"
#include "models/store/instances.h"
#include "models/store/policies.h"
#include "models/store/restored.h"
#include "models/store/workflows.h"

namespace belay::engine {
namespace {

using namespace domain;
using Kind = Decision::Kind;
using store::Phase;
using store::Step;

/// A queued replay that is older was left by an engine that stopped, and takes its turn anew.
constexpr qint64 maxQueuedMs = 60'000;

std::optional<Step> stepOf(Kind kind)
{
    return kind == Kind::Retry      ? Step::Retry
           : kind == Kind::Fallback ? Step::Fallback
           : kind == Kind::NextDay  ? std::optional(Step::Rerun)
                                    : std::nullopt;
}

Ruling toPerson(const QString& sentence)
{
    return {{.sentence = sentence}};
}

bool hasWriteAhead(const Outline& outline)
{
    return std::ranges::any_of(
        outline.nodes, [](const OutlineNode& node) { return node.state != NodeState::Done && mayWrite(node.effect); });
}

/// Why a scheduled case has not gone yet; empty where only its time has to come.
QString whyWaiting(store::Db& db, const store::Schedule& schedule)
{
    if (const QString person = store::pausedBy(db); !person.isEmpty())
        return person + " has paused all automatic action.";
    if (const store::Breaker breaker = store::breaker(db, schedule.workflowKey, schedule.node); breaker.isOpen()) {
        if (breaker.mode == store::BreakerMode::ForcedOpen)
            return "The breaker of " + schedule.node + " is forced open, and holds it.";
        if (schedule.phase == Phase::Held || schedule.step == Step::Retry)
            return "The breaker of " + schedule.node + " is open, and holds it until a probe succeeds.";
    }
    if (store::serviceTurn(db, schedule.service).quietUntil > std::max(db.now(), schedule.dueAt))
        return "It waits longer, as " + schedule.service + " has asked.";
    if (!std::ranges::any_of(store::instances(db), [&](const store::Instance& instance) {
            return instance.key == schedule.instanceKey && instance.isWatched;
        }))
        return "It waits until the window or `belay-cli watch` runs.";
    return {};
}

} // namespace

bool Ruling::bearsOut(const store::Schedule& schedule) const
{
    return step == schedule.step && fallback == schedule.fallback;
}

CasePolicy::CasePolicy(store::Db& db, const store::CaseRow& row, const store::Schedule& schedule)
    : m_db(db), m_row(row), m_schedule(schedule), m_attempts(store::attemptsOf(db, row.key)),
      m_situation(situationOf(db, row, m_attempts)),
      m_rule(store::currentPolicy(db).policy.ruleFor(m_situation.tier, row.id.instance + '/' + row.workflowId))
{
    m_situation.retriesUsed = schedule.retriesUsed;
    m_situation.fallbacksUsed = schedule.fallbacksUsed;
    m_situation.wasRerun = schedule.wasRerun;
    m_situation.firstFailedAt += schedule.heldMs + (schedule.heldSince != 0 ? db.now() - schedule.heldSince : 0);
    // The wait for the next day's batch is the policy's own, so only the time since that was due counts.
    if (const qint64 age = m_rule.retries.giveUpAfterMs; schedule.step == Step::Rerun && !schedule.wasRerun && age > 0)
        m_situation.firstFailedAt = std::min(schedule.dueAt, db.now()) - age - 1;
    if (schedule.skipsInstruction)
        m_rule.stricterInstruction.clear();
}

Ruling CasePolicy::decide(double random, bool skipsRetries) const
{
    // The tier's own word comes first, since it holds whatever else is true of the case.
    if (m_situation.tier == Tier::L1 || m_situation.tier == Tier::Unassigned || m_row.isManual) {
        Ruling ruling{domain::decide(m_rule, m_situation, random)};
        ruling.isOutOfScope = m_situation.tier != Tier::L1 || m_situation.predatesTier || m_row.isManual;
        return ruling;
    }
    if (const QString why = whyOutOfScope(); !why.isEmpty())
        return {{.sentence = why}, {}, {}, true};
    if (const QString why = whyAPersons(); !why.isEmpty())
        return toPerson(why);

    TierRule rule = m_rule;
    QString skipped;
    while (true) {
        Ruling ruling{decideBy(rule, random, skipsRetries)};
        ruling.step = stepOf(ruling.kind);
        if (const QString why = ruling.step ? whyNoReplay(ruling) : QString(); !why.isEmpty())
            return toPerson(why);
        Result<Edit> edit = ruling.step ? editFor(ruling) : Edit();
        if (edit) {
            ruling.edit = std::move(*edit);
            ruling.sentence += skipped;
            return ruling;
        }
        if (ruling.kind == Kind::Fallback) {
            const Fallback misfit = std::exchange(rule.fallbacks[ruling.fallback], {});
            skipped += " The fallback " + misfit.name + " is skipped. " + edit.error().message;
        } else {
            rule.stricterInstruction.clear();
            skipped += " The stricter instruction is left out. " + edit.error().message;
        }
    }
}

Decision CasePolicy::decideBy(const TierRule& rule, double random, bool skipsRetries) const
{
    Situation situation = m_situation;
    if (skipsRetries) {
        situation.retriesUsed[situation.errorClass] = rule.retries.count;
        Decision decision = domain::decide(rule, situation, random);
        if (decision.kind == Kind::Fallback) {
            decision.sentence =
                QString("The breaker of %1 is open, so %2 falls back to %3 at once.")
                    .arg(m_row.failedNode, nameOf(situation.tier), rule.fallbacks[decision.fallback].name);
        }
        return decision;
    }
    // Fallbacks that went ahead of the retries have left those unused.
    situation.fallbacksUsed = m_schedule.isEarly ? 0 : situation.fallbacksUsed;
    Decision decision = domain::decide(rule, situation, random);
    return decision.kind == Kind::Retry ? decision : domain::decide(rule, m_situation, random);
}

Result<Edit> CasePolicy::editFor(const Decision& decision) const
{
    if (decision.kind != Kind::Fallback && !decision.addsStricterInstruction && !m_schedule.hasEdited)
        return {};
    PolicyEdit edit(latest()->failure->outline, store::runData(m_db, m_row.instanceKey, latest()->run.id));
    if (m_schedule.hasEdited)
        edit.restore(*store::runData(m_db, m_row.instanceKey, m_row.id.execution));
    const Result<> fits = decision.kind == Kind::Fallback    ? edit.useFallback(m_rule.fallbacks[decision.fallback])
                          : decision.addsStricterInstruction ? edit.addInstruction(m_rule.stricterInstruction)
                                                             : Result<>();
    return fits.map([&] { return edit.steps(); });
}

QString CasePolicy::whyOutOfScope() const
{
    if (m_row.failedAt < store::policySince(m_db, m_row.instanceKey))
        return "It failed before the policy came into force for this instance, so it goes to a person.";
    if (m_row.failedAt < store::restoredAt(m_db))
        return "It failed before the database was restored from a backup, so it goes to a person.";
    if (m_situation.predatesTier)
        return domain::decide(m_rule, m_situation, 0).sentence;
    const qint64 age = m_rule.retries.giveUpAfterMs;
    if (m_schedule.dueAt == 0 && age > 0 && m_situation.now - m_row.failedAt > age) {
        return QString("%1 gives up after %2, and could not act on it in that time, so it goes to a person.")
            .arg(nameOf(m_situation.tier), durationText(age));
    }
    return {};
}

QString CasePolicy::whyAPersons() const
{
    if (!latest())
        return "Nothing in it has failed.";
    // A sub-workflow's run was a case of its own until its parent failed.
    const auto isTouched = [&](const Attempt& attempt) {
        return (attempt.isSubRun || attempt.run.id == m_row.id.execution) &&
               store::hasPersonTouched(m_db, m_row, attempt.run.id);
    };
    if (std::ranges::any_of(m_attempts, isTouched))
        return "A person has taken it in hand, so the policy leaves it to them.";
    if (std::ranges::count(m_attempts, false, &Attempt::isSubRun) > m_schedule.replaysRun + 1)
        return "Someone has retried it in n8n, so the policy leaves it to them.";
    const auto isUnassigned = [&](const Attempt& attempt) {
        return attempt.isSubRun &&
               store::workflow(m_db, store::workflowKey(m_db, m_row.instanceKey, attempt.run.workflowId)).tier ==
                   Tier::Unassigned;
    };
    if (std::ranges::any_of(m_attempts, isUnassigned))
        return "It failed in a sub-workflow that has no tier, so it goes to a person.";
    if (const Attempt* first = attemptWithId(m_attempts, m_row.id.execution); first && first->run.mode == "integrated")
        return "It is a sub-workflow's run, and a retry would not continue its caller, so it goes to a person.";
    return {};
}

QString CasePolicy::whyNoReplay(const Ruling& ruling) const
{
    const Outline& outline = latest()->failure->outline;
    const bool hidesSuccesses =
        std::ranges::count(outline.verdict.checks, QString(successesNotSaved), &Check::detail) > 0 ||
        (!store::workflow(m_db, m_row.workflowKey).savesSuccesses && hasWriteAhead(outline));
    if (hidesSuccesses) {
        return "n8n does not save this workflow's successes, so a retry made there would leave no trace, and a write "
               "is still ahead. It goes to a person.";
    }
    if (ruling.kind == Kind::Fallback || outline.failedNode < 0)
        return {};
    // Either gets the same input again, and nothing outside has a say in what comes of it.
    const OutlineNode& failed = outline.nodes[outline.failedNode];
    if (failed.type.endsWith(".stopAndError") ||
        (m_situation.errorClass == ErrorClass::ModelOutput && !m_situation.asksModel && failed.effect == Effect::None))
        return "A retry can only fail again, since the nodes before " + failed.name +
               " do not run again. It goes to a person.";
    return {};
}

QString CasePolicy::service() const
{
    const Outline* outline = latest() ? &latest()->failure->outline : nullptr;
    if (!outline || outline->failedNode < 0)
        return m_row.workflowId;
    const OutlineNode* caller = &outline->nodes[outline->failedNode];
    for (const Edge& edge : outline->edges) {
        if (edge.to == outline->failedNode && edge.kind == "ai_languageModel")
            caller = &outline->nodes[edge.from];
    }
    // The action of a request is "GET api.example.com/v1/things", with "{…}" for an expression.
    const QString host = caller->action.section(' ', 1).section('/', 0, 0).toLower();
    if (caller->type.endsWith(".httpRequest") && !host.isEmpty() && !host.startsWith('{'))
        return host;
    return caller->type.isEmpty() ? m_row.workflowId : caller->type;
}

bool isScheduled(CaseState state)
{
    return state == CaseState::RetryScheduled || state == CaseState::Deferred;
}

bool isAutomatic(const store::Replay& replay)
{
    return replay.requestedBy == store::engineActor;
}

QString whyNotSentByPolicy(store::Db& db, const store::CaseRow& row, const store::Replay& replay)
{
    const std::optional<store::Schedule> schedule = store::schedule(db, row.key);
    if (!schedule || schedule->replayKey != replay.key || db.now() - replay.changedAt > maxQueuedMs)
        return "It has missed its turn.";
    if (!store::pausedBy(db).isEmpty())
        return "All automatic action has been paused.";
    const store::Breaker breaker = store::breaker(db, schedule->workflowKey, schedule->node);
    const bool passesOpenBreaker = schedule->isProbe || schedule->step == Step::Fallback;
    if (breaker.isOpen() && (breaker.mode == store::BreakerMode::ForcedOpen || !passesOpenBreaker))
        return "The breaker of " + schedule->node + " has opened.";
    if (store::serviceTurn(db, schedule->service).quietUntil > db.now())
        return schedule->service + " has asked for a wait.";
    if (store::awaitsSubWorkflow(db, row.key, replay.execution))
        return "The failure of its sub-workflow has yet to join it.";
    const Ruling ruling = CasePolicy(db, row, *schedule).decide(0, schedule->isEarlyFallback());
    if (!ruling.step)
        return ruling.sentence;
    return ruling.bearsOut(*schedule) && toText(ruling.edit) == toText(replay.choice.edit) ? QString()
                                                                                           : "The policy has changed.";
}

store::CaseDetail caseDetailWithDecision(store::Db& db, qint64 key)
{
    store::CaseDetail detail = store::caseDetail(db, key);
    const store::CaseRow& row = detail.row;
    const store::Schedule schedule = store::schedule(db, key).value_or(store::Schedule());
    if (isScheduled(row.state)) {
        detail.decision = (schedule.sentence + ' ' + whyWaiting(db, schedule)).trimmed();
        detail.nextRetryAt = schedule.phase == Phase::Held ? 0 : row.dueAt;
    } else if (!schedule.sentence.isEmpty() && schedule.phase != Phase::Undecided) {
        detail.decision = schedule.sentence;
    } else if (isOpen(row.state) && latestFailure(detail.attempts)) {
        const Ruling ruling = CasePolicy(db, row, schedule).decide();
        const QString person = store::pausedBy(db);
        const QString when = person.isEmpty() ? "once the window or `belay-cli watch` takes it up"
                                              : "once the pause that " + person + " set is over";
        detail.decision =
            ruling.kind == Kind::Person ? ruling.sentence : "The policy acts on it " + when + ": " + ruling.sentence;
    }
    const auto urgency = std::ranges::find(detail.history, QString("urgent"), &store::AuditEntry::action);
    if (urgency != detail.history.end())
        detail.decision = (detail.decision + ' ' + urgency->reason).trimmed();
    return detail;
}

} // namespace belay::engine
