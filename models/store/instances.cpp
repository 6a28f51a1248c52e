#include "models/store/instances.h"

#include <algorithm>

namespace belay::store {
namespace {

std::vector<Instance> instancesWhere(Db& db, bool isRemoved)
{
    return db.list("SELECT id, name, url, key_reference, headers_reference, ca_certificates, synced_at, "
                   "sync_complete_at, sync_error, sync_failed_at, sync_done, sync_total, "
                   "CASE WHEN lease_until > ? THEN 1 ELSE 0 END FROM instances WHERE is_removed = ? ORDER BY name",
                   {db.now(), isRemoved}, [](Row& row) {
                       return Instance{
                           row.integer(),
                           {row.text(), row.text(), row.text(), row.text(), row.text()},
                           {row.integer(), row.integer(), row.text(), row.integer(), row.integer(), row.integer()},
                           row.flag()};
                   });
}

std::optional<Instance> find(Db& db, const QString& name, bool isRemoved)
{
    for (const Instance& instance : instancesWhere(db, isRemoved)) {
        if (instance.settings.name.compare(name.trimmed(), Qt::CaseInsensitive) == 0)
            return instance;
    }
    return std::nullopt;
}

} // namespace

std::vector<Instance> instances(Db& db)
{
    return instancesWhere(db, false);
}

Instance instanceNamed(Db& db, const QString& name)
{
    if (const auto instance = find(db, name, false))
        return *instance;
    QStringList names;
    for (const Instance& instance : instances(db))
        names << instance.settings.name;
    throw Abort{
        {Error::Code::NotFound, "There is no instance \"" + name + "\". " +
                                    (names.isEmpty() ? "Add one first." : "There is: " + names.join(", ") + '.')}};
}

qint64 instanceKeyEvenIfRemoved(Db& db, const QString& name)
{
    const auto removed = find(db, name, true);
    return removed ? removed->key : instanceNamed(db, name).key;
}

Instance instanceWithKey(Db& db, qint64 key)
{
    for (const Instance& instance : instances(db)) {
        if (instance.key == key)
            return instance;
    }
    throw Abort{{Error::Code::NotFound, "Its instance has been removed. Add it again to act on its runs."}};
}

std::optional<QString> urlOfRemovedInstance(Db& db, const QString& name)
{
    const auto removed = find(db, name, true);
    return removed ? std::optional(removed->settings.url) : std::nullopt;
}

qint64 saveInstance(Db& db, const InstanceSettings& settings)
{
    std::optional<Instance> known = find(db, settings.name, false);
    if (!known)
        known = find(db, settings.name, true);
    return db.integer("INSERT INTO instances (name, url, key_reference, headers_reference, ca_certificates, "
                      "policy_since) VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (name) DO UPDATE SET url = excluded.url, "
                      "policy_since = CASE WHEN instances.is_removed = 1 THEN excluded.policy_since "
                      "ELSE instances.policy_since END, "
                      "key_reference = excluded.key_reference, headers_reference = excluded.headers_reference, "
                      "ca_certificates = excluded.ca_certificates, is_removed = 0, sync_error = '', sync_failed_at = 0 "
                      "RETURNING id",
                      {known ? known->settings.name : settings.name, settings.url, settings.keyReference,
                       settings.headersReference, settings.caCertificates, db.now()});
}

void removeInstance(Db& db, qint64 key)
{
    db.run("UPDATE instances SET is_removed = 1, key_reference = '', headers_reference = '', lease_holder = '', "
           "lease_until = 0, lease_epoch = lease_epoch + 1 WHERE id = ?",
           {key});
}

QString syncPosition(Db& db, qint64 instance)
{
    return db.first("SELECT sync_position FROM instances WHERE id = ?", {instance}, &Row::text).value_or(QString());
}

void saveSyncPosition(Db& db, qint64 instance, const QString& position)
{
    db.run("UPDATE instances SET sync_position = ? WHERE id = ?", {position, instance});
}

void saveSyncStatus(Db& db, qint64 instance, const SyncStatus& status)
{
    db.run("UPDATE instances SET synced_at = ?, sync_complete_at = ?, sync_error = ?, sync_failed_at = ?, "
           "sync_done = ?, sync_total = ? WHERE id = ?",
           {status.syncedAt, status.completeAt, status.error, status.failedAt, status.done, status.total, instance});
}

} // namespace belay::store
