#include "models/store/checkup.h"

#include "models/store/auditchain.h"

namespace belay::store {

qint64 brokenAuditEntry(Db& db, int entries)
{
    qint64 seq = std::max<qint64>(revision(db) - entries, 0);
    QString head = seq == 0 ? chainStart() : QString();
    for (const AuditEntry& entry : auditEntries(db, {}, AuditOrder::OldestFirst, seq, entries)) {
        if (entry.seq != ++seq || (!head.isEmpty() && entry.previousHash != head) || entry.hash != hashOf(entry))
            return seq;
        head = entry.hash;
    }
    return 0;
}

bool usesTls(Db& db)
{
    return db.integer("SELECT COUNT(*) FROM pg_stat_ssl WHERE pid = pg_backend_pid() AND ssl") > 0;
}

} // namespace belay::store
