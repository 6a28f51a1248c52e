#pragma once

#include "models/domain/json.h"
#include "models/domain/names.h"

namespace belay::domain {

enum class Safety { Safe, Risky, Blocked };
Names namesOf(Safety);

// The titles of the five checks that the verdict on a case starts with.
inline constexpr char sideEffectsTitle[] = "Side effects";
inline constexpr char redeliveryTitle[] = "Redelivery";
inline constexpr char idempotencyTitle[] = "Idempotency key";
inline constexpr char driftTitle[] = "Workflow";
inline constexpr char budgetTitle[] = "Budget and age";
/// Of the check that says where a replay can only fail again.
inline constexpr char outcomeTitle[] = "Outcome";

/// One line of a verdict.
struct Check {
    /// How a check that is `Safe` should be read.
    enum class Note {
        Passed,
        /// It had nothing to go by, or nothing to decide.
        Idle,
        /// Worth a look, although nothing would be repeated.
        Caution,
    };

    /// One of the five, or "Earlier attempts", "Finished writes" or "Run".
    QString title;
    Safety safety = Safety::Safe;
    QString detail;
    Note note = Note::Passed;
};
Names namesOf(Check::Note);

/// Whether a replay could repeat something, and why.
struct Verdict {
    std::vector<Check> checks;

    /// The worst of the checks.
    Safety safety() const;
    /// The details of the checks that decide it.
    QStringList reasons() const;

    /// In place of any others with its title, and in the order of the five.
    void put(Check check);
    /// Null without one.
    const Check* find(const QString& title) const;
};

/// The list of its checks.
Json toJson(const Verdict& verdict);
Verdict verdictFromJson(const Json& stored);

/// Which workflow a replay runs: the snapshot stored with the run, or what the editor holds now.
enum class WorkflowChoice { Original, Current };
Names namesOf(WorkflowChoice);

} // namespace belay::domain
