#pragma once

#include "models/engine/oneshot.h"
#include "models/engine/replaycommands.h"
#include "models/store/casedetail.h"
#include "models/store/queue.h"
#include "tests/support/faultyn8n.h"
#include "tests/support/testdatabase.h"

namespace belay::testing {

/// A database with the instance "prod", which is a made-up n8n.
class Desk {
public:
    explicit Desk(const TestDatabase& database) : m_store(store::Store::open(database.location()).value())
    {
        qputenv("BELAY_DESK_KEY", "key");
        instance = m_store
                       ->write([&](store::Db& db) {
                           return store::saveInstance(db, {"prod", n8n.url(), "env:BELAY_DESK_KEY"});
                       })
                       .value();
    }

    store::Store& store() { return *m_store; }

    template <typename Work>
    auto read(Work work)
    {
        return m_store->read(work).value();
    }

    /// The error, if any.
    QString sync() { return engine::syncOnce(*m_store, 0, {}, {}).value().front().sync.error; }

    store::CaseDetail detail(qint64 execution)
    {
        return read([&](store::Db& db) { return store::caseDetail(db, store::caseOf(db, {"prod", execution}).key); });
    }

    QString state(qint64 execution) { return nameOf(detail(execution).row.state); }

    QString actions(qint64 execution)
    {
        QStringList names;
        for (const store::AuditEntry& entry : detail(execution).history)
            names << entry.action;
        return names.join(' ');
    }

    /// The executions that the cases are named after, lowest first.
    QList<qint64> cases(const store::QueueFilter& filter = {.withManualRuns = true})
    {
        QList<qint64> ids;
        for (const auto& row : read([&](store::Db& db) { return store::caseRows(db, store::caseKeys(db, filter, 0)); }))
            ids << row.id.execution;
        std::ranges::sort(ids);
        return ids;
    }

    /// How the replay ended, or "refused".
    QString replay(qint64 execution, engine::ReplayRequest request = {})
    {
        request.id = {"prod", execution};
        const Result<qint64> key = engine::requestReplay(*m_store, request);
        lastMessage = key ? QString() : key.error().message;
        return key ? await(*key) : "refused";
    }

    QString await(qint64 replayKey)
    {
        const store::Replay replay = engine::awaitReplay(*m_store, replayKey, {}).value();
        lastMessage = replay.outcome;
        return domain::nameOf(replay.status);
    }

    FaultyN8n n8n;
    qint64 instance = 0;
    QString lastMessage;

private:
    std::unique_ptr<store::Store> m_store;
};

} // namespace belay::testing
