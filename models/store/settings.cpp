#include "models/store/settings.h"

namespace belay::store {

QString setting(Db& db, const QString& name)
{
    return db.first(QStringLiteral("SELECT value FROM settings WHERE name = ?"), {name}, &Row::text)
        .value_or(QString());
}

void saveSetting(Db& db, const QString& name, const QString& value)
{
    db.run("INSERT INTO settings (name, value) VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = excluded.value",
           {name, value});
}

QString userRules(Db& db)
{
    return setting(db, QStringLiteral("rules"));
}

void saveUserRules(Db& db, const QString& document)
{
    saveSetting(db, "rules", document);
}

} // namespace belay::store
