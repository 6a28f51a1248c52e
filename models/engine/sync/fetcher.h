#pragma once

#include "models/engine/sync/intake.h"
#include "models/n8n/client.h"
#include "models/store/store.h"

#include <map>

namespace belay::engine {

/// Gathers from n8n what `admit` needs. An error means that the instance as a whole cannot be read: trouble with one
/// run gives an arrival that says so.
class Fetcher {
public:
    Fetcher(store::Store& store, n8n::Client& client, qint64 instance);

    /// For rows of a list, leaving out those that are stored as they are.
    n8n::ApiResult<std::vector<Arrival>> news(const std::vector<domain::RunSummary>& rows);

    /// Asks for each id on its own, and reads a failure again even if it is stored.
    n8n::ApiResult<std::vector<Arrival>> probe(const std::vector<qint64>& ids);

    /// With its callers and its failed sub-workflow run. `isIncomplete` is set where a later try may read more.
    n8n::ApiResult<domain::Execution> read(const domain::RunSummary& run, bool& isIncomplete);

    /// `atHand` is a page with data. Relatives have neighbouring ids, so they are often on it.
    n8n::ApiResult<void> attachRelatives(domain::Execution& execution, const n8n::Page& atHand = {});

    qint64 runsRead() const { return m_runsRead; }

private:
    using Batch = std::map<qint64, Arrival>;

    /// Puts what is read aside, so that the next try at a step that failed need not ask for it again.
    tl::unexpected<n8n::ApiError> giveUp(Batch& batch, const n8n::ApiError& error);
    bool takeFromEarlierTry(Batch& batch, qint64 id);
    void add(Batch& batch, Arrival arrival);

    n8n::ApiResult<std::vector<Arrival>> complete(Batch batch, std::vector<domain::RunSummary> rows);
    n8n::ApiResult<void> readAll(Batch& batch, std::vector<domain::RunSummary> rows);
    n8n::ApiResult<void> readByPages(Batch& batch, const std::vector<domain::RunSummary>& rows,
                                     const domain::Rules& rules);
    n8n::ApiResult<std::shared_ptr<const Json>> fetch(qint64 id, bool withData);

    n8n::ApiResult<domain::Execution> relative(qint64 id, const n8n::Page& atHand);
    n8n::ApiResult<void> attachChild(domain::Execution& execution, const n8n::Page& atHand, int depth);

    store::Store& m_store;
    n8n::Client& m_client;
    qint64 m_instance;
    /// How many runs to ask for with their data: follows their size. 0 where the server refuses such pages.
    int m_pageRows = 10;
    int m_pagesFailedInARow = 0;
    Batch m_fromEarlierTry;
    qint64 m_runsRead = 0;
};

/// Whether the error says nothing about the one run that was asked for.
bool concernsInstance(const n8n::ApiError& error);

/// The rows of a page that have an id.
std::vector<domain::RunSummary> summariesOf(const n8n::Page& page);

/// So that the store's errors can travel with n8n's.
template <typename T>
n8n::ApiResult<T> asApiResult(Result<T> result)
{
    return std::move(result).map_error([](const Error& error) {
        return n8n::ApiError{n8n::ApiError::Kind::Unavailable, error.message};
    });
}

} // namespace belay::engine
