#pragma once

#include "models/engine/bulk/tally.h"
#include "models/store/batches.h"

// How a bulk replay stands, read from the database alone.
namespace belay::engine {

/// Its replay has ended, or its outcome is still unknown after the sync has had its chance.
bool hasLanded(store::Db& db, const store::Flight& flight);

/// Whether a cause has cases that can go now, rather than after a trial or a resumption.
bool hasCausesReady(store::Db& db, qint64 batchKey);

struct BatchProgress {
    /// Without its edit.
    store::Batch batch;
    std::map<store::ItemStatus, int> counts;
    /// Why causes have stopped or wait, a sentence each.
    QStringList notes;
    /// Nothing will change until a person acts, or a run that waits in n8n ends.
    bool isIdle = false;
    bool canResume = false;

    int count(store::ItemStatus status) const;
    int total() const;
    /// Those that neither wait nor are under way.
    int settled() const;
    /// "57 succeeded, 1 failed, 142 waiting"
    QString words() const;
};
BatchProgress progressOf(store::Db& db, qint64 batchKey);

/// As `BatchProgress::isIdle`, and quick whatever the batch's size.
bool isIdle(store::Db& db, qint64 batchKey);

} // namespace belay::engine
