#include "models/engine/sync/intake.h"

#include "models/engine/auto/scheduler.h"
#include "models/engine/gates/gatefile.h"
#include "models/engine/replay/settlement.h"
#include "models/engine/sync/upheavals.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/store/approvals.h"
#include "models/store/readings.h"
#include "models/store/workflows.h"

#include <QHash>

namespace belay::engine {
namespace {

using namespace domain;

class Intake {
public:
    Intake(store::Db& db, qint64 instance) : m_db(db), m_instance(instance) {}

    void admit(const Arrival& arrival)
    {
        const std::optional<store::KnownRun> known = store::knownRun(m_db, m_instance, arrival.run.id);
        // The sync reads it again, once it has set the earlier run aside.
        if (known && reusesId(arrival.run, *known))
            return;
        const RunSummary run = arrival.isGone ? arrival.run : linkedToOrigin(arrival.run);
        admitRun(arrival, run, known);
        for (const RunNote& note : arrival.notes)
            note(m_db, {m_instance, workflowKey(run), run});
        if (arrival.isExamined)
            store::saveReading(m_db, m_instance, run.id, store::Reading::Read);
    }

private:
    void admitRun(const Arrival& arrival, const RunSummary& run, const std::optional<store::KnownRun>& known)
    {
        if (arrival.isGone)
            return admitGone(run.id, known);
        // Another thread has brought newer news.
        if (known && !known->run.isUnfinished() && !known->isPruned && run.isUnfinished())
            return;

        if (run.isUnfinished() || arrival.isIncomplete)
            store::watchRun(m_db, m_instance, run.id);
        else
            store::unwatchRun(m_db, m_instance, run.id);
        store::saveRun(m_db, m_instance, workflowKey(run), run);

        noteWait(arrival, known);

        const bool hadCase = known && known->caseKey != 0;
        const bool isLateLapse = hadCase && arrival.failure && run.status == RunStatus::Success &&
                                 !store::hasFailure(m_db, m_instance, run.id);
        const bool isNews = !hadCase || known->run.status != run.status || known->isPruned || isLateLapse;
        const bool isWorseReading = arrival.isIncomplete && !isNews;
        const store::FailureRecord* failure = arrival.failure && !isWorseReading ? &*arrival.failure : nullptr;
        if (failure) {
            store::saveFailure(m_db, m_instance, run.id, *failure);
            store::nameWorkflow(m_db, workflowKey(run), failure->rest.workflowName, run.id);
        }

        const qint64 joined = hadCase ? known->caseKey : join(run, failure);
        const bool isAtGate = arrival.wait && arrival.wait->gate;
        if (joined == 0 && isAtGate)
            enterGate(m_db, open(run), arrival);
        if (joined == 0 && !failure)
            return;
        CaseFile file(m_db, store::caseRow(m_db, joined != 0 ? joined : open(run)), Actor::Engine);
        const bool hasLeftGate = hadCase && leaveGates(m_db, file, arrival);
        if (failure)
            store::addSearchText(m_db, file.row().key, failure->rest.searchText);
        if (failure && failure->parentId != 0)
            file.followTier();
        if (file.row().attempts == 0)
            announce(file);
        else if (isNews || hasLeftGate)
            settle(m_db, file, run.id);
        else if (failure)
            noteNewReading(file);
        if (failure)
            mergeSubWorkflowCases(run.id);
        if (isAtGate)
            enterGate(m_db, joined, arrival);
    }

    void noteWait(const Arrival& arrival, const std::optional<store::KnownRun>& known)
    {
        const RunSummary& run = arrival.run;
        if (known && known->run.status == RunStatus::Waiting && run.status != RunStatus::Waiting)
            store::forgetWait(m_db, m_instance, run.id);
        if (!arrival.wait || arrival.isIncomplete)
            return;
        store::saveWait(m_db, m_instance, run, *arrival.wait);
        store::nameWorkflow(m_db, workflowKey(run), arrival.wait->workflowName, run.id);
        if (arrival.wait->gate)
            raiseTier(m_db, workflowKey(run), Tier::L1, "A run of it waits at an approval gate.");
    }

    qint64 workflowKey(const RunSummary& run)
    {
        qint64& key = m_workflowKeys[run.workflowId];
        return key != 0 ? key : key = store::workflowKey(m_db, m_instance, run.workflowId);
    }

    /// n8n does not know that the run of a temporary copy is a replay.
    RunSummary linkedToOrigin(RunSummary run)
    {
        const auto [entry, isNew] = m_origins.try_emplace(workflowKey(run));
        if (isNew)
            entry->second = store::copyOrigin(m_db, entry->first);
        if (entry->second.execution != 0 && run.retryOf == 0) {
            run.retryOf = entry->second.execution;
            run.mode = entry->second.mode;
        }
        return run;
    }

    void admitGone(qint64 id, const std::optional<store::KnownRun>& known)
    {
        store::unwatchRun(m_db, m_instance, id);
        if (!known)
            return;
        store::savePruned(m_db, m_instance, id, true);
        store::forgetWait(m_db, m_instance, id);
        if (known->caseKey != 0) {
            CaseFile file(m_db, store::caseRow(m_db, known->caseKey), Actor::Engine);
            if (leaveGates(m_db, file, {.run = {.id = id}, .isGone = true}) || !known->isPruned)
                settle(m_db, file, id);
        }
    }

    /// The case of the run that this one retries or was called by; 0 where there is none.
    qint64 join(const RunSummary& run, const store::FailureRecord* failure)
    {
        if (run.retryOf == 0)
            return failure && failure->parentId != 0 ? joinParent(run) : 0;

        std::optional<store::KnownRun> original = store::knownRun(m_db, m_instance, run.retryOf);
        // n8n's Retry of a run that waits at a gate goes round the action, so it says nothing of that run's case.
        if (original && (original->run.isUnfinished() || run.startedAt < original->run.stoppedAt) &&
            !store::gatesOfRun(m_db, m_instance, run.retryOf).empty())
            return 0;
        if (failure && (!original || (original->isPruned && original->caseKey == 0))) {
            // Other retries of the same pruned run must find this case, so it is named after that run.
            RunSummary pruned{.id = run.retryOf, .status = RunStatus::Error, .workflowId = run.workflowId};
            store::saveRun(m_db, m_instance, workflowKey(run), pruned);
            store::savePruned(m_db, m_instance, pruned.id, true);
            pruned.stoppedAt = run.startedAt;
            original = store::KnownRun{.caseKey = open(pruned)};
        }
        if (original && original->caseKey != 0)
            store::joinCase(m_db, m_instance, run.id, original->caseKey, original->isSubRun);
        return original ? original->caseKey : 0;
    }

    qint64 joinParent(const RunSummary& run)
    {
        for (const store::FailedCall& call : store::failedCalls(m_db, m_instance, run.id)) {
            if (call.child == run.id) {
                store::joinCase(m_db, m_instance, run.id, call.parentCase, true);
                return call.parentCase;
            }
        }
        return 0;
    }

    qint64 open(const RunSummary& run)
    {
        const qint64 failedAt = std::max(run.stoppedAt, run.startedAt);
        const qint64 key = store::insertCase(m_db, m_instance, run.id, workflowKey(run), run.mode == "manual",
                                             failedAt != 0 ? failedAt : m_db.now());
        for (std::vector<qint64> members = {run.id}; !members.empty();) {
            const qint64 id = members.back();
            members.pop_back();
            store::joinCase(m_db, m_instance, id, key, false);
            std::ranges::copy(store::looseRetriesOf(m_db, m_instance, id), std::back_inserter(members));
        }
        return key;
    }

    void announce(CaseFile& file)
    {
        const Attempts attempts = file.refresh();
        file.log("open", nameOf(file.row().errorClass) + ": " + file.row().message);
        if (const Attempt* success = successfulRetry(attempts))
            settle(m_db, file, success->run.id);
    }

    /// A run is read again before a replay, and after it could not be read.
    void noteNewReading(CaseFile& file)
    {
        const store::CaseRow before = file.row();
        file.refresh();
        if (file.row() != before)
            file.log("read_again", nameOf(file.row().errorClass) + ": " + file.row().message);
    }

    /// A sub-workflow ends before its parent, so it can have opened a case of its own.
    void mergeSubWorkflowCases(qint64 id)
    {
        for (const store::FailedCall& call : store::failedCalls(m_db, m_instance, id)) {
            const std::vector<store::CaseRow> child = store::caseRows(m_db, {&call.childCase, 1});
            const std::optional<store::Replay> replay = store::liveReplay(m_db, call.childCase);
            if (child.empty() || call.parentCase == 0 || (replay && replay->status > store::ReplayStatus::Queued))
                continue;
            store::mergeCase(m_db, call.childCase, call.parentCase);
            CaseFile parent(m_db, store::caseRow(m_db, call.parentCase), Actor::Engine);
            parent.refresh();
            parent.followTier();
            parent.log("merge",
                       "The failure of its sub-workflow, " + child.front().id.toString() + ", joins this case.");
        }
    }

    store::Db& m_db;
    qint64 m_instance;
    QHash<QString, qint64> m_workflowKeys;
    std::unordered_map<qint64, store::CopyOrigin> m_origins;
};

} // namespace

Arrival arrivalOf(const Execution& execution, const Rules& rules)
{
    Arrival arrival{.run = execution.summary};
    if (execution.isFailure())
        arrival.failure.emplace(readingOf(execution, rules), execution);
    if (execution.summary.status == RunStatus::Waiting)
        arrival.wait = waitReadingOf(execution, rules);
    arrival.gateResults = gateResultsOf(execution, rules.redactor);
    if (execution.summary.isUnfinished() || !execution.isReadable)
        return arrival;

    arrival.isExamined = execution.summary.status != RunStatus::Success;
    if (RunNote usage = usageNote(execution, rules))
        arrival.notes.push_back(std::move(usage));
    if (!execution.savesSuccesses) {
        arrival.notes.emplace_back([](store::Db& db, const StoredRun& stored) {
            store::noteUnsaving(db, stored.workflowKey, stored.run.stoppedAt);
        });
    }
    if (needsSuccessesRead(execution.workflow, rules))
        arrival.notes.emplace_back(
            [](store::Db& db, const StoredRun& run) { store::wantSuccesses(db, run.workflowKey); });
    return arrival;
}

bool needsSuccessesRead(const Workflow& workflow, const Rules& rules)
{
    return mayHideErrors(workflow) || mayCallModels(workflow, rules);
}

std::vector<Examiner> examinersOf(store::Db& db, qint64 workflowKey)
{
    return {outputExaminer(db, workflowKey), limitExaminer(db, workflowKey)};
}

Arrival arrivalOf(Execution execution, const Rules& rules, const std::vector<Examiner>& examiners)
{
    Examined examined;
    if (execution.summary.status != RunStatus::Success || !execution.isReadable)
        return arrivalOf(execution, rules);
    for (const Examiner& examine : examiners)
        examine(execution, examined);
    if (examined.lapse)
        execution = withLapse(std::move(execution), *examined.lapse);
    Arrival arrival = arrivalOf(execution, rules);
    arrival.isExamined = true;
    std::ranges::move(examined.notes, std::back_inserter(arrival.notes));
    return arrival;
}

void admit(store::Db& db, qint64 instance, std::vector<Arrival> arrivals)
{
    // An original and a parent have lower ids than what follows from them.
    std::ranges::stable_sort(arrivals, {}, [](const Arrival& arrival) { return arrival.run.id; });
    Intake intake(db, instance);
    for (const Arrival& arrival : arrivals)
        intake.admit(arrival);
    if (std::ranges::any_of(arrivals, [](const Arrival& arrival) { return arrival.failure.has_value(); }))
        decideArrivals(db, instance);
}

} // namespace belay::engine
