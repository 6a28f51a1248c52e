#include "models/engine/care/careparts.h"
#include "models/store/contents.h"
#include "models/store/copy.h"
#include "models/store/migration.h"
#include "models/store/schema.h"
#include "models/store/server.h"

namespace belay::engine {
namespace {

void requireEmptyTarget(store::Db& db)
{
    if (store::holdsData(db))
        throw store::Abort{{Error::Code::HeldBack, "The database at that address holds data. Give an empty one."}};
}

Copied copyToServer(store::Db& source, store::Db& target)
{
    requireEmptyTarget(target);
    store::applyMigrations(target, store::latestSchemaVersion());
    const Copied original = checkedLog(source, false);
    store::copyDatabase(source, target);
    Copied copied = checkedLog(target, false);
    if (copied.head != original.head)
        throw store::Abort{{Error::Code::Failed, "The log did not arrive as it was."}};
    bringToLife(target, copied);
    if (const QStringList local = store::secretsOfThisMachine(target); !local.isEmpty()) {
        copied.notes << QString("These secrets stay on this machine, and Belay on another needs its own: %1.")
                            .arg(local.join(", "));
    }
    return copied;
}

} // namespace

Result<Copied> moveToServer(const QString& path, const QString& address)
{
    using store::Db;
    using store::orAbort;
    using store::Seal;
    using store::Store;
    if (store::isServer(path) || !store::isServer(address))
        return fail(Error::Code::BadInput, "A move goes from a SQLite file to a postgresql:// address.");
    if (!store::exists(path))
        return fail(Error::Code::NotFound, QString("There is no database at %1.").arg(path));

    return attemptCare("The move failed.", [&] {
        const QString name = store::displayName(address);
        const auto live = orAbort(Store::open(path));
        const Seal found = orAbort(live->read(store::seal));
        const bool resumes = found.kind == Seal::Kind::Moving && found.detail == name;
        if (!resumes)
            requireAdminFor(*live, "move");
        requireNoEngine(*live);
        const auto target = orAbort(Store::open(address, Store::Opening::AsItIs));
        orAbort(target->read(requireEmptyTarget));

        // The file is sealed first, so that at no moment are both live.
        if (!resumes) {
            orAbort(live->write([&](Db& db) {
                logCare(db, "move", "To " + name);
                store::voidLeases(db);
                store::saveSeal(db, {Seal::Kind::Moving, name});
            }));
        }
        const auto source = orAbort(Store::open(path, Store::Opening::AsItIs));
        bool mayHaveCommitted = false;
        const Result<Copied> moved = source->read([&](Db& from) {
            return target->write([&](Db& to) {
                Copied copied = copyToServer(from, to);
                mayHaveCommitted = true;
                return copied;
            });
        });
        if (moved) {
            // Where this fails, the first seal stands.
            source->write([&](Db& db) { store::saveSeal(db, {Seal::Kind::Moved, name}); });
        } else if (!mayHaveCommitted && !target->read(store::holdsData).value_or(false)) {
            source->write([&](Db& db) {
                store::saveSeal(db, {});
                logCare(db, "move_failed", moved.error().message);
            });
        }
        return orAbort(moved);
    });
}

} // namespace belay::engine
