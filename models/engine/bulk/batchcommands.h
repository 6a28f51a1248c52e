#pragma once

#include "models/engine/bulk/preview.h"

// What a person does to a bulk replay. Each command takes the operator's role, and logs what it did or why it refused.
namespace belay::engine {

/// In replays a minute. A pace of 0 is as fast as n8n answers.
constexpr int defaultPace = 60;
constexpr int maxPace = 6000;

/// "one a second"
QString paceInWords(int pace);

/// Commits the replay of the preview's items, which the lease holder then works off. Returns the batch's key.
/// With an edit it first asks n8n, so that no edit is stored that a replay would refuse.
Result<qint64> startBatch(store::Store& store, const BulkPreview& preview, int pace, const QString& reason,
                          const std::stop_token& stop = {});

/// Withdraws what is queued or waits for approval, and erases the edit. What has been sent runs to its end.
Result<> cancelBatch(store::Store& store, qint64 key, const QString& reason);

/// The cases that are left go on in this person's name, each cause after a new trial.
Result<> resumeBatch(store::Store& store, qint64 key, std::optional<int> pace, const QString& reason);

} // namespace belay::engine
