#include "models/engine/replay/preflight.h"

#include "models/domain/green/resending.h"
#include "models/domain/verdict/restart.h"
#include "models/engine/instancecommands.h"
#include "models/engine/replay/calledworkflows.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/fetcher.h"
#include "models/engine/sync/unseenruns.h"
#include "models/engine/workflows/beforereplay.h"
#include "models/n8n/reader.h"
#include "models/n8n/replay/draftnote.h"
#include "models/n8n/runversion.h"
#include "models/store/grants.h"

#include <nlohmann/json.hpp>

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
    Examiner examiner;
    /// In a team only a watcher stores what n8n shows. It looks again before it sends.
    bool mayStore = true;
};

Known knownOf(store::Db& db, const store::CaseRow& row)
{
    return {store::attemptsOf(db, row.key), currentRules(db), seenUpTo(db, row), outputExaminer(db, row.workflowKey),
            store::mayRunEngine(db)};
}

class Inspection {
public:
    Inspection(store::Store& store, n8n::Client& client, const store::CaseRow& row, Known known)
        : m_store(store), m_client(client), m_row(row), m_seenUpTo(known.seenUpTo), m_mayStore(known.mayStore),
          m_examiner(std::move(known.examiner)),
          m_fetcher(store, client, row.instanceKey), m_result{.rules = std::move(known.rules),
                                                              .attempts = std::move(known.attempts),
                                                              .workflowId = row.workflowId}
    {
    }

    ApiResult<Findings> run(bool fromStart)
    {
        const Attempt* latest = latestFailure(m_result.attempts);
        const Attempt* source = latest && fromStart ? firstHeldAttempt(m_result.attempts) : latest;
        if (!source || source->run.id < 0)
            return m_result;
        // The latest is read in any case, since it names a retry of it that succeeded.
        return readAgain(*latest)
            .and_then([&] { return source == latest ? ApiResult<void>() : readAgain(*source); })
            .and_then(
                [&] { return m_result.execution ? lookAround(*m_result.execution, fromStart) : ApiResult<void>(); })
            .map([&] { return std::move(m_result); });
    }

private:
    ApiResult<void> readAgain(const Attempt& attempt)
    {
        m_result.execution.reset();
        bool isIncomplete = false;
        ApiResult<Execution> execution = m_fetcher.read(attempt.run, isIncomplete);
        if (!execution && execution.error().kind == Kind::NotFound)
            return save({{.run = {.id = attempt.run.id}, .isGone = true}});
        if (!execution)
            return tl::unexpected(execution.error());
        if (!execution->summary.isSameRunAs(attempt.run)) {
            m_result.obstacles << "n8n has given this id to another run: its database was reset or replaced.";
            return {};
        }
        // Where it could be read before, its stored verdict would be trusted without its status having been seen.
        if (isIncomplete && attempt.failure && attempt.failure->errorClass != ErrorClass::Unknown)
            return tl::unexpected(n8n::ApiError{Kind::Unreadable, json::text(json::at(*execution->error, "message"))});

        if (attempt.failure && execution->ending == Ending::Succeeded)
            *execution = withItsLapse(std::move(*execution));
        Arrival arrival = arrivalOf(*execution, m_result.rules);
        arrival.isIncomplete = isIncomplete;
        m_result.execution = std::move(*execution);
        return save({std::move(arrival)}).and_then([&] { return findNamedSuccess(m_result.execution->summary); });
    }

    Execution withItsLapse(Execution execution) const
    {
        Examined examined;
        m_examiner(execution, examined);
        if (!examined.lapse)
            return execution;
        Execution failed = withLapse(std::move(execution), *examined.lapse);
        return examined.lapse->whyNoReplay.isEmpty()
                   ? withOnlyFailedItems(failed, hiddenErrorsAt(failed, failed.stoppedAt))
                   : failed;
    }

    ApiResult<void> lookAround(const Execution& execution, bool fromStart)
    {
        return checkParent(execution)
            .and_then([&] { return readWorkflow(execution); })
            .and_then([&] {
                if (!m_mayStore)
                    return ApiResult<void>();
                return refreshWorkflowFacts(m_store, m_client, m_row, m_result.current ? &*m_result.current : nullptr);
            })
            .and_then([&] { return readCalledWorkflows(m_store, m_client, m_row, fromStart, m_result); })
            .and_then([&] { return findRetries(); });
    }

    ApiResult<void> save(std::vector<Arrival> arrivals)
    {
        if (arrivals.empty() || !m_mayStore)
            return {};
        return asApiResult(m_store.write([&](store::Db& db) { admit(db, m_row.instanceKey, std::move(arrivals)); }));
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
                m_result.obstacles << QString("Execution %1, which called this one, has not ended.").arg(parent.run.id);
        }
        return std::move(arrivals).and_then(saving());
    }

    ApiResult<void> readWorkflow(const Execution& execution)
    {
        const auto body = m_client.workflow(m_row.workflowId);
        if (!body) {
            m_result.isWorkflowDeleted = body.error().kind == Kind::NotFound;
            const bool isLasting =
                m_result.isWorkflowDeleted || body.error().cause == n8n::ApiError::Cause::MissingScope;
            return isLasting ? ApiResult<void>() : tl::unexpected(body.error());
        }
        const CurrentWorkflow& current = m_result.current.emplace(n8n::readCurrentWorkflow(*body));
        const QString version = m_result.versionThatRan = versionThatRan(execution);
        if (version.isEmpty())
            return {};
        if (version == json::text(json::at(current.inForce(), "versionId")))
            m_result.workflowThatRan = {current.body, &current.inForce()};
        else
            m_result.workflowThatRan = n8n::savedVersion(m_client, m_row.workflowId, version);
        return {};
    }

    /// A retry of a snapshot names no version, but has that of the run that it retried.
    QString versionThatRan(const Execution& execution)
    {
        if (!execution.body)
            return {};
        if (const auto note = n8n::noteIn(json::at(*execution.body, "workflowData")))
            return note->madeFrom;
        std::shared_ptr<const Json> run = execution.body;
        for (int steps = 0; run && steps < 12; ++steps) {
            const qint64 retried = n8n::readSummary(*run).retryOf;
            if (QString version = n8n::versionOfRun(*run); !version.isEmpty() || retried == 0)
                return version;
            run = n8n::runWithVersion(m_client, retried);
        }
        return {};
    }

    ApiResult<void> findRetries()
    {
        std::set<qint64> members;
        std::set<QString> workflows;
        std::vector<qint64> unfinished;
        for (const Attempt& attempt : m_result.attempts) {
            members.insert(attempt.run.id);
            workflows.insert(attempt.run.workflowId);
            if (attempt.run.isUnfinished() && !attempt.isPruned)
                unfinished.push_back(attempt.run.id);
        }
        std::vector<RunSummary> retries;
        for (const QString& workflowId : workflows) {
            auto rows = unseenRuns(m_client, workflowId, m_seenUpTo);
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
    const store::CaseRow& m_row;
    qint64 m_seenUpTo;
    bool m_mayStore;
    Examiner m_examiner;
    Fetcher m_fetcher;
    Findings m_result;
};

} // namespace

Result<Findings> preflight(store::Store& store, n8n::Client& client, const store::CaseRow& row, bool fromStart)
{
    return store.read([&](store::Db& db) { return knownOf(db, row); }).and_then([&](Known known) {
        return Inspection(store, client, row, std::move(known))
            .run(fromStart)
            .map_error([](const n8n::ApiError& error) {
                return Error{Error::Code::Failed, error.message};
            });
    });
}

} // namespace belay::engine
