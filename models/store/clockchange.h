#pragma once

#include "models/store/db.h"

namespace belay::store {

/// Whether a time that was noted as past is still to come, by more than a few seconds.
bool isFromBeforeSetBack(Db& db, qint64 time);

/// How far the clock has been put back since a sync last noted the time, in milliseconds, or 0.
qint64 clockSetBackBy(Db& db);

/// Moves what is due, and what would now lie in the future, back with the clock, so that each wait keeps its length.
/// A time that a person chose, such as the end of a snooze, stays. Every lease ends.
void moveTimesBack(Db& db, qint64 ms);

} // namespace belay::store
