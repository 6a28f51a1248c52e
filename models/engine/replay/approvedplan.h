#pragma once

#include "models/domain/verdict/plan.h"
#include "models/store/db.h"

namespace belay::engine {

/// Why `plan`, worked out just now from what the replay really holds, is not the one that its approver was `shown`;
/// empty if it is. Whoever asks for a replay stores both, so the digest alone does not tie one to the other.
QString whyNotAsApproved(store::Db& db, const domain::Plan& plan, const std::optional<domain::Plan>& shown);

} // namespace belay::engine
