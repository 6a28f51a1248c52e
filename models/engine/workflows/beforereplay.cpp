#include "models/engine/workflows/beforereplay.h"

#include "models/engine/sync/fetcher.h"
#include "models/engine/sync/unseenruns.h"
#include "models/engine/workflows/catalogue.h"
#include "models/engine/workflows/keyreader.h"

namespace belay::engine {
namespace {

using domain::RunSummary;
using n8n::ApiResult;

/// What the database holds of a workflow that has a business key.
struct Known {
    qint64 seenUpTo = 0;
    std::vector<qint64> unfinished;
};

/// Stores the runs that the sync has yet to see, or to see end.
ApiResult<void> catchUp(store::Store& store, n8n::Client& client, const store::CaseRow& row, Known known)
{
    const auto rows = unseenRuns(client, row.workflowId, known.seenUpTo);
    if (!rows)
        return tl::unexpected(rows.error());
    std::erase_if(known.unfinished, [&](qint64 id) { return std::ranges::count(*rows, id, &RunSummary::id) > 0; });

    const auto save = [&](std::vector<Arrival> arrivals) {
        if (arrivals.empty())
            return ApiResult<void>();
        return asApiResult(store.write([&](store::Db& db) { admit(db, row.instanceKey, std::move(arrivals)); }));
    };
    Fetcher fetcher(store, client, row.instanceKey);
    return fetcher.news(*rows).and_then(save).and_then([&] { return fetcher.probe(known.unfinished).and_then(save); });
}

ApiResult<void> refreshKeys(store::Store& store, n8n::Client& client, const store::CaseRow& row)
{
    const auto known = asApiResult(store.read([&](store::Db& db) -> std::optional<Known> {
        const store::WorkflowRow workflow = store::workflow(db, row.workflowKey);
        if (!workflow.businessKey.isSet())
            return std::nullopt;
        return Known{seenUpTo(db, row), store::unfinishedRuns(db, workflow)};
    }));
    if (!known || !*known)
        return known.map([](const auto&) {});
    return catchUp(store, client, row, **known).and_then([&] {
        return KeyReader(store, client).readAll(row.workflowKey);
    });
}

} // namespace

ApiResult<void> refreshWorkflowFacts(store::Store& store, n8n::Client& client, const store::CaseRow& row,
                                     const domain::CurrentWorkflow* current)
{
    return asApiResult(current ? noteWorkflow(store, row.workflowKey, *current->body) : Result<>()).and_then([&] {
        return refreshKeys(store, client, row);
    });
}

} // namespace belay::engine
