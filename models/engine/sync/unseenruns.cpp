#include "models/engine/sync/unseenruns.h"

#include "models/engine/sync/hiddenruns.h"
#include "models/store/executions.h"
#include "models/store/instances.h"

#include <limits>

namespace belay::engine {

qint64 seenUpTo(store::Db& db, const store::CaseRow& row)
{
    const SyncPosition position = SyncPosition::parse(store::syncPosition(db, row.instanceKey));
    qint64 seen = position.listedUpTo(row.id.execution);
    if (position.highestSeen > 0)
        seen = seen < position.top ? std::min(seen, position.askedUpTo) : position.askedUpTo;
    seen = std::max(seen, row.id.execution);
    for (const qint64 id : store::watchedRuns(db, row.instanceKey)) {
        if (id > row.id.execution && id <= seen && !store::knownRun(db, row.instanceKey, id))
            seen = id - 1;
    }
    return seen;
}

n8n::ApiResult<std::vector<domain::RunSummary>> unseenRuns(n8n::Client& client, const QString& workflowId,
                                                           qint64 seenUpTo)
{
    Lister lister(client);
    constexpr qint64 anyId = std::numeric_limits<qint64>::max() - 1;
    auto rows = lister.unfinished(true, true, workflowId);
    for (Walk walk{.top = anyId, .floor = seenUpTo, .below = anyId + 1}; rows;) {
        const auto step = lister.step(walk, lister.isTrusted() ? workflowId : QString());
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
    if (!rows || lister.isTrusted())
        return rows;
    return unlistedRuns(client, *rows, seenUpTo).map([&](std::vector<domain::RunSummary> all) {
        all.insert(all.end(), rows->begin(), rows->end());
        std::erase_if(all, [&](const domain::RunSummary& run) { return run.workflowId != workflowId; });
        return all;
    });
}

} // namespace belay::engine
