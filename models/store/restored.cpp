#include "models/store/restored.h"

#include "models/domain/durations.h"
#include "models/store/audit.h"
#include "models/store/batches.h"
#include "models/store/drills.h"
#include "models/store/executions.h"
#include "models/store/outbox.h"
#include "models/store/seal.h"
#include "models/store/settings.h"
#include "models/store/watchdogs.h"
#include "models/store/workflows.h"

namespace belay::store {
namespace {

qint64 unloggedUntil(Db& db)
{
    return setting(db, QStringLiteral("unlogged_until")).toLongLong();
}

} // namespace

LostTime timeLostSince(Db& replaced, Db& backup)
{
    const qint64 head = revision(backup);
    const auto hashAtHead = [&](Db& db) {
        return db.first("SELECT hash FROM audit WHERE seq = ?", {head}, &Row::text);
    };
    const bool continuesBackup = hashAtHead(replaced) == hashAtHead(backup);
    // A live database has logged its backup. One that ends where the backup does may itself be an old copy.
    const bool tellsAll = continuesBackup && revision(replaced) > head && seal(replaced).kind == Seal::Kind::None;
    LostTime lost{.unloggedUntil = tellsAll ? unloggedUntil(replaced) : replaced.now()};

    replaced.each("SELECT case_name, has_succeeded FROM lost_replays", {}, [&](Row& row) {
        const QString name = row.text();
        lost.replays[name] = row.flag();
    });
    replaced.each("SELECT case_name, action FROM audit WHERE seq > ? "
                  "AND action IN ('replay_sent', 'replay_succeeded', 'reopen') ORDER BY seq",
                  {continuesBackup ? head : 0}, [&](Row& row) {
                      const QString name = row.text();
                      const QString action = row.text();
                      if (action != "reopen" || lost.replays.contains(name))
                          lost.replays[name] = action == "replay_succeeded";
                  });
    lost.copies = replaced.list("SELECT i.name, w.n8n_id, w.copy_of_execution, w.copy_mode FROM workflows w "
                                "JOIN instances i ON i.id = w.instance_id WHERE w.copy_of_execution <> 0",
                                {}, [](Row& row) {
                                    return LostTime::Copy{row.text(), row.text(), row.integer(), row.text()};
                                });
    return lost;
}

void saveRestore(Db& db, const LostTime& lost)
{
    saveSetting(db, "restored_at", QString::number(db.now()));
    saveSetting(db, "unlogged_until", QString::number(std::max(lost.unloggedUntil, unloggedUntil(db))));
    for (const auto& [name, hasSucceeded] : lost.replays) {
        db.run("INSERT INTO lost_replays VALUES (?, ?) "
               "ON CONFLICT (case_name) DO UPDATE SET has_succeeded = excluded.has_succeeded",
               {name, hasSucceeded});
    }
    for (const LostTime::Copy& copy : lost.copies) {
        if (const qint64 instance = db.integer("SELECT id FROM instances WHERE name = ?", {copy.instance}))
            saveCopyOrigin(db, workflowKey(db, instance, copy.workflowId), {copy.execution, copy.mode});
    }
}

qint64 restoredAt(Db& db)
{
    return setting(db, QStringLiteral("restored_at")).toLongLong();
}

domain::Verdict withLostTime(Db& db, const CaseRow& row, domain::Verdict verdict)
{
    using domain::Safety;
    // The margin is for n8n's clock. Much later, a name can be another case's: n8n may have been reset.
    const qint64 restored = restoredAt(db);
    if (verdict.safety() == Safety::Blocked || restored == 0 || row.failedAt > restored + dayMs)
        return verdict;
    const std::optional<int> hasSucceeded =
        db.first("SELECT has_succeeded FROM lost_replays WHERE case_name = ?", {row.id.toString()}, &Row::count);
    if (hasSucceeded == 1) {
        return {{{"Restore", Safety::Blocked,
                  "It was replayed with success after the backup that this database was restored from."}}};
    }
    if (hasSucceeded) {
        verdict.checks.push_back({"Restore", Safety::Risky,
                                  "A replay of it was sent after the backup that this database was restored from."});
    } else if (row.failedAt < unloggedUntil(db)) {
        verdict.checks.push_back({"Restore", Safety::Risky,
                                  "This database was restored from a backup, and no log tells whether the case was "
                                  "replayed after that was made."});
    }
    return verdict;
}

std::vector<qint64> allInstanceKeys(Db& db)
{
    return db.list("SELECT id FROM instances", {}, &Row::integer);
}

std::vector<qint64> scheduledCases(Db& db)
{
    return db.list("SELECT id FROM cases WHERE state IN (?, ?)",
                   {domain::CaseState::RetryScheduled, domain::CaseState::Deferred}, &Row::integer);
}

std::vector<qint64> unfinishedBatches(Db& db)
{
    return db.list("SELECT id FROM batches WHERE status IN (?, ?)", {BatchStatus::Running, BatchStatus::Stopped},
                   &Row::integer);
}

void withdrawQueuedErrands(Db& db, const domain::Redacted& why)
{
    db.run("UPDATE long_runs SET stop = ?, outcome = ? WHERE stop = ?", {StopStatus::NotSent, why, StopStatus::Queued});
    db.run("UPDATE drills SET status = ?, problem = ? WHERE status = ?",
           {DrillStatus::Failed, why, DrillStatus::Queued});
    db.run("UPDATE deliveries SET status = ?, error = ?, changed_at = ? WHERE status = ?",
           {SendStatus::Failed, why, db.now(), SendStatus::Waiting});
}

} // namespace belay::store
