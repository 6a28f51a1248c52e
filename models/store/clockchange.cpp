#include "models/store/clockchange.h"

namespace belay::store {
namespace {

constexpr qint64 toleratedSetBackMs = 5000;

struct TimeColumn {
    const char* table;
    const char* name;
    const char* rows = "1 = 1";
};

constexpr TimeColumn endsOfWaits[] = {
    {"instances", "catalogue_due_at"},
    {"schedules", "due_at", "step <> 'rerun'"},
    {"cases", "due_at", "state = 'retry_scheduled'"},
    {"cases", "claim_until", "claim_until > 0"},
    {"services", "next_at"},
    {"services", "quiet_until"},
    {"breakers", "next_probe_at"},
    {"batches", "next_at"},
    {"drills", "due_at"},
    {"long_runs", "check_at"},
    {"alert_notes", "due_at"},
    {"alert_groups", "window_until"},
    {"alert_groups", "escalate_at"},
    {"deliveries", "due_at", "status = 'waiting'"},
    {"channel_turns", "held_until"},
    {"channel_turns", "free_at"},
};

constexpr TimeColumn momentsPast[] = {
    {"instances", "synced_at"},     {"instances", "sync_complete_at"}, {"instances", "sync_failed_at"},
    {"instances", "catalogue_at"},  {"schedules", "sent_at"},          {"schedules", "held_since"},
    {"replays", "requested_at"},    {"replays", "changed_at"},         {"gates", "changed_at"},
    {"traces", "opened_at"},        {"traces", "checked_at"},          {"batch_causes", "seen_at"},
    {"watchdogs", "schedule_from"}, {"watchdogs", "silence_from"},
};

} // namespace

bool isFromBeforeSetBack(Db& db, qint64 time)
{
    return time > db.now() + toleratedSetBackMs;
}

qint64 clockSetBackBy(Db& db)
{
    qint64 latest = 0;
    db.each("SELECT synced_at, sync_complete_at, sync_failed_at FROM instances", {}, [&](Row& row) {
        latest = std::max({latest, row.integer(), row.integer(), row.integer()});
    });
    return isFromBeforeSetBack(db, latest) ? latest - db.now() : 0;
}

void moveTimesBack(Db& db, qint64 ms)
{
    const auto move = [&](const TimeColumn& column, qint64 by) {
        db.run(QString("UPDATE %1 SET %2 = %2 - ? WHERE %2 > ? AND %3").arg(column.table, column.name, column.rows),
               {by, db.now()});
    };
    for (const TimeColumn& column : endsOfWaits)
        move(column, ms);
    // A little further, so that no command that has just begun takes an earlier sync for its own.
    for (const TimeColumn& column : momentsPast)
        move(column, ms + toleratedSetBackMs);
    db.run("UPDATE channel_turns SET sends = ''");
    db.run("UPDATE instances SET lease_holder = '', lease_until = 0, lease_epoch = lease_epoch + 1");
}

} // namespace belay::store
