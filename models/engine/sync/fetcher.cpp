#include "models/engine/sync/fetcher.h"

#include "models/engine/rulecommands.h"
#include "models/n8n/reader.h"

#include <nlohmann/json.hpp>

#include <set>
#include <thread>

namespace belay::engine {
namespace {

using namespace domain;
using namespace std::chrono_literals;
using n8n::ApiResult;
using Kind = n8n::ApiError::Kind;

/// Whether the error says nothing about the one run that was asked for.
bool concernsInstance(const n8n::ApiError& error)
{
    return error.kind == Kind::Denied || error.kind == Kind::Cancelled || error.kind == Kind::Unavailable;
}

Arrival gone(qint64 id)
{
    return {.run = {.id = id}, .isGone = true};
}

/// n8n stores a stop by hand in two steps, and between them it looks like a time limit.
bool mayBeHalfStopped(const Execution& execution)
{
    const auto age = std::chrono::system_clock::now().time_since_epoch() - 1ms * execution.summary.stoppedAt;
    return execution.ending == Ending::TimedOut && std::chrono::abs(age) < 1s;
}

} // namespace

std::vector<RunSummary> summariesOf(const n8n::Page& page)
{
    std::vector<RunSummary> rows;
    for (const Json& row : json::elements(*page.rows)) {
        if (RunSummary summary = n8n::readSummary(row); summary.id > 0)
            rows.push_back(std::move(summary));
    }
    return rows;
}

Fetcher::Fetcher(store::Store& store, n8n::Client& client, qint64 instance)
    : m_store(store), m_client(client), m_instance(instance)
{
}

ApiResult<std::vector<Arrival>> Fetcher::news(const std::vector<RunSummary>& rows)
{
    return asApiResult(m_store.read([&](store::Db& db) {
               std::vector<RunSummary> changed = rows;
               std::erase_if(changed, [&](const RunSummary& row) {
                   const auto known = store::knownRun(db, m_instance, row.id);
                   return known && !known->isPruned && known->run.status == row.status &&
                          known->run.isUnfinished() == row.isUnfinished();
               });
               return changed;
           }))
        .and_then([&](std::vector<RunSummary> changed) { return complete({}, std::move(changed)); });
}

ApiResult<std::vector<Arrival>> Fetcher::probe(const std::vector<qint64>& ids)
{
    Batch batch;
    std::vector<RunSummary> rows;
    for (const qint64 id : ids) {
        const auto body = fetch(id, false);
        if (body)
            rows.emplace_back(n8n::readSummary(**body)).id = id;
        else if (body.error().kind == Kind::NotFound)
            batch.emplace(id, gone(id));
        else if (concernsInstance(body.error()))
            return tl::unexpected(body.error());
    }
    return complete(std::move(batch), std::move(rows));
}

/// Reads `rows`, then the originals of the retries among them that are not stored, and so on.
ApiResult<std::vector<Arrival>> Fetcher::complete(Batch batch, std::vector<RunSummary> rows)
{
    if (const auto read = readAll(batch, std::move(rows)); !read)
        return tl::unexpected(read.error());

    const auto missing = asApiResult(m_store.read([&](store::Db& db) {
        std::set<qint64> ids;
        for (const auto& entry : batch) {
            const qint64 original = entry.second.run.retryOf;
            if (original == 0 || batch.contains(original))
                continue;
            if (const auto known = store::knownRun(db, m_instance, original); !known || known->run.isUnfinished())
                ids.insert(original);
        }
        return std::vector(ids.begin(), ids.end());
    }));
    if (!missing)
        return tl::unexpected(missing.error());

    auto arrivals = missing->empty() ? std::vector<Arrival>() : probe(*missing);
    if (arrivals) {
        for (auto& entry : batch)
            arrivals->push_back(std::move(entry.second));
    }
    return arrivals;
}

ApiResult<void> Fetcher::readAll(Batch& batch, std::vector<RunSummary> rows)
{
    std::ranges::sort(rows, std::greater(), &RunSummary::id);
    std::map<RunStatus, std::vector<RunSummary>> unread;
    for (RunSummary& row : rows) {
        if (row.mayHaveFailed())
            unread[row.status].push_back(std::move(row));
        else
            batch.insert_or_assign(row.id, Arrival{.run = row});
    }
    if (unread.empty())
        return {};

    const auto rules = asApiResult(m_store.read(currentRules));
    if (!rules)
        return tl::unexpected(rules.error());
    for (const auto& [status, failures] : unread) {
        if (auto paged = readByPages(batch, failures, *rules); !paged)
            return paged;
        for (const RunSummary& run : failures) {
            if (batch.contains(run.id))
                continue;
            bool isIncomplete = false;
            const ApiResult<Execution> execution = read(run, isIncomplete);
            if (!execution && execution.error().kind != Kind::NotFound)
                return tl::unexpected(execution.error());
            Arrival arrival = execution ? arrivalOf(*execution, *rules) : gone(run.id);
            arrival.isIncomplete = isIncomplete;
            batch.emplace(run.id, std::move(arrival));
        }
    }
    return {};
}

/// A page with data is some 25 times quicker than single requests. Whatever it fails to bring is left to those.
ApiResult<void> Fetcher::readByPages(Batch& batch, const std::vector<RunSummary>& rows, const Rules& rules)
{
    constexpr qint64 aimedBytes = 2 << 20;
    for (auto next = rows.begin(); rows.end() - next >= 3 && m_pageRows > 0 && next->status == RunStatus::Error;) {
        const int limit = static_cast<int>(std::min<qint64>(m_pageRows, rows.end() - next));
        const auto page = m_client.listExecutions({.status = next->status,
                                                   .cursor = n8n::cursorBelow(next->id + 1, limit),
                                                   .limit = limit,
                                                   .withData = true});
        if (!page) {
            if (page.error().kind == Kind::Cancelled)
                return tl::unexpected(page.error());
            m_pageRows = page.error().kind == Kind::Rejected ? 0 : std::max(1, limit / 4);
            next += limit;
            continue;
        }
        m_pageRows = static_cast<int>(std::clamp<qint64>(aimedBytes * limit / (page->bytes + 1), 1, 250));

        const size_t before = batch.size();
        qint64 lowest = next->id;
        for (const Json& body : json::elements(*page->rows)) {
            Execution execution = n8n::readExecution({page->rows, &body});
            const qint64 id = execution.summary.id;
            lowest = std::min(lowest, id);
            if (!execution.isReadable || !std::ranges::binary_search(rows, id, std::greater(), &RunSummary::id))
                continue;
            if (auto attached = attachChild(execution); !attached)
                return attached;
            batch.insert_or_assign(id, arrivalOf(execution, rules));
        }
        if (batch.size() == before)
            break;
        next = std::ranges::upper_bound(rows, lowest, std::greater(), &RunSummary::id);
    }
    return {};
}

ApiResult<Execution> Fetcher::read(const RunSummary& run, bool& isIncomplete)
{
    auto execution = fetch(run.id, true).map(n8n::readExecution);
    if (execution && mayBeHalfStopped(*execution)) {
        std::this_thread::sleep_for(250ms);
        execution = fetch(run.id, true).map(n8n::readExecution);
    }
    if (!execution) {
        const n8n::ApiError& error = execution.error();
        if (error.kind == Kind::NotFound || concernsInstance(error))
            return execution;
        isIncomplete = error.kind != Kind::TooLarge;
        return n8n::unreadableExecution(run, "Belay could not read this run. " + error.message);
    }
    if (execution->summary.id != run.id)
        return n8n::unreadableExecution(run, "Belay could not read this run. n8n answered with another one.");
    return attachChild(*execution).map([&] { return std::move(*execution); });
}

/// Tries a few times. Trouble that lasts while the instance answers other requests is this run's own: `Unreadable`.
ApiResult<std::shared_ptr<const Json>> Fetcher::fetch(qint64 id, bool withData)
{
    for (int tries = 1;; ++tries) {
        auto body = m_client.execution(id, withData);
        if (body || (body.error().kind != Kind::Unavailable && body.error().kind != Kind::Unreadable))
            return body;
        if (const auto other = m_client.listExecutions({.limit = 1}); !other) {
            const bool isCancelled = other.error().kind == Kind::Cancelled;
            return tl::unexpected(
                n8n::ApiError{isCancelled ? Kind::Cancelled : Kind::Unavailable, other.error().message});
        }
        if (tries == 3)
            return tl::unexpected(n8n::ApiError{Kind::Unreadable, body.error().message});
    }
}

ApiResult<void> Fetcher::attachChild(Execution& execution, int depth)
{
    constexpr int maxDepth = 8;
    if (execution.childId == 0 || depth == maxDepth)
        return {};
    auto child = fetch(execution.childId, true).map(n8n::readExecution);
    if (!child)
        return concernsInstance(child.error()) ? ApiResult<void>(tl::unexpected(child.error())) : ApiResult<void>();
    // Through several levels the error can name a deeper run than the one called, which hides what the others wrote.
    if (child->parentId != execution.summary.id)
        return {};
    return attachChild(*child, depth + 1).map([&] {
        execution.child = std::make_shared<Execution>(std::move(*child));
    });
}

} // namespace belay::engine
