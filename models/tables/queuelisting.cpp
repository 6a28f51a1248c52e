#include "models/tables/queuelisting.h"

namespace belay::tables {

QueueListing listQueue(store::Db& db, const QueueQuery& query, qint64 openCase, int limit)
{
    QueueListing listing{.openCase = openCase};
    if (query.isGrouped) {
        listing.entries = store::causeGroups(db, query.filter, limit);
        listing.openCause = store::causeIfListed(db, query.filter, openCase);
    } else {
        for (const qint64 key : store::caseKeys(db, query.filter, limit))
            listing.entries.push_back({.caseKey = key});
    }
    std::vector<qint64> keys = {openCase};
    for (size_t row = 0; row < std::min<size_t>(listing.entries.size(), queuePageSize - 1); ++row)
        keys.push_back(listing.entries[row].caseKey);
    listing.firstPage = store::caseRows(db, keys);
    return listing;
}

int QueueFacets::countOf(const std::vector<domain::CaseState>& states) const
{
    int sum = 0;
    for (const auto& [state, count] : counts)
        sum += states.empty() || std::ranges::count(states, state) > 0 ? count : 0;
    return sum;
}

QueueFacets facetsOf(store::Db& db, const store::QueueFilter& filter)
{
    const store::QueueFilter unfiltered{.states = filter.states};
    QueueFacets facets{.counts = store::countByState(db, unfiltered), .workflows = store::workflows(db)};
    facets.openCases = facets.countOf(store::awakeStates());
    if (filter != unfiltered)
        facets.counts = store::countByState(db, filter);
    std::erase_if(facets.workflows, [](const store::WorkflowRow& workflow) { return !workflow.hasFailed; });
    return facets;
}

} // namespace belay::tables
