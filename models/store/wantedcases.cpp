#include "models/store/wantedcases.h"

namespace belay::store {

void saveWantedCase(Db& db, qint64 instance, qint64 execution)
{
    db.run("INSERT INTO wanted_cases (instance_id, execution_id, requested_by) VALUES (?, ?, ?) ON CONFLICT DO NOTHING",
           {instance, execution, db.user()});
}

void removeWantedCase(Db& db, qint64 instance, qint64 execution)
{
    db.run("DELETE FROM wanted_cases WHERE instance_id = ? AND execution_id = ?", {instance, execution});
}

std::vector<qint64> wantedCases(Db& db, qint64 instance)
{
    return db.list("SELECT execution_id FROM wanted_cases WHERE instance_id = ?", {instance}, &Row::integer);
}

} // namespace belay::store
