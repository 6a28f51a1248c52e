#pragma once

#include "models/store/cases.h"

#include <map>

namespace belay::store {

/// Which cases to list. Whatever is empty or 0 does not filter.
struct QueueFilter {
    std::vector<domain::CaseState> states;
    std::optional<domain::Tier> tier;
    std::optional<domain::ErrorClass> errorClass;
    qint64 instanceKey = 0;
    qint64 workflowKey = 0;
    qint64 causeKey = 0;
    /// When it first failed: from `since`, and before `until`.
    qint64 since = 0;
    qint64 until = 0;
    /// As typed: see `domain::searchTerms`. An execution, as `prod/1234` or `1234`, also finds its case.
    QString search;
    bool withManualRuns = false;
    /// As in `CaseRow`.
    QString assignee;
    /// A search may leave out the cases whose keys are below it: see `quickSearchFloor`.
    qint64 searchFloor = 0;

    bool operator==(const QueueFilter&) const = default;
};

/// What the queue lists by default: the open states, without `Snoozed`.
std::vector<domain::CaseState> awakeStates();

/// The `searchFloor` above which this search has little text to read; 0 where it has little in all.
qint64 quickSearchFloor(Db& db, const QString& search);

/// Most urgent first. A `limit` of 0 gives all.
std::vector<qint64> caseKeys(Db& db, const QueueFilter& filter, int limit);

struct CauseGroup {
    qint64 causeKey = 0;
    /// Its most urgent case.
    qint64 caseKey = 0;
    int count = 0;

    bool operator==(const CauseGroup&) const = default;
};

/// In the order of their most urgent cases. A `limit` of 0 gives all.
std::vector<CauseGroup> causeGroups(Db& db, const QueueFilter& filter, int limit);

/// Cases that a person has picked: whole causes, and single cases.
struct Selection {
    /// Which cases of the causes are meant. Snoozed ones never are, unless it asks for that state alone.
    QueueFilter filter;
    /// 0 stands for all that pass the filter.
    std::vector<qint64> causeKeys;
    std::vector<qint64> caseKeys;
};

constexpr int maxSelectedCases = 50'000;

/// Each once, in the selection's order. Throws `Abort` past `maxSelectedCases`.
std::vector<qint64> selectedCases(Db& db, const Selection& selection);

/// The cause of that case if it passes the filter; else 0.
qint64 causeIfListed(Db& db, const QueueFilter& filter, qint64 caseKey);

/// Leaves `filter.states` aside.
std::map<domain::CaseState, int> countByState(Db& db, const QueueFilter& filter);

} // namespace belay::store
