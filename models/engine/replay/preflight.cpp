#include "models/engine/replay/preflight.h"

#include "models/domain/verdict/drift.h"
#include "models/domain/verdict/replayrisk.h"
#include "models/engine/instancecommands.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/fetcher.h"
#include "models/engine/sync/lister.h"
#include "models/n8n/reader.h"
#include "models/store/casedetail.h"

#include <limits>

namespace belay::engine {
namespace {

using namespace domain;
using n8n::ApiResult;
using Kind = n8n::ApiError::Kind;

/// What the database knows when the preflight starts.
struct Known {
    Attempts attempts;
    Rules rules;
    /// The sync has seen every retry of the case up to this id.
    qint64 seenUpTo = 0;
};

Known knownOf(store::Db& db, const store::CaseRow& row)
{
    const SyncPosition position = SyncPosition::parse(store::syncPosition(db, row.instanceKey));
    Known known{store::attemptsOf(db, row.key), currentRules(db), position.listedUpTo(row.id.execution)};
    for (const qint64 id : store::watchedRuns(db, row.instanceKey)) {
        if (id > row.id.execution && id <= known.seenUpTo && !store::knownRun(db, row.instanceKey, id))
            known.seenUpTo = id - 1;
    }
    return known;
}

class Inspection {
public:
    Inspection(store::Store& store, n8n::Client& client, const store::CaseRow& row, Known known)
        : m_store(store), m_client(client), m_instance(row.instanceKey), m_known(std::move(known)),
          m_fetcher(store, client, row.instanceKey), m_lister(client)
    {
    }

    ApiResult<Preflight> run(WorkflowChoice workflow)
    {
        const Attempt* latest = latestFailure(m_known.attempts);
        if (!latest)
            return m_result;
        bool isIncomplete = false;
        const ApiResult<Execution> execution = m_fetcher.read(latest->run, isIncomplete);
        if (!execution && execution.error().kind == Kind::NotFound)
            return save({{.run = {.id = latest->run.id}, .isGone = true}}).map([&] { return m_result; });
        if (!execution)
            return tl::unexpected(execution.error());
        if (!execution->summary.isSameRunAs(latest->run)) {
            block("Run", "n8n has given this id to another run: its database was reset or replaced.");
            return m_result;
        }
        // Where it could be read before, its stored verdict would be trusted without its status having been seen.
        if (isIncomplete && latest->failure->errorClass != ErrorClass::Unknown)
            return tl::unexpected(n8n::ApiError{Kind::Unreadable, json::text(json::at(*execution->error, "message"))});

        Arrival arrival = arrivalOf(*execution, m_known.rules);
        arrival.isIncomplete = isIncomplete;
        const Verdict own = verdictOfRun(*execution, m_known.rules.effects);
        if (!execution->isFailure())
            block("Run", own.reasons().join(' '));
        const bool checksWorkflow = workflow == WorkflowChoice::Current && own.safety() != Safety::Blocked;
        return save({std::move(arrival)})
            .and_then([&] { return checkParent(*execution); })
            .and_then([&] { return checksWorkflow ? checkWorkflow(*execution) : ApiResult<void>(); })
            .and_then([&] { return findRetries(); })
            .and_then([&] { return findNamedSuccess(execution->summary); })
            .map([&] { return m_result; });
    }

private:
    void block(const QString& title, const QString& why) { m_result.checks.push_back({title, Safety::Blocked, why}); }

    ApiResult<void> save(std::vector<Arrival> arrivals)
    {
        if (arrivals.empty())
            return {};
        return asApiResult(m_store.write([&](store::Db& db) { admit(db, m_instance, std::move(arrivals)); }));
    }

    auto saving()
    {
        return [this](std::vector<Arrival> arrivals) { return save(std::move(arrivals)); };
    }

    /// A parent that fails because of this run takes its case in.
    ApiResult<void> checkParent(const Execution& execution)
    {
        if (execution.parentId == 0)
            return {};
        auto arrivals = m_fetcher.probe({execution.parentId});
        for (const Arrival& parent : arrivals.value_or(std::vector<Arrival>())) {
            if (parent.run.id == execution.parentId && parent.run.status == RunStatus::Running)
                block("Run", QString("Execution %1, which called this one, has not ended.").arg(parent.run.id));
        }
        return std::move(arrivals).and_then(saving());
    }

    ApiResult<void> checkWorkflow(const Execution& execution)
    {
        const auto current = m_client.workflow(execution.summary.workflowId).map(n8n::readCurrentWorkflow);
        if (!current && current.error().kind == Kind::NotFound) {
            block("Workflow", "The workflow has been deleted.");
            return {};
        }
        return current.map([&](const CurrentWorkflow& workflow) {
            Check drift = checkDrift(execution, workflow, m_known.rules.effects);
            drift.detail = m_known.rules.redactor.redact(drift.detail).text();
            m_result.checks.push_back(std::move(drift));
            m_result.workflowVersion = workflow.version;
        });
    }

    /// The runs of a workflow that have not ended, and those that are newer than the sync.
    ApiResult<std::vector<RunSummary>> unseenRuns(const QString& workflowId)
    {
        constexpr qint64 anyId = std::numeric_limits<qint64>::max() - 1;
        auto rows = m_lister.unfinished(true, true, workflowId);
        for (Walk walk{.top = anyId, .floor = m_known.seenUpTo, .below = anyId + 1}; rows;) {
            const auto step = m_lister.step(walk, workflowId);
            if (!step)
                return tl::unexpected(step.error());
            if (step->isStuck)
                return tl::unexpected(n8n::ApiError{Kind::Unreadable, "n8n's list of runs breaks off. Sync first."});
            std::ranges::copy(step->rows, std::back_inserter(*rows));
            if (step->isLast)
                break;
        }
        return rows;
    }

    ApiResult<void> findRetries()
    {
        std::set<qint64> members;
        std::set<QString> workflows;
        std::vector<qint64> unfinished;
        for (const Attempt& attempt : m_known.attempts) {
            members.insert(attempt.run.id);
            workflows.insert(attempt.run.workflowId);
            if (attempt.run.isUnfinished() && !attempt.isPruned)
                unfinished.push_back(attempt.run.id);
        }
        std::vector<RunSummary> retries;
        for (const QString& workflowId : workflows) {
            auto rows = unseenRuns(workflowId);
            if (!rows)
                return tl::unexpected(rows.error());
            std::ranges::stable_sort(*rows, {}, &RunSummary::id);
            for (const RunSummary& row : *rows) {
                if (members.contains(row.retryOf)) {
                    members.insert(row.id);
                    retries.push_back(row);
                }
            }
        }
        return m_fetcher.news(retries).and_then(saving()).and_then(
            [&] { return m_fetcher.probe(unfinished).and_then(saving()); });
    }

    /// The original still names a successful retry that has been deleted.
    ApiResult<void> findNamedSuccess(const RunSummary& run)
    {
        if (run.retrySuccessId <= run.id)
            return {};
        const RunSummary success{.id = run.retrySuccessId,
                                 .status = RunStatus::Success,
                                 .mode = "retry",
                                 .workflowId = run.workflowId,
                                 .retryOf = run.id};
        return m_fetcher.news({success}).and_then(saving());
    }

    store::Store& m_store;
    n8n::Client& m_client;
    qint64 m_instance;
    Known m_known;
    Fetcher m_fetcher;
    Lister m_lister;
    Preflight m_result;
};

} // namespace

Verdict Preflight::verdict(store::Db& db, qint64 caseKey) const
{
    Verdict verdict = store::caseVerdict(db, store::caseRow(db, caseKey), store::attemptsOf(db, caseKey));
    std::ranges::copy(checks, std::back_inserter(verdict.checks));
    return verdict;
}

Result<Preflight> preflight(store::Store& store, n8n::Client& client, const store::CaseRow& row,
                            WorkflowChoice workflow)
{
    return store.read([&](store::Db& db) { return knownOf(db, row); }).and_then([&](Known known) {
        return Inspection(store, client, row, std::move(known)).run(workflow).map_error([](const n8n::ApiError& error) {
            return Error{Error::Code::Failed, error.message};
        });
    });
}

Result<n8n::Connection> connectionTo(store::Store& store, qint64 instanceKey)
{
    return store.read([&](store::Db& db) { return store::instanceWithKey(db, instanceKey); })
        .and_then([](const store::Instance& instance) { return connectionTo(instance.settings); });
}

} // namespace belay::engine
