#include "models/engine/sync/unseenruns.h"

#include "models/store/executions.h"
#include "models/store/instances.h"

#include <limits>

namespace belay::engine {

qint64 seenUpTo(store::Db& db, const store::CaseRow& row)
{
    qint64 seen = SyncPosition::parse(store::syncPosition(db, row.instanceKey)).listedUpTo(row.id.execution);
    for (const qint64 id : store::watchedRuns(db, row.instanceKey)) {
        if (id > row.id.execution && id <= seen && !store::knownRun(db, row.instanceKey, id))
            seen = id - 1;
    }
    return seen;
}

n8n::ApiResult<std::vector<domain::RunSummary>> unseenRuns(Lister& lister, const QString& workflowId, qint64 seenUpTo)
{
    constexpr qint64 anyId = std::numeric_limits<qint64>::max() - 1;
    auto rows = lister.unfinished(true, true, workflowId);
    for (Walk walk{.top = anyId, .floor = seenUpTo, .below = anyId + 1}; rows;) {
        const auto step = lister.step(walk, workflowId);
        if (!step)
            return tl::unexpected(step.error());
        if (step->isStuck) {
            return tl::unexpected(
                n8n::ApiError{n8n::ApiError::Kind::Unreadable, "n8n's list of runs breaks off. Sync first."});
        }
        std::ranges::copy(step->rows, std::back_inserter(*rows));
        if (step->isLast)
            break;
    }
    return rows;
}

} // namespace belay::engine
