#pragma once

#include "models/engine/bulk/batchcommands.h"
#include "models/engine/bulk/batchstate.h"
#include "models/engine/errand.h"
#include "models/engine/replay/sender.h"
#include "tests/engine/desk.h"

namespace belay::testing {

/// Does an engine's work for a bulk replay by hand, a step at a time, so that a test decides what happens in between.
class BulkDesk : public Desk {
public:
    using Retry = FaultyN8n::State::Retry;
    using Desk::Desk;

    /// Cases of one cause, not synced yet.
    QList<qint64> add(const QString& workflow, int count, MadeUpRun run = {})
    {
        run.workflowId = workflow;
        QList<qint64> ids;
        while (ids.size() < count)
            ids << n8n.add(run);
        return ids;
    }

    /// Of all cases, in the order of their executions.
    engine::BulkPreview preview()
    {
        store::Selection selection;
        for (const qint64 id : cases())
            selection.caseKeys.push_back(detail(id).row.key);
        return engine::previewBulk(store(), selection, {}).value();
    }

    void start(int pace = 0)
    {
        sync();
        batch = engine::startBatch(store(), preview(), pace, "The service is back").value();
    }

    /// As a new engine, whoever held the lease.
    engine::Shift takeLease()
    {
        const auto take = [&](store::Db& db) { return store::takeLease(db, instance, "elsewhere", 0); };
        return m_shift = {store().write(take).value(), 0, true};
    }

    engine::Errands errands()
    {
        if (m_shift.lease.epoch == 0)
            takeLease();
        return read([&](store::Db& db) { return engine::batchErrands(db, m_shift); });
    }

    /// Runs the errands until none is left, and gives the executions whose replays are queued.
    QList<qint64> tend()
    {
        for (engine::Errands due = errands(); !due.empty(); due = errands())
            require(due.front().run(store(), {}));
        QList<qint64> ids;
        for (const store::Replay& replay : queued())
            ids << replay.execution;
        return ids;
    }

    void send(qint64 execution, Retry retry = Retry::Succeeds)
    {
        n8n.with([&](FaultyN8n::State& state) { state.retry = retry; });
        require(engine::carryOutReplay(store(), m_shift.lease, detail(execution).latestReplay.value().key, {}));
    }

    /// Until nothing more can go.
    void sendAll(Retry retry = Retry::Succeeds)
    {
        for (QList<qint64> ids = tend(); !ids.isEmpty(); ids = tend())
            send(ids.first(), retry);
    }

    /// Syncs as the next engine would, and keeps that engine from taking a case.
    void restart()
    {
        run("UPDATE batches SET next_at = requested_at + 86400000");
        sync();
        run("UPDATE batches SET next_at = 0");
        takeLease();
    }

    void run(const QString& sql)
    {
        require(store().write([&](store::Db& db) { db.run(sql); }));
    }

    engine::BatchProgress progress()
    {
        return read([&](store::Db& db) { return engine::progressOf(db, batch); });
    }

    /// "stopped: 1 failed, 2 not begun"
    QString standing() { return domain::nameOf(progress().batch.status) + ": " + progress().words(); }
    QString notes() { return progress().notes.join('\n'); }

    /// The execution of each retry that n8n got, lowest first.
    QList<qint64> sent()
    {
        QList<qint64> ids = n8n.with([](FaultyN8n::State& state) { return state.retryRequests; });
        std::ranges::sort(ids);
        return ids;
    }

    std::vector<store::AuditEntry> logged(const QString& action)
    {
        return read([&](store::Db& db) {
            return store::auditEntries(db, {.action = action}, store::AuditOrder::OldestFirst, 0, 10'000);
        });
    }

    qint64 batch = 0;

private:
    static void require(const Result<>& done)
    {
        if (!done)
            throw std::runtime_error(done.error().message.toStdString());
    }

    std::vector<store::Replay> queued()
    {
        return read([&](store::Db& db) { return store::replaysWithStatus(db, instance, store::ReplayStatus::Queued); });
    }

    engine::Shift m_shift;
};

} // namespace belay::testing
