#pragma once

#include "models/domain/cases/tier.h"
#include "models/domain/errorclass.h"
#include "models/store/db.h"

#include <map>

// What the policy has in hand. Times are milliseconds since 1970, and all text is redacted.
namespace belay::store {

struct CaseRow;

enum class Phase {
    Undecided,
    /// For its time, and then for its turn at its service.
    Waiting,
    /// By its node's breaker.
    Held,
    /// Its replay is queued or under way.
    Released,
    /// The policy is done with it.
    Over,
};
domain::Names namesOf(Phase);

enum class Step { Retry, Fallback, Rerun };
domain::Names namesOf(Step);

struct Schedule {
    qint64 caseKey = 0;
    qint64 instanceKey = 0;
    qint64 workflowKey = 0;
    QString node;
    QString service;
    Phase phase = Phase::Undecided;

    // The last decision, and what it was made for.
    Step step = Step::Retry;
    qint64 dueAt = 0;
    QString sentence;
    domain::ErrorClass errorClass = domain::ErrorClass::Unknown;
    domain::Tier tier = domain::Tier::Unassigned;
    qint64 policyNumber = 0;
    int attempts = 0;
    /// A place in the rule's fallbacks.
    int fallback = -1;
    /// The last fallback went ahead of the retries, which an open breaker held.
    bool isEarly = false;

    // The last replay.
    qint64 replayKey = 0;
    qint64 sentAt = 0;
    bool isProbe = false;

    // What has been used.
    std::map<domain::ErrorClass, int> retriesUsed;
    int fallbacksUsed = 0;
    bool wasRerun = false;
    /// Those that ran in n8n, whether they were charged to the budget or not.
    int replaysRun = 0;
    /// In a row.
    int unsent = 0;
    bool hasEdited = false;
    bool skipsInstruction = false;
    /// Time that does not count towards the give-up age: from `heldSince` on, if that is not 0, and `heldMs` before.
    qint64 heldSince = 0;
    qint64 heldMs = 0;

    bool isEarlyFallback() const { return step == Step::Fallback && isEarly; }
};

std::optional<Schedule> schedule(Db& db, qint64 caseKey);
void saveSchedule(Db& db, const Schedule& schedule);
void removeSchedule(Db& db, qint64 caseKey);

/// Failures before this are not the policy's: the instance had not been added, or Belay had no policy.
qint64 policySince(Db& db, qint64 instance);

/// Marks the present holder of the instance's lease as a standing engine.
void saveStanding(Db& db, qint64 instance);
bool isStandingHolder(Db& db, qint64 instance, const QString& holder);

// Each of these lists gives the keys of a few cases, to be dealt with before it is asked again.

/// Those that are new since `policySince` or have a new cause, oldest first.
std::vector<qint64> unseenCases(Db& db, qint64 instance);
void saveSeen(Db& db, qint64 caseKey);
std::vector<qint64> undecidedCases(Db& db, qint64 instance);
/// Released, and their replay has ended.
std::vector<qint64> landedCases(Db& db, qint64 instance);
/// Waiting or held, although the case or the policy has changed since. It reads all that wait.
std::vector<qint64> outdatedCases(Db& db, qint64 instance, qint64 policyNumber);
/// For each service whose turn it is, the one that is most overdue.
std::vector<qint64> dueCases(Db& db, qint64 instance);

/// The released ones since then whose replay is queued or running, and does not wait in n8n.
std::vector<Schedule> schedulesInFlight(Db& db, qint64 instance, qint64 since);

/// The cases whose retry at that node was released since then, and now waits in n8n.
std::vector<qint64> casesWaitingPast(Db& db, qint64 workflowKey, const QString& node, qint64 since);

/// Whether it has ever been taken over, assigned, snoozed, replayed, reopened or put in a bulk replay.
bool hasPersonTouched(Db& db, const CaseRow& row, qint64 execution);

/// Keeps a case in its bulk replays although the policy has let go of it, which changes its version.
void carryVersionToBatches(Db& db, qint64 caseKey, qint64 before, qint64 after);

/// Whether a sub-workflow's failure ended this run and has yet to join its case, with a tier that may be stricter.
bool awaitsSubWorkflow(Db& db, qint64 caseKey, qint64 execution);

struct ServiceTurn {
    /// By the rate limit.
    qint64 nextAt = 0;
    /// By a wait that the provider asked for.
    qint64 quietUntil = 0;

    bool isFreeAt(qint64 time) const { return nextAt <= time && quietUntil <= time; }
};
ServiceTurn serviceTurn(Db& db, const QString& service);
void saveServiceTurn(Db& db, const QString& service, const ServiceTurn& turn);

enum class BreakerMode { Auto, ForcedOpen, ForcedClosed };
domain::Names namesOf(BreakerMode);

struct Breaker {
    qint64 workflowKey = 0;
    QString node;
    BreakerMode mode = BreakerMode::Auto;
    /// Open by its own count.
    bool isTripped = false;
    /// When it last opened or closed; 0 if it never has.
    qint64 since = 0;
    /// In a row.
    int failures = 0;
    int fallbackFailures = 0;
    /// An execution.
    qint64 lastFailure = 0;
    qint64 nextProbeAt = 0;
    /// A live success has brought a probe forward since it opened.
    bool hasProbedEarly = false;

    bool isOpen() const { return mode == BreakerMode::Auto ? isTripped : mode == BreakerMode::ForcedOpen; }
};

/// A closed one where none is stored.
Breaker breaker(Db& db, qint64 workflowKey, const QString& node);
void saveBreaker(Db& db, const Breaker& breaker);
/// Those that are open or forced, of one instance or with 0 of all.
std::vector<Breaker> breakersInPlay(Db& db, qint64 instance);
/// The closed ones that have opened or closed since then.
std::vector<Breaker> breakersClosedSince(Db& db, qint64 since);

/// The cases of its node that wait and are due.
std::vector<qint64> casesDueAt(Db& db, const Breaker& breaker, bool withFallbacks);
/// Those that it holds or that wait for a retry, counted up to `limit`.
qint64 casesWaitingAt(Db& db, const Breaker& breaker, qint64 limit);
/// The held case that has been replayed least; 0 without one.
qint64 nextProbeOf(Db& db, const Breaker& breaker);
/// Its held cases wait for their turn again.
void freeHeldCases(Db& db, const Breaker& breaker);

/// Whether a run of the workflow that is no retry has succeeded between these two executions.
bool hasSuccessBetween(Db& db, qint64 instance, qint64 workflowKey, qint64 after, qint64 before);
qint64 newestExecution(Db& db, qint64 instance);

} // namespace belay::store
