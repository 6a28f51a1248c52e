#pragma once

#include "models/store/db.h"

// Runs for which a person who may not store them has asked a watcher to open a case.
namespace belay::store {

void saveWantedCase(Db& db, qint64 instance, qint64 execution);
void removeWantedCase(Db& db, qint64 instance, qint64 execution);

/// Their execution ids.
std::vector<qint64> wantedCases(Db& db, qint64 instance);

} // namespace belay::store
