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
    /// Failed cases in a row that open it; 0 for no breaker.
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
    /// Whether the workflow's override changes anything that `decide` reads.
    bool overridesDecisions(Tier tier, const QString& workflow) const;
    /// Keeps what `rule` has apart from the tier's, and drops the override where that is nothing.
    void setOverride(Tier tier, const QString& workflow, const TierRule& rule);
    bool operator==(const Policy&) const = default;
};

Policy defaultPolicy();

/// Retries, fallbacks and the next day's rerun together: of a node's ten replays, one is left for a person.
constexpr int maxRetries = 9;
constexpr int maxFallbacks = 5;
constexpr double maxFactor = 10;
constexpr int maxBreakerFailures = 1000;
constexpr int maxRetriesPerMinute = 6000;
/// For a wait, its cap, the breaker's probe and each timeout.
constexpr qint64 maxWaitMs = 86'400'000;
/// For the give-up age and the time to respond.
constexpr qint64 maxAgeMs = 30 * maxWaitMs;
constexpr qsizetype maxPolicyLength = 1 << 20;

/// False for the classes that no policy may retry.
bool mayRetry(ErrorClass errorClass);

struct PolicyProblem {
    /// As in the JSON form: "tiers.L2.retries.first_wait".
    QString field;
    QString message;
};
std::vector<PolicyProblem> problemsOf(const Policy& policy);

class Redactor;
/// The typed texts in which `redactor` would mask something. A policy is stored and exported as it is.
std::vector<PolicyProblem> secretsIn(const Policy& policy, const Redactor& redactor);

/// Names the first few fields; no error without problems.
Result<> refusalOf(const std::vector<PolicyProblem>& problems);

/// An error names the field.
Result<Policy> policyFromJson(const QString& text);
Json toJson(const Policy& policy);
Changes policyChanges(const Policy& before, const Policy& after);

struct PolicyField {
    /// "retries.first_wait"
    QString name;
    /// JSON text.
    QString value;

    bool operator==(const PolicyField&) const = default;
};
using PolicyFields = std::vector<PolicyField>;

/// Always the same names, in the same order.
PolicyFields fieldsOf(const TierRule& rule);
/// The fields that one of `Policy::overrides` names.
PolicyFields fieldsOfOverride(const QString& text);

/// Sets one field of "L3", "INSTANCE/WORKFLOW_ID" or "all" to JSON or bare text. Without a value, the field goes back
/// to its default or its tier.
Result<Policy> withField(Policy policy, const QString& scope, const QString& field,
                         const std::optional<QString>& typed);

/// The policy's times to respond, quick enough to ask for each row of the queue.
class ResponseTimes {
public:
    explicit ResponseTimes(const Policy& policy);

    qint64 within(Tier tier, const QString& workflow) const;
    bool operator==(const ResponseTimes&) const = default;

private:
    std::map<Tier, qint64> m_byTier;
    std::map<QString, qint64> m_byWorkflow;
};

/// "2 s", "1 min 30 s"; and back, from the ways that people type it.
QString durationText(qint64 ms);
std::optional<qint64> durationFrom(const QString& typed);

} // namespace belay::domain
