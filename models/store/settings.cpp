#include "models/store/settings.h"

namespace belay::store {

QString userRules(Db& db)
{
    return db.first("SELECT value FROM settings WHERE name = 'rules'", {}, &Row::text).value_or(QString());
}

void saveUserRules(Db& db, const QString& document)
{
    db.run("INSERT INTO settings (name, value) VALUES ('rules', ?) ON CONFLICT (name) DO UPDATE SET value = "
           "excluded.value",
           {document});
}

} // namespace belay::store
