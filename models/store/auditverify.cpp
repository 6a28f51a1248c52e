#include "models/store/audit.h"
#include "models/store/auditchain.h"

#include <QRegularExpression>

namespace belay::store {
namespace {

using Problem = AuditVerification::Problem;

struct Finding {
    Problem problem;
    qint64 seq;
    QString message;
};

/// `found` stands where entry `seq` should, after the entry whose hash is `previousHash`.
struct Break {
    qint64 seq;
    QString previousHash;
    AuditEntry found;
};

Finding explain(Db& db, const Break& at)
{
    const bool isWhole = hashOf(at.found) == at.found.hash;
    if (at.found.seq == at.seq && !isWhole)
        return {Problem::Altered, at.seq, QString("Entry %1 was altered: it no longer matches its hash.").arg(at.seq)};

    const auto successor = db.first("SELECT seq FROM audit WHERE previous_hash = ? ORDER BY seq LIMIT 1",
                                    {at.previousHash}, &Row::integer);
    if (successor && *successor != at.seq) {
        return {Problem::Reordered, at.seq,
                QString("Entry %1 was reordered: it now has the number %2.").arg(at.seq).arg(*successor)};
    }
    if (successor) {
        return {Problem::Reordered, at.found.seq,
                QString("Entry %1 was reordered or inserted: it stands before the first.").arg(at.found.seq)};
    }
    if (at.found.seq != at.seq || at.seq == 1)
        return {Problem::Removed, at.seq, QString("Entry %1 was removed.").arg(at.seq)};
    // Both leave the same trace: an entry that follows a hash which the log does not hold.
    return {Problem::Altered, at.seq - 1,
            QString("Entry %1 was altered and given a new hash, or the entry after it was removed and the rest "
                    "renumbered: entry %2 does not follow from it.")
                .arg(at.seq - 1)
                .arg(at.seq)};
}

Finding soundChain(const AuditVerification& log, const QString& knownHead, qint64 knownHeadSeq)
{
    if (!knownHead.isEmpty() && knownHeadSeq == 0) {
        return {Problem::TailCut, log.entries + 1,
                QString("No entry has the head hash given: the log's tail was cut off or rewritten, or the hash is "
                        "of another log. Entry %1 is the first that it lacks.")
                    .arg(log.entries + 1)};
    }
    if (log.entries == 0)
        return {Problem::None, 0, "The log is empty."};
    QString message = QString("The chain is intact up to entry %1, the newest.").arg(log.entries);
    if (knownHeadSeq != 0)
        message += QString(" The head hash given is that of entry %1.").arg(knownHeadSeq);
    return {Problem::None, 0, message};
}

} // namespace

AuditVerification verifyAudit(Db& db, const QString& knownHead, const std::stop_token& stop)
{
    static const QRegularExpression sha256("^[0-9a-f]{64}$");
    const QString wanted = knownHead.trimmed().toLower();
    if (!wanted.isEmpty() && !sha256.match(wanted).hasMatch())
        throw Abort{{Error::Code::BadInput, "A head hash is 64 hexadecimal digits."}};

    AuditVerification log;
    std::optional<Break> firstBreak;
    qint64 wantedSeq = 0;
    db.each(QString("SELECT %1 FROM audit ORDER BY seq").arg(auditColumns), {}, [&](Row& row) {
        if (stop.stop_requested())
            throw Abort{{Error::Code::Failed, "The check was cancelled."}};
        const AuditEntry entry = readAuditEntry(row);
        const QString previousHash = log.entries == 0 ? chainStart() : log.head;
        ++log.entries;
        if (!firstBreak &&
            (entry.seq != log.entries || entry.previousHash != previousHash || entry.hash != hashOf(entry)))
            firstBreak = Break{log.entries, previousHash, entry};
        if (!wanted.isEmpty() && entry.hash == wanted)
            wantedSeq = entry.seq;
        log.head = entry.hash;
    });

    const Finding finding = firstBreak ? explain(db, *firstBreak) : soundChain(log, wanted, wantedSeq);
    log.problem = finding.problem;
    log.seq = finding.seq;
    log.message = finding.message;
    return log;
}

} // namespace belay::store
