#include "models/tables/queuelisting.h"

namespace belay::tables {

namespace {

std::vector<QueueEntry> queueEntries(store::Db& db, const QueueQuery& query, int limit)
{
    if (query.isGrouped)
        return store::causeGroups(db, query.filter, limit);
    const std::vector<qint64> keys = store::caseKeys(db, query.filter, limit);
    std::vector<QueueEntry> entries;
    // With room for the next listing's new rows, so that the GUI thread need not move the list to take them in.
    entries.reserve(keys.size() + keys.size() / 8);
    for (const qint64 key : keys)
        entries.push_back({.caseKey = key});
    return entries;
}

} // namespace

QueueListing listQueue(store::Db& db, const QueueQuery& query, qint64 openCase, int limit)
{
    QueueListing listing{.openCase = openCase};
    if (QueueQuery newest = query; limit > 0) {
        newest.filter.searchFloor = store::quickSearchFloor(db, query.filter.search);
        if (newest != query)
            listing.entries = queueEntries(db, newest, limit);
    }
    listing.isProvisional = !listing.entries.empty();
    if (!listing.isProvisional)
        listing.entries = queueEntries(db, query, limit);
    if (query.isGrouped)
        listing.openCause = store::causeIfListed(db, query.filter, openCase);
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
