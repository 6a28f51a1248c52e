#include "models/engine/care/retention.h"

#include "models/domain/cases/searchtext.h"
#include "models/domain/durations.h"
#include "models/engine/alarm.h"
#include "models/engine/guards.h"
#include "models/engine/rounds.h"
#include "models/engine/rulecommands.h"
#include "models/store/audit.h"
#include "models/store/retention.h"

#include <QDeadlineTimer>

namespace belay::engine {
namespace {

/// By the setting as it stands in this transaction; 0 where evidence is kept for ever.
qint64 retentionCutoff(store::Db& db)
{
    const int days = store::retentionDays(db);
    return days == 0 ? 0 : db.now() - days * dayMs;
}

/// Takes cases off `due` for a moment only, since others wait to write.
void removeSomeEvidence(store::Db& db, std::vector<qint64>& due)
{
    const domain::Redactor redactor = currentRules(db).redactor;
    const qint64 cutoff = retentionCutoff(db);
    int removed = 0;
    for (const QDeadlineTimer patience(100); !due.empty() && !patience.hasExpired(); due.pop_back()) {
        if (!store::removeEvidence(db, due.back(), cutoff))
            continue;
        // It is still found by what the queue shows of it.
        const store::CaseRow row = store::caseRow(db, due.back());
        const domain::Redacted shown = redactor.redact(row.workflowName + '\n' + row.failedNode + '\n' + row.message);
        store::addSearchText(db, row.key, shown.derive([](const QString& text) {
            QString lines;
            for (const QString& line : text.split('\n'))
                lines += domain::foldForSearch(line) + '\n';
            return lines;
        }));
        ++removed;
    }
    if (removed > 0) {
        store::appendAudit(
            db, {.isByEngine = true,
                 .action = "evidence_removed",
                 .reason = redactor.redact(
                     QString("Cases closed more than %1 days ago: %2.").arg(store::retentionDays(db)).arg(removed))});
    }
}

} // namespace

Result<> setRetention(store::Store& store, int days)
{
    if (days < 0 || days > maxRetentionDays)
        return fail(Error::Code::BadInput, QString("Give from 1 to %1 days.").arg(maxRetentionDays));
    return store.write([&](store::Db& db) {
        return requireRole(db, domain::Role::Admin, "retention_set").map([&] {
            const auto logged = [&](int count) {
                return currentRules(db).redactor.redact(count == 0 ? "forever" : QString("%1 days").arg(count));
            };
            if (const int before = store::retentionDays(db); before != days) {
                store::saveRetentionDays(db, days);
                store::appendAudit(db, {.action = "retention_set", .before = logged(before), .after = logged(days)});
            }
        });
    });
}

Result<> retentionRound(store::Store& store, const Shift& shift, const std::stop_token& stop)
{
    // Of every instance, since one that has been removed has no lease holder.
    auto due = store.read([](store::Db& db) { return store::casesPastRetention(db, retentionCutoff(db)); });
    while (due && !due->empty() && !stop.stop_requested()) {
        Result<> removed = store.writeLightly([&](store::Db& db) {
            store::requireLease(db, shift.lease);
            removeSomeEvidence(db, *due);
        });
        if (!removed)
            return removed;
        if (!due->empty())
            Alarm().sleep(std::chrono::milliseconds(100), stop);
    }
    return due.map([](const auto&) {});
}

} // namespace belay::engine
