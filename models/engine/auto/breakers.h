#pragma once

#include "models/engine/workflows/workflowid.h"
#include "models/store/schedules.h"
#include "models/store/store.h"

namespace belay::engine {

enum class BreakerState { Open, ForcedOpen, ForcedClosed, Closed };
domain::Names namesOf(BreakerState);

/// Times are milliseconds since 1970.
struct BreakerRow {
    WorkflowId workflow;
    QString workflowName;
    QString node;
    BreakerState state = BreakerState::Closed;
    qint64 since = 0;
    qint64 waitingCases = 0;
    /// 0 where none is planned.
    qint64 nextProbeAt = 0;
};

/// Those that are open or forced, and those that have closed within a day. By state, workflow and node.
std::vector<BreakerRow> breakers(store::Db& db);

/// Takes an operator, and is logged. The node need not have failed yet.
Result<> forceBreaker(store::Store& store, const WorkflowId& workflow, const QString& node, store::BreakerMode mode,
                      const QString& reason);

/// The breaker of a workflow's node, within one write transaction. Each change is saved, and each change of state
/// logged.
class BreakerFile {
public:
    BreakerFile(store::Db& db, qint64 workflowKey, const QString& node);

    const store::Breaker& breaker() const { return m_breaker; }

    /// For a failure that says that the node's service is not well. A case counts once, so that it cannot open
    /// the breaker by its own retries.
    void noteFailure(qint64 execution, bool isNewCase, int opensAfter, qint64 probeAfterMs);
    /// The service has answered, or the rule has no breaker any more.
    void close(const QString& why);
    void noteFallback(bool hasWorked);
    void probeAt(qint64 time);
    /// A run that succeeded may have gone round the node, so it only brings one probe forward.
    void noteLiveSuccess();

private:
    void save(const QString& action, const QString& why);

    store::Db& m_db;
    store::Breaker m_breaker;
    BreakerState m_loggedState;
};

} // namespace belay::engine
