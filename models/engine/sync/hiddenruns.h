#pragma once

#include "models/engine/sync/lister.h"
#include "models/store/db.h"

// n8n 1.x shows a run that waits in none of its lists, so there each id that no list shows is asked for on its own.
// All this is for a server whose `Lister` is not trusted.
namespace belay::engine {

/// For a caller without a `Lister`. It goes by a filter that those servers reject; false without an answer.
bool hidesWaitingRuns(n8n::Client& client);

/// Asks for a few ids above the highest that is known to have been given out, and raises `position.highestSeen`.
/// Turn 0 asks for all the near ones, and later turns go through the far ones little by little. `seen` are ids that
/// exist, and `earlierTop` is the position's before this look.
n8n::ApiResult<std::vector<domain::RunSummary>>
lookAhead(n8n::Client& client, SyncPosition& position, qint64 earlierTop, const std::vector<qint64>& seen, qint64 turn);

/// Whether there are ids to ask for that no walk has yet to list.
bool hasUnaskedIds(const SyncPosition& position);

/// The next few of them that are not stored. It moves `position.askedUpTo` past them.
std::vector<qint64> takeUnaskedIds(store::Db& db, qint64 instance, SyncPosition& position);

/// The runs above `floor` that `listed` lacks, up to a little above the highest of `listed`. Fails where that would
/// take too many requests.
n8n::ApiResult<std::vector<domain::RunSummary>>
unlistedRuns(n8n::Client& client, const std::vector<domain::RunSummary>& listed, qint64 floor);

} // namespace belay::engine
