#include "models/engine/workflows/keyreader.h"

#include "models/engine/sync/fetcher.h"
#include "models/n8n/reader.h"

#include <QDeadlineTimer>

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;
using n8n::ApiResult;
using Kind = n8n::ApiError::Kind;

constexpr int firstPageRows = 10;
constexpr int maxPageRows = 250;
constexpr qint64 bytesPerPage = qint64{4} << 20;
constexpr size_t singlesPerStep = 10;

bool isAboutTheInstance(const n8n::ApiError& error)
{
    return error.kind == Kind::Unavailable || error.kind == Kind::Denied || error.kind == Kind::Cancelled;
}

std::optional<QStringList> hashesIn(std::shared_ptr<const Json> body, const store::WorkflowRow& workflow)
{
    if (json::isTrue(json::at(*body, "dataTooLargeToDisplay")) || !json::at(*body, "data").is_object())
        return std::nullopt;
    return keyHashesOf(n8n::readExecution(std::move(body)), workflow.businessKey, workflow.keySalt);
}

} // namespace

ApiResult<bool> KeyReader::readSome(qint64 instance)
{
    const auto due =
        asApiResult(m_store.read([&](store::Db& db) { return store::workflowsWithUnreadKeys(db, instance); }));
    if (!due)
        return tl::unexpected(due.error());
    const QDeadlineTimer deadline(1000);
    bool hasMore = false;
    for (size_t done = 0; done < due->size(); ++done) {
        if (deadline.hasExpired())
            return true;
        ApiResult<bool> isLeft = step((*due)[m_turn++ % due->size()]);
        if (!isLeft)
            return isLeft;
        hasMore |= *isLeft;
    }
    return hasMore;
}

ApiResult<void> KeyReader::readAll(qint64 workflowKey)
{
    ApiResult<bool> hasMore = true;
    while (hasMore && *hasMore)
        hasMore = step(workflowKey);
    return hasMore.map([](bool) {});
}

ApiResult<bool> KeyReader::step(qint64 workflowKey)
{
    store::WorkflowRow workflow;
    auto wanted = asApiResult(m_store.read([&](store::Db& db) {
        workflow = store::workflow(db, workflowKey);
        return store::runsWithUnreadKey(db, workflowKey, maxPageRows + 1);
    }));
    if (!wanted || wanted->empty())
        return wanted.map([](const Runs&) { return false; });

    const size_t unread = wanted->size();
    std::ranges::sort(*wanted, std::greater(), &RunSummary::id);
    Keys keys;
    const ApiResult<void> read = (unread > 2 ? readPage(workflow, *wanted, keys) : ApiResult<void>()).and_then([&] {
        return readSingly(workflow, *wanted, keys);
    });
    return asApiResult(m_store.writeLightly([&](store::Db& db) { store::saveRunKeys(db, workflow, keys); }))
        .and_then([&] { return read; })
        .map([&] { return keys.size() < unread || unread > maxPageRows; });
}

ApiResult<void> KeyReader::readPage(const store::WorkflowRow& workflow, Runs& wanted, Keys& keys)
{
    int& pageRows = m_pageRows.try_emplace(workflow.key, firstPageRows).first->second;
    const int limit = std::min(pageRows, static_cast<int>(wanted.size()));
    const qint64 top = wanted.front().id;
    const auto page = m_client.listExecutions(
        {.workflowId = workflow.id, .cursor = n8n::cursorBelow(top + 1, limit), .limit = limit, .withData = true});
    if (!page) {
        pageRows = std::max(1, limit / 4);
        return isAboutTheInstance(page.error()) ? ApiResult<void>(tl::unexpected(page.error())) : ApiResult<void>();
    }
    std::map<qint64, const Json*> rows;
    for (const Json& row : json::elements(*page->rows))
        rows.emplace(n8n::readSummary(row).id, &row);
    if (!rows.empty())
        pageRows = static_cast<int>(std::clamp<qint64>(bytesPerPage * std::ssize(rows) / page->bytes, 1, maxPageRows));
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
        const auto hashes = isListed ? hashesIn({page->rows, row->second}, workflow) : std::nullopt;
        // A run that has ended, and that its page leaves out, is pruned. There can be thousands.
        if (hashes || (!isListed && !run.isUnfinished()))
            keys.push_back({run, hashes});
        else
            singles.push_back(run);
    }
    wanted = std::move(singles);
    return {};
}

ApiResult<void> KeyReader::readSingly(const store::WorkflowRow& workflow, const Runs& wanted, Keys& keys)
{
    for (const RunSummary& run : std::span(wanted).first(std::min(wanted.size(), singlesPerStep))) {
        const auto body = m_client.execution(run.id, true);
        if (!body && isAboutTheInstance(body.error()))
            return tl::unexpected(body.error());
        keys.push_back({run, body ? hashesIn(*body, workflow) : std::nullopt});
    }
    return {};
}

} // namespace belay::engine
