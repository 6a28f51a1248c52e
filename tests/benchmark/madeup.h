#pragma once

#include "models/store/store.h"

namespace belay::domain {
struct Rules;
}

namespace belay::engine {
struct Arrival;
}

// Runs that no n8n made, for scale and for tests of the queue. They are stored by the path that a sync takes.
namespace belay::testing {

/// A webhook, a node that makes items, and an HTTP request that fails.
struct BulkRun {
    qint64 id = 0;
    QString workflow = "Orders";
    QString node = "Send";
    /// What the service answered; empty for a run that succeeded.
    QString answer = "Service unavailable";
    int status = 503;
    /// Milliseconds since 1970.
    qint64 at = 1'700'000'000'000;
    QString mode = "webhook";
    qint64 retryOf = 0;
    /// A value of each item.
    QString customer = "Acme";
    int items = 1;
};

/// A name of plain letters and digits is its own id.
QString workflowIdOf(const QString& name);

/// As `GET /executions/{id}?includeData=true` would answer.
Json bodyOf(const BulkRun& run);

/// Adds the instance if it is new. It has no key, so nothing ever connects to it.
Result<> admit(store::Store& store, const QString& instance, const std::vector<BulkRun>& runs);

// Its two halves.
std::vector<engine::Arrival> arrivalsOf(const std::vector<BulkRun>& runs, const domain::Rules& rules);
void admitArrivals(store::Db& db, const QString& instance, std::vector<engine::Arrival> arrivals);

} // namespace belay::testing
