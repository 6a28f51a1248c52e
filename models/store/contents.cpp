#include "models/store/contents.h"

#include "models/store/migration.h"

namespace belay::store {

bool holdsData(Db& db)
{
    return schemaVersion(db) > 0 &&
           db.integer("SELECT 1 WHERE EXISTS (SELECT 1 FROM audit) OR EXISTS (SELECT 1 FROM instances)") != 0;
}

qint64 databaseSize(Db& db)
{
    return db.integer(db.isPostgres() ? "SELECT pg_database_size(current_database())"
                                      : "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size");
}

QStringList secretsOfThisMachine(Db& db)
{
    const std::vector<QString> holders = db.list(
        "SELECT holder FROM (SELECT 'instance ' || name AS holder, key_reference || headers_reference AS kept_in "
        "FROM instances WHERE is_removed = 0 "
        "UNION SELECT 'gate key of ' || name, secret_reference FROM gate_keys JOIN instances ON id = instance_id "
        "UNION SELECT 'log table of ' || name, reference FROM log_tables JOIN instances ON id = instance_id "
        "UNION SELECT 'channel ' || name, secrets FROM channels) every_secret "
        "WHERE kept_in LIKE '%keychain:%' OR kept_in LIKE '%kept:%' OR kept_in LIKE '%file:%' ORDER BY holder",
        {}, &Row::text);
    return {holders.begin(), holders.end()};
}

} // namespace belay::store
