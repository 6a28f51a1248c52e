#pragma once

#include "models/store/db.h"

#include <map>

namespace belay::store {

/// The right to sync an instance and to change anything in it. Each new holder gets a higher epoch.
struct Lease {
    qint64 instance = 0;
    qint64 epoch = 0;
};

/// No lease is that long: one that ends later is from before the clock was put back.
inline constexpr qint64 longestLeaseMs = 600'000;

/// By instance, without those whose lease is free or has run out.
std::map<qint64, QString> leaseHolders(Db& db);

/// Who holds it; empty where it is free or has run out.
QString leaseHolder(Db& db, qint64 instance);

/// Takes it, whoever held it.
Lease takeLease(Db& db, qint64 instance, const QString& holder, qint64 durationMs);

/// False where another has taken it since.
bool renewLease(Db& db, const Lease& lease, qint64 durationMs);
void releaseLease(Db& db, const Lease& lease);

/// Throws `Abort` where another has taken it since. Call it in each write that only the holder may make.
void requireLease(Db& db, const Lease& lease);

} // namespace belay::store
