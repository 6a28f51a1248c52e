#include "models/store/grants.h"

namespace belay::store {

bool mayRunEngine(Db& db)
{
    return !db.isPostgres() ||
           db.integer("SELECT CAST(has_column_privilege('instances', 'lease_epoch', 'UPDATE') AS INTEGER)") != 0;
}

} // namespace belay::store
