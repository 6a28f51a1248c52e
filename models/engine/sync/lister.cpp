#include "models/engine/sync/lister.h"

#include "models/engine/sync/fetcher.h"

#include <limits>

namespace belay::engine {
namespace {

using namespace domain;
using Kind = n8n::ApiError::Kind;

constexpr int pageRows = 250;

qint64 lowestId(const std::vector<RunSummary>& rows, qint64 ceiling)
{
    for (const RunSummary& row : rows)
        ceiling = std::min(ceiling, row.id);
    return ceiling;
}

} // namespace

n8n::ApiResult<Lister::Step> Lister::step(Walk& walk, const QString& workflowId)
{
    if (walk.status && m_rejected.contains(*walk.status))
        walk.status.reset();
    const QString ownCursor = n8n::cursorBelow(walk.below, pageRows);
    const bool isFirst = walk.cursor.isEmpty();
    const int limit =
        isFirst ? static_cast<int>(std::min<qint64>(walk.top - walk.floor, pageRows - 10) + 10) : pageRows;
    const auto page = m_client.listExecutions(
        {.status = walk.status, .workflowId = workflowId, .cursor = walk.cursor, .limit = limit});
    // A server can answer 500 to a cursor that it does not understand. The second time, that counts as a rejection.
    const bool failsOnCursor = !page && page.error().kind == Kind::Unreadable && !isFirst;
    const bool failsAgain = std::exchange(m_failedCursor, failsOnCursor ? walk.cursor : m_failedCursor) == walk.cursor;
    const bool isRejected = !page && (page.error().kind == Kind::Rejected || (failsOnCursor && failsAgain));
    if (!page && (!isRejected || (isFirst && !walk.status)))
        return tl::unexpected(page.error());

    Step step{.above = walk.below, .lowest = walk.below};
    if (!page && isFirst) {
        m_rejected.insert(*walk.status);
        m_isTrusted = false;
        return step;
    }
    if (page)
        step.rows = summariesOf(*page);
    step.lowest = walk.below = lowestId(step.rows, walk.below);
    const bool hasMovedOn = step.lowest < step.above;
    const bool promisesMore = !page || !page->nextCursor.isEmpty();
    // A full page without a cursor can be the last one or a fault; one more request tells.
    const bool mayHaveMore = promisesMore || (hasMovedOn && std::ssize(step.rows) >= limit);

    if (walk.below <= walk.floor + 1 || !mayHaveMore)
        step.isLast = true;
    else if (!hasMovedOn && walk.cursor == ownCursor)
        step.isStuck = true;
    else if (hasMovedOn && promisesMore && page->nextCursor != walk.cursor)
        walk.cursor = page->nextCursor;
    else
        walk.cursor = n8n::cursorBelow(walk.below, pageRows);
    return step;
}

n8n::ApiResult<std::vector<RunSummary>> Lister::unfinished(bool withRunning, bool withWaiting,
                                                           const QString& workflowId)
{
    constexpr qint64 anyId = std::numeric_limits<qint64>::max() - 1;
    std::vector<RunSummary> rows;
    // In the order that a run passes through them, so that it cannot slip between two lists.
    for (const RunStatus status : {RunStatus::New, RunStatus::Waiting, RunStatus::Running}) {
        if (!(status == RunStatus::Waiting ? withWaiting : withRunning))
            continue;
        for (Walk walk{.top = anyId, .below = anyId + 1, .status = status}; !m_rejected.contains(status);) {
            const auto page = step(walk, workflowId);
            if (!page)
                return tl::unexpected(page.error());
            std::ranges::copy(page->rows, std::back_inserter(rows));
            const bool isIgnored =
                !page->rows.empty() && std::ranges::count(page->rows, status, &RunSummary::status) == 0;
            if (isIgnored || page->isStuck)
                m_isTrusted = false;
            if (page->isLast || page->isStuck || isIgnored)
                break;
        }
    }
    return rows;
}

} // namespace belay::engine
