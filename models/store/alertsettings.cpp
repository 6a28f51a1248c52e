#include "models/store/alertsettings.h"

#include "models/store/settings.h"

namespace belay::store {
namespace {

constexpr qint64 usualWindowMs = 600'000;

} // namespace

qint64 groupWindowMs(Db& db)
{
    const qint64 saved = setting(db, "alert_window").toLongLong();
    return saved > 0 ? saved : usualWindowMs;
}

void saveGroupWindowMs(Db& db, qint64 ms)
{
    saveSetting(db, "alert_window", QString::number(ms));
}

domain::Rota rota(Db& db)
{
    return {setting(db, "rota").split('\n', Qt::SkipEmptyParts), setting(db, "rota_since").toLongLong()};
}

void saveRota(Db& db, const domain::Rota& rota)
{
    saveSetting(db, "rota", rota.people.join('\n'));
    saveSetting(db, "rota_since", QString::number(rota.since));
}

std::vector<Handle> handles(Db& db)
{
    return db.list("SELECT h.person, c.id, c.name, h.handle FROM handles h JOIN channels c ON c.id = h.channel_id "
                   "ORDER BY h.person, c.place",
                   {}, [](Row& row) {
                       return Handle{row.text(), row.integer(), row.text(), row.text()};
                   });
}

void saveHandle(Db& db, const QString& person, qint64 channelKey, const QString& handle)
{
    db.run("DELETE FROM handles WHERE LOWER(person) = LOWER(?) AND channel_id = ?", {person, channelKey});
    if (!handle.isEmpty())
        db.run("INSERT INTO handles (person, channel_id, handle) VALUES (?, ?, ?)", {person, channelKey, handle});
}

std::vector<Silence> silences(Db& db)
{
    return db.list("SELECT id, instance_id, workflow_id, cause_id, subject, ends_at, reason, set_by FROM silences "
                   "WHERE ends_at > ? ORDER BY ends_at",
                   {db.now()}, [](Row& row) {
                       return Silence{row.integer(), {row.integer(), row.integer(), row.integer()},
                                      row.text(),    row.integer(),
                                      row.text(),    row.text()};
                   });
}

qint64 silencedUntil(Db& db, const AlertScope& scope)
{
    return db.integer("SELECT ends_at FROM silences WHERE ends_at > ? AND instance_id IN (0, ?) AND "
                      "workflow_id IN (0, ?) AND cause_id IN (0, ?) ORDER BY ends_at DESC LIMIT 1",
                      {db.now(), scope.instance, scope.workflowKey, scope.causeKey});
}

qint64 insertSilence(Db& db, const AlertScope& scope, const domain::Redacted& subject, qint64 endsAt,
                     const domain::Redacted& reason)
{
    return db.integer("INSERT INTO silences (instance_id, workflow_id, cause_id, subject, ends_at, reason, set_by) "
                      "VALUES (?, ?, ?, ?, ?, ?, ?) RETURNING id",
                      {scope.instance, scope.workflowKey, scope.causeKey, subject, endsAt, reason, db.user()});
}

void removeSilence(Db& db, qint64 key)
{
    db.run("DELETE FROM silences WHERE id = ?", {key});
}

std::optional<QString> causeInWords(Db& db, qint64 causeKey)
{
    return db.first("SELECT w.name, c.failed_node, c.class FROM causes c JOIN workflows w ON w.id = c.workflow_id "
                    "WHERE c.id = ?",
                    {causeKey}, [](Row& row) {
                        const QStringList parts{row.text(), row.text(), row.text()};
                        return parts[0] + (parts[1].isEmpty() ? "" : " › ") + parts[1] + ", " + parts[2];
                    });
}

} // namespace belay::store
