#include "models/engine/sync/fetcher.h"

#include "models/engine/rulecommands.h"
#include "models/n8n/reader.h"
#include "models/store/approvals.h"
#include "models/store/readings.h"

#include <nlohmann/json.hpp>

#include <set>
#include <thread>

namespace belay::engine {
namespace {

using namespace domain;
using namespace std::chrono_literals;
using n8n::ApiResult;
using Kind = n8n::ApiError::Kind;

/// Levels of sub-workflows that are followed, up or down.
constexpr int maxDepth = 8;

Arrival gone(qint64 id)
{
    return {.run = {.id = id}, .isGone = true};
}

bool isNewWait(store::Db& db, qint64 instance, const RunSummary& row)
{
    return row.status == RunStatus::Waiting && !store::isWaitKnown(db, instance, row);
}

/// Of the runs that have not failed, those whose data tells where they wait, or how they left a gate.
std::set<qint64> worthReading(store::Db& db, qint64 instance, const std::vector<RunSummary>& rows)
{
    const std::vector<qint64> atGates = store::runsAtGates(db, instance);
    std::set<qint64> ids;
    for (const RunSummary& row : rows) {
        if (isNewWait(db, instance, row) || (!row.isUnfinished() && std::ranges::binary_search(atGates, row.id)))
            ids.insert(row.id);
    }
    return ids;
}

using ExaminersByRun = std::map<qint64, std::vector<Examiner>>;

/// A replay that ends green is examined at once, or its case would be resolved for a moment.
ExaminersByRun examinersOfReplays(store::Db& db, qint64 instance, const std::vector<RunSummary>& rows)
{
    ExaminersByRun examiners;
    std::map<QString, std::pair<qint64, bool>> keysAndCopies;
    for (const RunSummary& row : rows) {
        if (row.status != RunStatus::Success)
            continue;
        const auto [entry, isNew] = keysAndCopies.try_emplace(row.workflowId);
        auto& [key, isCopy] = entry->second;
        if (isNew) {
            key = store::keyIfSuccessesMatter(db, instance, row.workflowId);
            isCopy = store::copyOrigin(db, key).execution != 0;
        }
        if (key != 0 && (isCopy || row.retryOf != 0))
            examiners[row.id] = examinersOf(db, key);
    }
    return examiners;
}

bool hasJustEnded(const Execution& execution)
{
    return std::chrono::abs(std::chrono::system_clock::now().time_since_epoch() - 1ms * execution.summary.stoppedAt) <
           1s;
}

} // namespace

bool concernsInstance(const n8n::ApiError& error)
{
    return error.kind == Kind::Denied || error.kind == Kind::Cancelled || error.kind == Kind::Unavailable;
}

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
                          known->run.isUnfinished() == row.isUnfinished() && !isNewWait(db, m_instance, row);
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
        if (takeFromEarlierTry(batch, id))
            continue;
        const auto body = fetch(id, false);
        if (body)
            rows.push_back(n8n::readSummary(**body));
        else if (body.error().kind == Kind::NotFound)
            add(batch, gone(id));
        else if (concernsInstance(body.error()))
            return giveUp(batch, body.error());
    }
    return complete(std::move(batch), std::move(rows));
}

tl::unexpected<n8n::ApiError> Fetcher::giveUp(Batch& batch, const n8n::ApiError& error)
{
    std::erase_if(batch, [](const auto& entry) { return !entry.second.failure && !entry.second.isGone; });
    m_fromEarlierTry.merge(batch);
    return tl::unexpected(error);
}

bool Fetcher::takeFromEarlierTry(Batch& batch, qint64 id)
{
    return batch.insert(m_fromEarlierTry.extract(id)).inserted;
}

void Fetcher::add(Batch& batch, Arrival arrival)
{
    ++m_runsRead;
    const qint64 id = arrival.run.id;
    batch.insert_or_assign(id, std::move(arrival));
}

/// Reads `rows`, then the originals of the retries among them that are not stored, and so on.
ApiResult<std::vector<Arrival>> Fetcher::complete(Batch batch, std::vector<RunSummary> rows)
{
    if (const auto read = readAll(batch, std::move(rows)); !read)
        return giveUp(batch, read.error());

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
    if (!arrivals)
        return giveUp(batch, arrivals.error());
    for (auto& entry : batch)
        arrivals->push_back(std::move(entry.second));
    return arrivals;
}

ApiResult<void> Fetcher::readAll(Batch& batch, std::vector<RunSummary> rows)
{
    if (rows.empty())
        return {};
    ExaminersByRun examiners;
    const auto others = asApiResult(m_store.read([&](store::Db& db) {
        examiners = examinersOfReplays(db, m_instance, rows);
        return worthReading(db, m_instance, rows);
    }));
    if (!others)
        return tl::unexpected(others.error());
    std::ranges::sort(rows, std::greater(), &RunSummary::id);
    std::map<RunStatus, std::vector<RunSummary>> unread;
    for (RunSummary& row : rows) {
        if (!row.mayHaveFailed() && !others->contains(row.id) && !examiners.contains(row.id))
            batch.insert_or_assign(row.id, Arrival{.run = row});
        else if (!takeFromEarlierTry(batch, row.id))
            unread[row.status].push_back(std::move(row));
    }
    if (unread.empty())
        return {};

    const auto rules = asApiResult(m_store.read(currentRules));
    if (!rules)
        return tl::unexpected(rules.error());
    for (const auto& [status, runs] : unread) {
        if (auto paged = readByPages(batch, runs, *rules); !paged)
            return paged;
        for (const RunSummary& run : runs) {
            if (batch.contains(run.id))
                continue;
            bool isIncomplete = false;
            const ApiResult<Execution> execution = read(run, isIncomplete);
            if (!execution && execution.error().kind != Kind::NotFound)
                return tl::unexpected(execution.error());
            const auto own = examiners.find(run.id);
            Arrival arrival = own == examiners.end() ? (execution ? arrivalOf(*execution, *rules) : gone(run.id))
                              : execution            ? arrivalOf(*execution, *rules, own->second)
                                                     : Arrival{.run = run};
            arrival.isIncomplete = isIncomplete;
            add(batch, std::move(arrival));
        }
    }
    return {};
}

/// A page with data is some 25 times quicker than single requests. Whatever it fails to bring is left to those.
ApiResult<void> Fetcher::readByPages(Batch& batch, const std::vector<RunSummary>& rows, const Rules& rules)
{
    constexpr qint64 aimedBytes = 2 << 20;
    const bool isCommon = rows.front().status == RunStatus::Error || rows.front().status == RunStatus::Waiting;
    for (auto next = rows.begin(); rows.end() - next >= 3 && m_pageRows > 0 && isCommon;) {
        const int limit = static_cast<int>(std::min<qint64>(m_pageRows, rows.end() - next));
        const auto page = m_client.listExecutions({.status = next->status,
                                                   .cursor = n8n::cursorBelow(next->id + 1, limit),
                                                   .limit = limit,
                                                   .withData = true});
        if (!page) {
            if (page.error().kind == Kind::Cancelled)
                return tl::unexpected(page.error());
            if (page.error().kind != Kind::TooLarge && page.error().kind != Kind::Unavailable)
                ++m_pagesFailedInARow;
            m_pageRows = page.error().kind == Kind::Rejected || m_pagesFailedInARow == 8 ? 0 : std::max(1, limit / 4);
            if (page.error().kind == Kind::Unavailable)
                break;
            next += limit;
            continue;
        }
        m_pagesFailedInARow = 0;
        m_pageRows = static_cast<int>(std::clamp<qint64>(aimedBytes * limit / (page->bytes + 1), 1, 250));

        const size_t before = batch.size();
        qint64 lowest = next->id;
        for (const Json& body : json::elements(*page->rows)) {
            Execution execution = n8n::readExecution({page->rows, &body});
            const qint64 id = execution.summary.id;
            lowest = std::min(lowest, id);
            if (!execution.isReadable || json::isTrue(json::at(body, "dataTooLargeToDisplay")) ||
                !std::ranges::binary_search(rows, id, std::greater(), &RunSummary::id))
                continue;
            if (auto attached = attachRelatives(execution, *page); !attached)
                return attached;
            add(batch, arrivalOf(execution, rules));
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
    // n8n stores a stop by hand in two steps, and between them it looks like a time limit.
    if (execution && execution->ending == Ending::TimedOut && hasJustEnded(*execution)) {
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

    return attachRelatives(*execution).map([&] { return std::move(*execution); });
}

/// Tries a few times. Trouble that lasts while the instance answers other requests is this run's own.
ApiResult<std::shared_ptr<const Json>> Fetcher::fetch(qint64 id, bool withData)
{
    for (int tries = 1;; ++tries) {
        const auto start = std::chrono::steady_clock::now();
        auto body = m_client.execution(id, withData);
        if (body || body.error().kind == Kind::NotFound || body.error().kind == Kind::TooLarge)
            return body;
        const bool wasSlow = std::chrono::steady_clock::now() - start > 20s;
        if (auto other = m_client.listExecutions({.limit = 1}); !other) {
            other.error().kind = concernsInstance(other.error()) ? other.error().kind : Kind::Unavailable;
            return tl::unexpected(other.error());
        }
        if (tries < (wasSlow || body.error().kind == Kind::Denied ? 2 : 3))
            continue;
        // A run that takes the server that long would hold the sync up each time it was asked for.
        const bool is404 = body.error().cause == n8n::ApiError::Cause::NoApi;
        const Kind kind = is404 ? Kind::NotFound : wasSlow ? Kind::TooLarge : Kind::Unreadable;
        return tl::unexpected(n8n::ApiError{kind, body.error().message});
    }
}

ApiResult<Execution> Fetcher::relative(qint64 id, const n8n::Page& atHand)
{
    for (const Json& body : json::elements(atHand.rows ? *atHand.rows : json::null())) {
        if (json::integer(json::at(body, "id")) == id && json::at(body, "data").is_object() &&
            !json::isTrue(json::at(body, "dataTooLargeToDisplay")))
            return n8n::readExecution({atHand.rows, &body});
    }
    return fetch(id, true).map(n8n::readExecution);
}

ApiResult<void> Fetcher::attachRelatives(Execution& execution, const n8n::Page& atHand)
{
    for (qint64 id = execution.parentId; id != 0 && std::ssize(execution.callers) < maxDepth;) {
        auto caller = relative(id, atHand);
        // n8n saves a run's data when it ends, and a parent mostly ends just after its child has failed.
        if (caller && caller->summary.status == RunStatus::Running && hasJustEnded(execution)) {
            std::this_thread::sleep_for(250ms);
            caller = fetch(id, true).map(n8n::readExecution);
        }
        if (!caller && concernsInstance(caller.error()))
            return tl::unexpected(caller.error());
        if (!caller)
            break;
        execution.callers.push_back(caller->body);
        id = caller->parentId;
    }
    return attachChild(execution, atHand, 0);
}

ApiResult<void> Fetcher::attachChild(Execution& execution, const n8n::Page& atHand, int depth)
{
    if (execution.childId == 0 || depth == maxDepth)
        return {};
    auto child = relative(execution.childId, atHand);
    if (!child)
        return concernsInstance(child.error()) ? ApiResult<void>(tl::unexpected(child.error())) : ApiResult<void>();
    // Through several levels the error can name a deeper run than the one called, which hides what the others wrote.
    if (child->parentId != execution.summary.id)
        return {};
    return attachChild(*child, atHand, depth + 1).map([&] {
        execution.child = std::make_shared<Execution>(std::move(*child));
    });
}

} // namespace belay::engine
