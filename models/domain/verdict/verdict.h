#pragma once

#include "models/domain/names.h"

namespace belay::domain {

enum class Safety { Safe, Risky, Blocked };
Names namesOf(Safety);

/// The title of the check that a verdict rests on where a write is safe only by its key.
inline constexpr char idempotencyTitle[] = "Idempotency key";

/// One line of a verdict.
struct Check {
    /// "Side effects", "Idempotency key", "Earlier attempts", "Workflow" or "Run".
    QString title;
    Safety safety = Safety::Safe;
    QString detail;
};

/// Whether a replay could repeat something, and why.
struct Verdict {
    std::vector<Check> checks;

    /// The worst of the checks.
    Safety safety() const;
    /// The details of the checks that decide it.
    QStringList reasons() const;
};

/// Which workflow a replay runs: the snapshot stored with the run, or what the editor holds now.
enum class WorkflowChoice { Original, Current };
Names namesOf(WorkflowChoice);

} // namespace belay::domain
