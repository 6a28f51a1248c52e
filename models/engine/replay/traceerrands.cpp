#include "models/engine/errand.h"
#include "models/engine/replay/draftturn.h"

#include "models/store/traces.h"

namespace belay::engine {

Errands traceErrands(store::Db& db, const Shift& shift)
{
    Errands errands;
    for (const store::Trace& trace : store::traces(db, shift.lease.instance)) {
        const qint64 restMs = trace.kind == store::Trace::Kind::DraftSavedOver ? 30'000 : 2000;
        if (trace.checkedAt > shift.startedAt && db.now() - trace.checkedAt < restMs)
            continue;
        // Taking the turn is what tidies up.
        const auto tidyUp = [lease = shift.lease, key = trace.workflowKey](store::Store& store,
                                                                           const std::stop_token& stop) {
            return takeDraftTurn(store, lease, key, stop).map([](const DraftTurn&) {});
        };
        errands.push_back({QString("trace %1").arg(trace.workflowKey), tidyUp});
    }
    return errands;
}

} // namespace belay::engine
