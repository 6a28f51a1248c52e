#pragma once

#include "models/store/audit.h"

// What writing, searching and verifying the log share.
namespace belay::store {

/// In the order that `readAuditEntry` takes them.
inline constexpr char auditColumns[] =
    "seq, at, actor, action, case_name, value_before, value_after, reason, previous_hash, hash";

AuditEntry readAuditEntry(Row& row);

/// The first entry's `previousHash`: 64 zeros.
QString chainStart();

/// SHA-256 in hexadecimal. It leaves `seq` out, so that an entry that was moved is told from one that was altered.
QString hashOf(const AuditEntry& entry);

/// What a search looks through, folded.
QString searchTextOf(const AuditEntry& entry);

/// A shorter number would turn up at the start of many hashes by chance.
constexpr int shortestHashSearched = 8;

} // namespace belay::store
