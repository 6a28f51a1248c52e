#include "models/engine/doctor/checks.h"

#include "models/secrets/secrets.h"
#include "models/store/migration.h"
#include "models/store/schema.h"
#include "models/store/trouble.h"

#include <QDateTime>
#include <QFileInfo>

namespace belay::engine {

void Chart::examine(store::Store& store, const QString& check, const std::function<void(store::Db&)>& work)
{
    const Result<> done = store.read(work);
    if (done)
        return;
    if (!store::isTrouble(done.error(), store::Trouble::Damaged) &&
        store.read(store::schemaVersion).value_or(store::latestSchemaVersion()) < store::latestSchemaVersion())
        add(Grade::Note, check, "This cannot be checked before the database is upgraded.");
    else
        add(Grade::Problem, check, done.error().message, "Mend that. If the database is damaged, restore a backup.");
}

bool Chart::checkSecret(const QString& check, const QString& reference)
{
    if (const Result<QByteArray> secret = secrets::read(reference); !secret) {
        add(Grade::Problem, check, secret.error().message,
            "Each process that uses the secret needs it. Provide it here, or run this check where the watcher runs.");
        return false;
    }
    const QString path = reference.section(':', 1);
    if (reference == secrets::fromFile(path) && QFileInfo(path).permission(QFile::ReadOther) &&
        QFileInfo(QFileInfo(path).path()).permission(QFile::ExeOther)) {
        add(Grade::Warning, check, QString("Other users may read the secret in %1.").arg(path),
            "Make the file private, with chmod 600.");
    }
    return true;
}

void Chart::checkClock(const QString& whose, qint64 aheadMs)
{
    constexpr qint64 toleratedSeconds = 30;
    const qint64 seconds = std::abs(aheadMs) / 1000;
    if (seconds < toleratedSeconds)
        return add(Grade::Ok, "clock", QString("The clock of %1 agrees with this machine's.").arg(whose));
    add(Grade::Warning, "clock",
        QString(aheadMs > 0 ? "The clock of %1 is %2 s ahead of this machine's."
                            : "The clock of %1 is %2 s behind this machine's.")
            .arg(whose, QString::number(seconds)),
        "Keep both on network time: deadlines and watchdogs compare them.");
}

QString chartTime(qint64 time)
{
    return QDateTime::fromMSecsSinceEpoch(time).toString("yyyy-MM-dd HH:mm");
}

} // namespace belay::engine
