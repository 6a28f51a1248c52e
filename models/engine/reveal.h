#pragma once

#include "models/domain/cases/runid.h"
#include "models/domain/edit/diff.h"
#include "models/store/store.h"

#include <stop_token>

namespace belay::engine {

/// Fetches an execution of a case from n8n, logs that, and only then returns its data with nothing masked, in the
/// shape of `domain::rundata`. Show it; never store it. Takes an operator.
Result<std::shared_ptr<const Json>> reveal(store::Store& store, const domain::RunId& execution, const QString& reason,
                                           const std::stop_token& stop = {});

/// What was typed for the case's replay that has not ended, with nothing masked, so that an approver need not approve a
/// mask. Empty where there is no edit; else it is logged.
Result<domain::Changes> revealEdit(store::Store& store, const domain::RunId& id, const QString& reason);

} // namespace belay::engine
