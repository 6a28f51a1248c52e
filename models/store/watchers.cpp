#include "models/store/watchers.h"

namespace belay::store {

std::vector<Watcher> watchers(Db& db)
{
    std::vector<Watcher> alive =
        db.list("SELECT holder, host, person, started_at, can_serve FROM watchers WHERE alive_until > ? "
                "AND alive_until < ? ORDER BY started_at, holder",
                {db.now(), db.now() + longestLeaseMs}, [](Row& row) {
                    Watcher watcher{row.text(), row.text(), {}, row.text(), row.integer()};
                    for (const QString& key : row.text().split(',', Qt::SkipEmptyParts))
                        watcher.canServe << key.toLongLong();
                    return watcher;
                });
    if (alive.empty())
        return alive;
    for (const auto& lease : leaseHolders(db)) {
        if (const auto watcher = std::ranges::find(alive, lease.second, &Watcher::holder); watcher != alive.end())
            watcher->holds << lease.first;
    }
    return alive;
}

void saveWatcher(Db& db, const Watcher& watcher, qint64 durationMs)
{
    QStringList keys;
    for (const qint64 key : watcher.canServe)
        keys << QString::number(key);
    const qint64 until = db.now() + durationMs;
    if (db.run("UPDATE watchers SET can_serve = ?, alive_until = ? WHERE holder = ?",
               {keys.join(','), until, watcher.holder}) > 0)
        return;
    // One that was killed could not take itself out.
    db.run("DELETE FROM watchers WHERE alive_until <= ?", {db.now()});
    db.run("INSERT INTO watchers (holder, host, person, started_at, can_serve, alive_until) VALUES (?, ?, ?, ?, ?, ?)",
           {watcher.holder, watcher.host, db.user(), db.now(), keys.join(','), until});
}

void removeWatcher(Db& db, const QString& holder)
{
    db.run("DELETE FROM watchers WHERE holder = ?", {holder});
}

} // namespace belay::store
