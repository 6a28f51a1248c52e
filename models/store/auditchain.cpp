#include "models/store/auditchain.h"

#include "models/domain/cases/searchtext.h"

#include <QCryptographicHash>

namespace belay::store {

AuditEntry readAuditEntry(Row& row)
{
    return {.seq = row.integer(),
            .at = row.integer(),
            .actor = row.text(),
            .action = row.text(),
            .caseName = row.text(),
            .before = row.text(),
            .after = row.text(),
            .reason = row.text(),
            .previousHash = row.text(),
            .hash = row.text()};
}

QString chainStart()
{
    return QString(64, '0');
}

QString hashOf(const AuditEntry& entry)
{
    QCryptographicHash hash(QCryptographicHash::Sha256);
    for (const QString& field : {entry.previousHash, QString::number(entry.at), entry.actor, entry.action,
                                 entry.caseName, entry.before, entry.after, entry.reason}) {
        const QByteArray bytes = field.toUtf8();
        hash.addData(QByteArray::number(bytes.size()) + ':');
        hash.addData(bytes);
    }
    return QString::fromLatin1(hash.result().toHex());
}

QString searchTextOf(const AuditEntry& entry)
{
    return domain::foldForSearch(
        QStringList{entry.actor, entry.action, entry.caseName, entry.before, entry.after, entry.reason}.join('\n'));
}

} // namespace belay::store
