#pragma once

#include "models/engine/bulk/tally.h"
#include "models/store/batches.h"
#include "models/store/replays.h"

// How a bulk replay stands, read from the database alone.
namespace belay::engine {

/// An item that is under way, with its replay.
struct Flight {
    store::BatchItem item;
    /// Missing where the case has joined another.
    std::optional<store::Replay> replay;
    /// Its replay has ended, or its outcome is still unknown after the sync has had its chance.
    bool isOver = false;
    /// Its run goes on in n8n with nobody awaiting the answer, as at a Wait node. That can take days.
    bool isParked = false;
};
std::vector<Flight> flightsOf(store::Db& db, qint64 batchKey);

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
