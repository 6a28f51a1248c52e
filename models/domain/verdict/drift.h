#pragma once

#include "models/domain/edit/diff.h"
#include "models/domain/runs/execution.h"

// Whether a change of the workflow since a run bears on its replay. The text is not yet redacted.
namespace belay::domain {

/// For going on from `execution`, which must be one that can be replayed, in the current workflow. `writtenBefore`
/// names the nodes that wrote in other attempts.
Check checkDrift(const Execution& execution, const CurrentWorkflow& current, const QStringList& writtenBefore,
                 const EffectTable& effects);

/// For running the current workflow from the start.
Check checkUnpublished(const CurrentWorkflow& current);

/// For running the workflow as it ran, from its nodes `starts` on, although it has had these `changes` since.
Check checkOutdated(const Workflow& ran, const std::vector<int>& starts, const Changes& changes,
                    const EffectTable& effects);

/// A run's snapshot has n8n's defaults filled in. This leaves out the parameters that `saved` does not have, and with
/// them any that was taken out since.
Json withoutDefaults(Json snapshot, const Json& saved);

} // namespace belay::domain
