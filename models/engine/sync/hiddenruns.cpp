#include "models/engine/sync/hiddenruns.h"

#include "models/n8n/reader.h"
#include "models/store/executions.h"

namespace belay::engine {
namespace {

using domain::RunSummary;
using n8n::ApiError;

/// The ids of runs that n8n has not saved look like ids that it has not given out, so a search has to end somewhere.
constexpr qint64 nearIds = 20;
constexpr qint64 farIds = 200;
constexpr size_t unaskedIdsPerStep = 10;
constexpr qint64 storedIdsPerStep = 250;
constexpr qint64 maxUnlistedIds = 2000;

std::set<qint64> distancesAhead(qint64 turn)
{
    std::set<qint64> distances = {1, 2 + turn % (nearIds - 1), nearIds + 1 + turn % (farIds - nearIds)};
    for (qint64 distance = 1; turn == 0 && distance <= nearIds; ++distance)
        distances.insert(distance);
    return distances;
}

qint64 askableUpTo(const SyncPosition& position)
{
    const qint64 listed = position.listedUpTo(position.askedUpTo);
    return listed < position.top ? std::min(listed, position.highestSeen) : position.highestSeen;
}

} // namespace

bool hidesWaitingRuns(n8n::Client& client)
{
    const auto page = client.listExecutions({.status = domain::RunStatus::New, .limit = 1});
    return !page && page.error().kind == ApiError::Kind::Rejected;
}

n8n::ApiResult<std::vector<RunSummary>> lookAhead(n8n::Client& client, SyncPosition& position, qint64 earlierTop,
                                                  const std::vector<qint64>& seen, qint64 turn)
{
    qint64& highest = position.highestSeen;
    highest = std::max({highest, position.top, seen.empty() ? 0 : std::ranges::max(seen)});
    std::vector<RunSummary> found;
    std::set<qint64> distances = distancesAhead(turn);
    // Where one run waits there are often more, but a busy server must not keep the look from ending.
    for (qint64 from = -1; from != highest && std::ssize(found) < farIds; distances = distancesAhead(0)) {
        from = highest;
        for (const qint64 distance : distances) {
            const auto body = client.execution(from + distance, false);
            if (!body && body.error().kind == ApiError::Kind::Unavailable)
                return tl::unexpected(body.error());
            if (!body)
                continue;
            found.push_back(n8n::readSummary(**body));
            highest = from + distance;
        }
        // A run that has ended is listed, so the next look starts above it anyway.
        if (found.empty() || found.back().status != domain::RunStatus::Waiting)
            break;
    }
    // The gaps in the history are the first walk's.
    if (position.askedUpTo == 0)
        position.askedUpTo = earlierTop > 0 ? earlierTop : std::max(position.top, highest - farIds);
    return found;
}

bool hasUnaskedIds(const SyncPosition& position)
{
    return position.askedUpTo < askableUpTo(position);
}

std::vector<qint64> takeUnaskedIds(store::Db& db, qint64 instance, SyncPosition& position)
{
    const qint64 last = std::min(askableUpTo(position), position.askedUpTo + storedIdsPerStep);
    std::vector<qint64> ids;
    while (position.askedUpTo < last && ids.size() < unaskedIdsPerStep) {
        if (!store::knownRun(db, instance, ++position.askedUpTo))
            ids.push_back(position.askedUpTo);
    }
    return ids;
}

n8n::ApiResult<std::vector<RunSummary>> unlistedRuns(n8n::Client& client, const std::vector<RunSummary>& listed,
                                                     qint64 floor)
{
    std::set<qint64> shown = {floor};
    for (const RunSummary& row : listed)
        shown.insert(std::max(row.id, floor));
    qint64 highest = *shown.rbegin();
    if (highest - floor - std::ssize(shown) >= maxUnlistedIds) {
        return tl::unexpected(
            ApiError{ApiError::Kind::Unreadable,
                     "This n8n hides the runs that wait, and a retry may be among them. Sync first."});
    }
    std::vector<RunSummary> found;
    for (qint64 id = floor + 1; id <= highest + nearIds; ++id) {
        if (shown.contains(id))
            continue;
        const auto body = client.execution(id, false);
        if (!body && body.error().kind != ApiError::Kind::NotFound && body.error().cause != ApiError::Cause::NoApi)
            return tl::unexpected(body.error());
        if (!body)
            continue;
        found.push_back(n8n::readSummary(**body));
        if (found.back().status == domain::RunStatus::Waiting)
            highest = std::max(highest, id);
    }
    return found;
}

} // namespace belay::engine
