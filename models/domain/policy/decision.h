#pragma once

#include "models/domain/policy/policy.h"

namespace belay::domain {

/// All that the policy knows of a case that has just failed, or failed again.
struct Situation {
    Tier tier = Tier::Unassigned;
    ErrorClass errorClass = ErrorClass::Unknown;
    /// Why a replay is not safe without a person; empty where it is.
    QString whyNotSafe;
    /// It failed before its workflow got its tier, or before Belay was connected.
    bool predatesTier = false;
    bool isManualRun = false;
    bool isUrgent = false;
    /// The failed node asks a model.
    bool asksModel = false;
    /// By the policy so far, for this case.
    std::map<ErrorClass, int> retriesUsed;
    /// The place after the last one used, since some may not fit: see `spend`.
    int fallbacksUsed = 0;
    bool wasRerun = false;
    /// What the provider's message asks for.
    qint64 askedWaitMs = 0;
    qint64 firstFailedAt = 0;
    qint64 failedAt = 0;
    qint64 now = 0;
    /// The failed node and its sub-nodes. A stored edit fits where it changes one of them, or the input.
    QStringList failedNodes;
    /// See `Policy::overridesDecisions`.
    bool isOverridden = false;
};

struct Decision {
    enum class Kind { Retry, Fallback, NextDay, Person, DeadLetter, Discard };

    Kind kind = Kind::Person;
    /// For the first three.
    qint64 dueAt = 0;
    /// A place in the rule's fallbacks.
    int fallback = -1;
    bool addsStricterInstruction = false;
    /// Which rule decided, and why.
    QString sentence;
};
Names namesOf(Decision::Kind);

/// The one function that decides, for the engine and for the editor's look back. `random` is from 0 to below 1.
Decision decide(const TierRule& rule, const Situation& situation, double random);

/// Counts a decision that was carried out against the case's budgets.
void spend(Situation& situation, const Decision& decision);

/// The local hour at which the next day's reruns are due.
constexpr int rerunHour = 6;

/// The wait that a message such as "Please try again in 20s" asks for; 0 without one.
qint64 askedWaitIn(const QString& message);
/// For n8n's error object: its messages in full, and a Retry-After header where it kept one.
qint64 askedWaitInError(const Json& error);

} // namespace belay::domain
