#pragma once

#include "models/domain/cases/tier.h"
#include "models/domain/edit/diff.h"
#include "models/domain/edit/edit.h"
#include "models/domain/errorclass.h"

#include <map>

// Times are in milliseconds, and 0 stands for none.
namespace belay::domain {

enum class Jitter {
    None,
    /// Adds up to a second.
    Add,
    /// Anywhere between 0 and the wait.
    Full,
};
Names namesOf(Jitter);

struct RetrySchedule {
    int count = 0;
    qint64 firstWaitMs = 0;
    double factor = 1;
    qint64 capMs = 0;
    Jitter jitter = Jitter::None;
    /// No retry starts later than this after the case's first failure.
    qint64 giveUpAfterMs = 0;

    /// Before retry 1, 2, 3 and so on, without jitter.
    qint64 waitBefore(int retry) const;
    bool operator==(const RetrySchedule&) const = default;
};

/// For a workflow's node.
struct BreakerRule {
    /// Failures in a row that open it; 0 for no breaker.
    int opensAfter = 0;
    qint64 probeAfterMs = 0;

    bool operator==(const BreakerRule&) const = default;
};

/// A stored edit, which is tried once when the retries are used up.
struct Fallback {
    QString name;
    /// Puts this model in the place of the one that the failed node asks, whatever its type. Else `edit` applies.
    QString model;
    Edit edit;

    bool operator==(const Fallback&) const = default;
};

/// Where a case goes when its retries and fallbacks are used up.
enum class LastResort { Person, NextDay, DeadLetter, Discard };
Names namesOf(LastResort);

enum class Alert { PhoneAndGroup, GroupAndOwner, Group, WeeklyReport };
Names namesOf(Alert);

/// Makes a case urgent where a field of the run passes a limit.
struct AmountRule {
    /// Whose output has the field; empty for the failed node's input.
    QString node;
    /// A JSON Pointer into each item.
    QString pointer;
    /// A decimal number.
    QString limit;

    bool operator==(const AmountRule&) const = default;
};

/// One row of the table, or what holds for one workflow.
struct TierRule {
    RetrySchedule retries;
    /// The classes that retry, each with the most retries that it may use of `retries.count`; 0 allows all of them.
    std::map<ErrorClass, int> budgets;
    /// Added to the prompt when `model_output` is retried.
    QString stricterInstruction;
    BreakerRule breaker;
    std::vector<Fallback> fallbacks;
    LastResort lastResort = LastResort::Person;

    qint64 flowTimeoutMs = 0;
    qint64 requestTimeoutMs = 0;
    qint64 localModelTimeoutMs = 0;
    Alert alert = Alert::Group;
    qint64 respondWithinMs = 0;
    std::optional<AmountRule> amount;

    bool operator==(const TierRule&) const = default;
};

struct Policy {
    /// L1 to L4.
    std::map<Tier, TierRule> tiers;
    /// By "INSTANCE/WORKFLOW_ID": JSON text with only the fields that differ from the workflow's tier.
    std::map<QString, QString> overrides;
    /// Automatic retries to one service, over all workflows.
    int retriesPerMinute = 0;

    /// An unassigned workflow, and one in L1 whatever its override says, gets a rule that does nothing by itself.
    TierRule ruleFor(Tier tier, const QString& workflow) const;
    /// Keeps what `rule` has apart from the tier's, and drops the override where that is nothing.
    void setOverride(Tier tier, const QString& workflow, const TierRule& rule);
    bool operator==(const Policy&) const = default;
};

Policy defaultPolicy();

struct PolicyProblem {
    /// As in the JSON form: "tiers.L2.retries.first_wait".
    QString field;
    QString message;
};
std::vector<PolicyProblem> problemsOf(const Policy& policy);

/// An error names the field.
Result<Policy> policyFromJson(const QString& text);
Json toJson(const Policy& policy);
Changes policyChanges(const Policy& before, const Policy& after);

/// "2 s", "1 min 30 s"; and back, from the ways that people type it.
QString durationText(qint64 ms);
std::optional<qint64> durationFrom(const QString& typed);

} // namespace belay::domain
