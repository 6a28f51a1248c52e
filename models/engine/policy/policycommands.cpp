#include "models/engine/policy/policycommands.h"

#include "models/engine/guards.h"
#include "models/engine/rulecommands.h"
#include "models/store/audit.h"
#include "models/store/policies.h"
#include "models/store/workflows.h"

namespace belay::engine {
namespace {

using namespace domain;

/// An override whose name differs from its workflow's only in letter case would silently never apply.
Result<> checkOverrideNames(store::Db& db, const Policy& policy)
{
    QMultiHash<QString, QString> known;
    for (const store::WorkflowRow& workflow : store::workflows(db))
        known.insert(workflow.fullId().toLower(), workflow.fullId());
    std::vector<PolicyProblem> problems;
    for (const auto& entry : policy.overrides) {
        const QStringList alike = known.values(entry.first.toLower());
        if (!alike.isEmpty() && !alike.contains(entry.first))
            problems.push_back({"overrides." + entry.first, "Write it as " + alike.front() + '.'});
    }
    return refusalOf(problems);
}

/// The version, and then one side of each change, whole.
QString sideOf(qint64 number, const Changes& changes, QString Change::*side)
{
    QStringList lines = {QString("version %1").arg(number)};
    for (const Change& change : changes) {
        const QString& value = change.*side;
        lines << change.subject + ' ' + change.pointer + ": " + (value.isEmpty() ? "as its tier" : value);
    }
    return lines.join('\n');
}

} // namespace

Result<> checkPolicy(store::Db& db, const Policy& policy)
{
    return refusalOf(problemsOf(policy))
        .and_then([&] { return refusalOf(secretsIn(policy, currentRules(db).redactor)); })
        .and_then([&] { return checkOverrideNames(db, policy); });
}

Result<qint64> savePolicy(store::Store& store, const Policy& policy, qint64 basedOn, const QString& reason)
{
    if (const Result<> checked = checkReason(reason, false); !checked)
        return fail(checked.error());
    return store.write([&](store::Db& db) -> Result<qint64> {
        const Result<> allowed =
            requireRole(db, roleToSavePolicy, "policy_saved").and_then([&] { return checkPolicy(db, policy); });
        if (!allowed)
            return fail(allowed.error());
        const Redactor redactor = currentRules(db).redactor;
        const store::PolicyVersion current = store::currentPolicy(db);
        if (current.number != basedOn) {
            const QString who = current.number == 0 ? QString() : ", saved by " + current.savedBy;
            const QString why = QString("This edit is based on version %1 of the policy, but the current one is %2%3. "
                                        "Nothing was saved.")
                                    .arg(QString::number(basedOn), QString::number(current.number), who);
            store::appendAudit(db, {.action = "refused", .reason = redactor.redact("policy_saved: " + why)});
            return fail(Error::Code::HeldBack, why);
        }
        const Changes changes = policyChanges(current.policy, policy);
        if (changes.empty())
            return current.number;
        const qint64 number = store::insertPolicy(db, policy, redactor.redact(reason));
        store::appendAudit(db, {.action = "policy_saved",
                                .before = redactor.redact(sideOf(current.number, changes, &Change::before)),
                                .after = redactor.redact(sideOf(number, changes, &Change::after)),
                                .reason = redactor.redact(reason)});
        return number;
    });
}

Result<> setPaused(store::Store& store, bool isPaused, const QString& reason)
{
    const QString action = isPaused ? "policy_paused" : "policy_resumed";
    const auto change = [&](store::Db& db) -> Result<> {
        if (Result<> allowed = requireRole(db, isPaused ? roleToPause : roleToResume, action); !allowed)
            return allowed;
        if (store::pausedBy(db).isEmpty() != isPaused)
            return {};
        store::savePausedBy(db, isPaused ? db.user() : QString());
        const Redacted running = Redacted::literal("running");
        const Redacted paused = Redacted::literal("paused");
        store::appendAudit(db, {.action = action,
                                .before = isPaused ? running : paused,
                                .after = isPaused ? paused : running,
                                .reason = currentRules(db).redactor.redact(reason)});
        return {};
    };
    return checkReason(reason, false).and_then([&] { return store.write(change); });
}

} // namespace belay::engine
