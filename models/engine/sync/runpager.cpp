#include "models/engine/sync/runpager.h"

#include "models/engine/sync/fetcher.h"
#include "models/n8n/reader.h"

#include <QDeadlineTimer>

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;
using n8n::ApiResult;

constexpr int firstPageRows = 10;
constexpr qint64 bytesPerPage = qint64{2} << 20;
constexpr size_t singlesPerStep = 10;

std::optional<Execution> executionIn(std::shared_ptr<const Json> body)
{
    if (json::isTrue(json::at(*body, "dataTooLargeToDisplay")) || !json::at(*body, "data").is_object())
        return std::nullopt;
    return n8n::readExecution(std::move(body));
}

} // namespace

ApiResult<void> RunPager::readSome(const QString& workflowId, Runs wanted, const Visit& visit)
{
    std::ranges::sort(wanted, std::greater(), &RunSummary::id);
    return (wanted.size() > 2 ? readPage(workflowId, wanted, visit) : ApiResult<void>()).and_then([&] {
        return readSingly(wanted, visit);
    });
}

ApiResult<void> RunPager::readPage(const QString& workflowId, Runs& wanted, const Visit& visit)
{
    int& rowsPerPage = m_pageRows.try_emplace(workflowId, firstPageRows).first->second;
    const int limit = std::min(rowsPerPage, static_cast<int>(wanted.size()));
    const qint64 top = wanted.front().id;
    const bool areSuccesses = std::ranges::count(wanted, RunStatus::Success, &RunSummary::status) == std::ssize(wanted);
    const auto page =
        m_client.listExecutions({.status = areSuccesses ? std::optional(RunStatus::Success) : std::nullopt,
                                 .workflowId = workflowId,
                                 .cursor = n8n::cursorBelow(top + 1, limit),
                                 .limit = limit,
                                 .withData = true});
    if (!page) {
        rowsPerPage = std::max(1, limit / 4);
        return concernsInstance(page.error()) ? ApiResult<void>(tl::unexpected(page.error())) : ApiResult<void>();
    }
    std::map<qint64, const Json*> rows;
    for (const Json& row : json::elements(*page->rows))
        rows.emplace(json::integer(json::at(row, "id")), &row);
    if (!rows.empty())
        rowsPerPage =
            static_cast<int>(std::clamp<qint64>(bytesPerPage * std::ssize(rows) / page->bytes, 1, maxPageRows));
    // A server that ignores the cursor has said nothing of these runs.
    if (!rows.empty() && rows.rbegin()->first > top)
        return {};

    const qint64 lowest = rows.empty() || page->nextCursor.isEmpty() ? 0 : rows.begin()->first;
    Runs singles;
    for (const RunSummary& run : wanted) {
        if (run.id < lowest)
            break;
        const auto row = rows.find(run.id);
        const bool isListed = row != rows.end();
        std::optional<Execution> execution = isListed ? executionIn({page->rows, row->second}) : std::nullopt;
        // A run that has ended, and that its page leaves out, is pruned. There can be thousands.
        if (execution || (!isListed && !run.isUnfinished()))
            visit(run, std::move(execution));
        else
            singles.push_back(run);
    }
    wanted = std::move(singles);
    return {};
}

ApiResult<void> RunPager::readSingly(const Runs& wanted, const Visit& visit)
{
    for (const RunSummary& run : std::span(wanted).first(std::min(wanted.size(), singlesPerStep))) {
        auto body = m_client.execution(run.id, true);
        for (int tries = 1; tries < 3 && !body && body.error().kind == n8n::ApiError::Kind::Unreadable; ++tries)
            body = m_client.execution(run.id, true);
        if (!body && concernsInstance(body.error()))
            return tl::unexpected(body.error());
        visit(run, body ? executionIn(*body) : std::nullopt);
    }
    return {};
}

ApiResult<bool> Turns::take(const std::vector<qint64>& workflowKeys, const std::function<ApiResult<bool>(qint64)>& step)
{
    // New failures wait meanwhile.
    const QDeadlineTimer deadline(400);
    bool hasMore = false;
    for (size_t done = 0; done < workflowKeys.size(); ++done) {
        if (deadline.hasExpired())
            return true;
        ApiResult<bool> isLeft = step(workflowKeys[m_turn++ % workflowKeys.size()]);
        if (!isLeft)
            return isLeft;
        hasMore |= *isLeft;
    }
    return hasMore;
}

} // namespace belay::engine
