#include "models/store/leases.h"

namespace belay::store {

std::map<qint64, QString> leaseHolders(Db& db)
{
    std::map<qint64, QString> holders;
    db.each("SELECT id, lease_holder FROM instances WHERE lease_until > ? AND lease_until < ?",
            {db.now(), db.now() + longestLeaseMs}, [&](Row& row) {
                const qint64 instance = row.integer();
                holders[instance] = row.text();
            });
    return holders;
}

QString leaseHolder(Db& db, qint64 instance)
{
    return leaseHolders(db)[instance];
}

Lease takeLease(Db& db, qint64 instance, const QString& holder, qint64 durationMs)
{
    return {instance,
            db.integer("UPDATE instances SET lease_holder = ?, lease_until = ?, lease_epoch = lease_epoch + 1 "
                       "WHERE id = ? RETURNING lease_epoch",
                       {holder, db.now() + durationMs, instance})};
}

bool renewLease(Db& db, const Lease& lease, qint64 durationMs)
{
    return db.run("UPDATE instances SET lease_until = ? WHERE id = ? AND lease_epoch = ?",
                  {db.now() + durationMs, lease.instance, lease.epoch}) == 1;
}

void releaseLease(Db& db, const Lease& lease)
{
    db.run("UPDATE instances SET lease_holder = '', lease_until = 0 WHERE id = ? AND lease_epoch = ?",
           {lease.instance, lease.epoch});
}

void requireLease(Db& db, const Lease& lease)
{
    if (db.integer("SELECT lease_epoch FROM instances WHERE id = ?", {lease.instance}) != lease.epoch)
        throw Abort{{Error::Code::HeldBack, "Another engine has taken this instance over."}};
}

} // namespace belay::store
