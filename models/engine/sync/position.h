#pragma once

#include "models/domain/runs/runsummary.h"

namespace belay::engine {

/// A way down n8n's list of executions, a page at a time.
struct Walk {
    /// It covers the ids above `floor`, up to `top`. Those from `below` up are done.
    qint64 top = 0;
    qint64 floor = 0;
    qint64 below = 0;
    QString cursor;
    /// A sweep goes over ground that is already covered, for failures that slipped through and runs that were pruned.
    bool isSweep = false;
    std::optional<domain::RunStatus> status;
    /// Above 0 where the server's pages lead nowhere: how many more ids in a row may be missing before it ends.
    int singleTries = 0;

    /// Whether it is part of reading everything up to that id.
    bool isNeededUpTo(qint64 id) const { return isSweep ? top <= id : floor < id; }

    bool operator==(const Walk&) const = default;
};

/// Where the sync stands. It is saved together with what each step found, so the sync can stop anywhere.
struct SyncPosition {
    /// Each id up to this one is stored, watched, within a walk, or gone.
    qint64 top = 0;
    /// The most urgent first.
    std::vector<Walk> walks;
    qint64 sweptAt = 0;
    int sweepPages = 0;
    /// Both are 0 unless the lists may hide runs: the ids between them have been given out, and are yet to be asked
    /// for.
    qint64 askedUpTo = 0;
    qint64 highestSeen = 0;

    static SyncPosition parse(const QString& saved);
    QString toString() const;

    /// Plans a walk from `newest` down to `top`. It takes in the short walks just below, or a server that is slow or
    /// often fails would get new ones faster than they end, and the earlier would wait for as long as that lasts.
    void walkFrom(qint64 newest);

    /// The highest id such that no walk has yet to list anything between `id` and it.
    qint64 listedUpTo(qint64 id) const;
};

} // namespace belay::engine
