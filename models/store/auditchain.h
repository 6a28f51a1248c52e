#pragma once

#include "models/store/audit.h"

// What writing the log and verifying it share.
namespace belay::store {

/// In the order that `readAuditEntry` takes them.
inline constexpr char auditColumns[] =
    "seq, at, actor, action, case_name, value_before, value_after, reason, previous_hash, hash";

AuditEntry readAuditEntry(Row& row);

/// The first entry's `previousHash`: 64 zeros.
QString chainStart();

/// SHA-256 in hexadecimal. It leaves `seq` out, so that an entry that was moved is told from one that was altered.
QString hashOf(const AuditEntry& entry);

} // namespace belay::store
