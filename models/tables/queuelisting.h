#pragma once

#include "models/store/queue.h"
#include "models/store/workflows.h"

// What the queue reads from the database, off the GUI thread.
namespace belay::tables {

struct QueueQuery {
    store::QueueFilter filter{.states = store::awakeStates()};
    /// One row for each cause, rather than for each case.
    bool isGrouped = true;

    bool operator==(const QueueQuery&) const = default;
};

/// A row of the queue. Without grouping only `caseKey` is set.
using QueueEntry = store::CauseGroup;

constexpr int queuePageSize = 32;

struct QueueListing {
    std::vector<QueueEntry> entries;
    std::vector<store::CaseRow> firstPage;
    /// The case that was open, and its cause if it passes the filter.
    qint64 openCase = 0;
    qint64 openCause = 0;
    /// A first page from among the newest cases only, because its search has much text to read.
    bool isProvisional = false;
};

/// A `limit` of 0 gives all.
QueueListing listQueue(store::Db& db, const QueueQuery& query, qint64 openCase, int limit);

/// What the filters show beside the list.
struct QueueFacets {
    std::map<domain::CaseState, int> counts;
    /// Whatever the filter.
    int openCases = 0;
    std::vector<store::WorkflowRow> workflows;

    int countOf(const std::vector<domain::CaseState>& states) const;
};

QueueFacets facetsOf(store::Db& db, const store::QueueFilter& filter);

} // namespace belay::tables
