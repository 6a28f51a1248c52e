#include "models/engine/care/careparts.h"
#include "models/engine/care/withdrawal.h"
#include "models/store/backup.h"
#include "models/store/contents.h"
#include "models/store/copy.h"
#include "models/store/grants.h"
#include "models/store/migration.h"
#include "models/store/restored.h"
#include "models/store/schema.h"
#include "models/store/server.h"
#include "models/store/trouble.h"

#include <QFileInfo>

namespace belay::engine {
namespace {

class Restoration {
    using Db = store::Db;
    using Store = store::Store;

public:
    Restoration(QString location, const QString& backupPath)
        : m_location(std::move(location)), m_backupPath(QFileInfo(backupPath).absoluteFilePath())
    {
    }

    Copied run(bool acceptsBrokenLog)
    {
        // The backup itself is never written to, so its upgrade is made in a copy.
        store::BackupFile staged(store::newBackupPath(m_location, "restoring"));
        const Result<> isRead = Store::open(m_backupPath, Store::Opening::AsItIs).and_then([&](const auto& backup) {
            return backup->read([&](Db& db) { stage(db, staged); });
        });
        if (!isRead)
            throw store::Abort{{Error::Code::Failed, whyUnreadable(isRead.error())}};
        const auto source = staged.open();
        m_result = store::orAbort(source->write([&](Db& db) {
            store::applyMigrations(db, store::latestSchemaVersion());
            return checkedLog(db, acceptsBrokenLog);
        }));

        if (store::exists(m_location))
            setAsideIfDamaged();
        else
            setAside("missing");
        try {
            install(*source);
        } catch (store::Abort& abort) {
            if (m_isSetAside)
                abort.error.message += QString(" The damaged file is now %1.").arg(m_result.path);
            throw;
        }
        return m_result;
    }

private:
    void install(Store& source)
    {
        const auto target = store::orAbort(Store::open(m_location, Store::Opening::AsItIs));
        if (store::orAbort(target->read(isLive))) {
            if (!store::orAbort(target->read(store::isOwner)))
                throw store::Abort{{Error::Code::HeldBack, "Only the role that owns the database can restore it."}};
            requireNoEngine(*target);
            requireAdminFor(*store::orAbort(Store::open(m_location)), "restore");
        }
        store::useWriteAheadLog(*target);
        store::orAbort(source.read([&](Db& from) { return target->write([&](Db& to) { replace(from, to); }); }));
    }

    static bool isLive(Db& db) { return store::holdsData(db) && store::seal(db).kind == store::Seal::Kind::None; }

    QString whyUnreadable(const Error& error) const
    {
        return store::isTrouble(error, store::Trouble::Damaged)
                   ? QString("%1 is damaged, or is no backup.").arg(m_backupPath)
                   : QString("%1 cannot be copied. %2").arg(m_backupPath, error.message);
    }

    void stage(Db& backup, store::BackupFile& staged) const
    {
        if (!store::holdsData(backup))
            throw store::Abort{{Error::Code::Failed, "It is empty."}};
        store::requireSoundFile(backup);
        staged.fill(backup, m_backupPath);
    }

    /// An engine would go on in the file that is set aside.
    void requireNoEngineIfReadable() const
    {
        try {
            requireNoEngine(*store::orAbort(Store::open(m_location, Store::Opening::AsItIs)));
        } catch (const store::Abort& abort) {
            if (abort.error.code == Error::Code::HeldBack)
                throw;
        }
    }

    void setAsideIfDamaged()
    {
        if (store::isServer(m_location))
            return;
        const Result<> isSound = Store::open(m_location, Store::Opening::AsItIs).and_then([](const auto& target) {
            return target->read([](Db& db) {
                store::schemaVersion(db);
                store::requireSoundFile(db);
            });
        });
        if (isSound || !store::isTrouble(isSound.error(), store::Trouble::Damaged))
            return store::orAbort(isSound);
        requireNoEngineIfReadable();
        m_result.path = setAside("damaged");
        m_isSetAside = true;
    }

    /// Moves what there is of the database's files to the backup folder.
    QString setAside(const QString& occasion) const
    {
        QString path = store::newBackupPath(m_location, occasion);
        for (const char* suffix : {"-wal", "-shm", "-journal", ""}) {
            QFile file(m_location + suffix);
            if (file.exists() && !file.rename(path + suffix))
                throw store::Abort{{Error::Code::Failed,
                                    QString("%1 cannot be set aside: %2").arg(file.fileName(), file.errorString())}};
        }
        return path;
    }

    void replace(Db& backup, Db& target)
    {
        std::optional<store::BackupFile> kept;
        if (store::holdsData(target)) {
            kept.emplace(store::newBackupPath(m_location, "replaced")).fill(target, m_location);
            store::orAbort(kept->open()->write([](Db& copy) {
                store::applyMigrations(copy, store::latestSchemaVersion());
                store::eraseTypedEdits(copy);
            }));
        }
        store::applyMigrations(target, store::latestSchemaVersion());
        const store::LostTime lost = store::timeLostSince(target, backup);

        store::copyDatabase(backup, target);
        store::saveRestore(target, lost);
        logCare(target, "restore", QString("Up to entry %1, from %2").arg(m_result.logEntries).arg(m_backupPath));
        bringToLife(target, m_result);
        if (const int withdrawn = withdrawPendingSends(target); withdrawn > 0)
            m_result.notes << QString("Cases whose replay, retry or answer was withdrawn: %1.").arg(withdrawn);
        if (!lost.replays.empty())
            m_result.notes
                << QString("Cases known to have been replayed since the backup: %1.").arg(lost.replays.size());
        if (lost.unloggedUntil == target.now()) {
            m_result.notes << "No log tells what was replayed after the backup, so a replay of whatever has failed "
                              "until now is risky.";
        }
        if (kept) {
            kept->keep();
            m_result.path = kept->path();
        }
    }

    const QString m_location;
    const QString m_backupPath;
    Copied m_result;
    bool m_isSetAside = false;
};

} // namespace

Result<Copied> restore(const QString& location, const QString& backupPath, bool acceptsBrokenLog)
{
    if (!QFileInfo(backupPath).isFile())
        return fail(Error::Code::NotFound, QString("There is no file at %1.").arg(store::displayName(backupPath)));
    return attemptCare("Nothing was restored.",
                       [&] { return Restoration(location, backupPath).run(acceptsBrokenLog); });
}

} // namespace belay::engine
