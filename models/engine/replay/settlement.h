#pragma once

#include "models/engine/casefile.h"

namespace belay::engine {

/// Draws the consequences of news about one of the case's executions: it started, ended, or is gone. This is the only
/// place where a run settles a replay, whether the sender or a later sync brings the news.
void settle(store::Db& db, CaseFile& file, qint64 execution);

/// For a replay that may have left, and whose answer will not come. Where its run is in sight, the sync follows that.
void markUnanswered(store::Db& db, CaseFile& file, const store::Replay& replay, const QString& why);

} // namespace belay::engine
