#pragma once

#include "models/store/db.h"

#include <chrono>

// All that differs between SQLite and PostgreSQL while Belay runs: locking, search, the clock and change notice.
// What differs in the schema is a placeholder in `schema.cpp`.
namespace belay::store {

/// How long a writer waits for its turn.
inline constexpr std::chrono::milliseconds writersPatience{30'000};

/// A server ends a write whose program says nothing for so long, so that one that is paused cannot keep the others
/// from renewing their leases.
inline constexpr std::chrono::milliseconds longestSilence{4000};

struct Dialect {
    const char* driver;
    /// For each new connection.
    QStringList setUp;
    QStringList beginRead;
    /// Both make it the only writer: the audit chain has one end.
    QStringList beginWrite;
    QStringList beginLightWrite;
    /// Lifts `longestSilence` for this transaction.
    QStringList allowPauses;
    /// After a commit that erased text, takes it out of the write-ahead log.
    QStringList emptyLog;
    /// For the search index: byte %2 of the blob %1, counted from 0.
    const char* byteAt;
    /// Changes are noticed by asking. This is the pause between two looks while nothing happens.
    std::chrono::milliseconds quietInterval;
    QString (*user)(Db&);
    qint64 (*clock)(Db&);
};

const Dialect& dialectOf(const Db& db);
const Dialect& dialectAt(const QString& location);

void runAll(Db& db, const QStringList& statements);

/// For a write that does long work of its own between two statements.
void allowPauses(Db& db);

} // namespace belay::store
