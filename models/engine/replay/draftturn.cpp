#include "models/engine/replay/draftturn.h"

#include "models/engine/access.h"
#include "models/engine/replay/preflight.h"
#include "models/engine/replay/tracekeeper.h"

#include <condition_variable>
#include <mutex>
#include <set>

namespace belay::engine {

Result<DraftTurn> takeDraftTurn(store::Store& store, const store::Lease& lease, qint64 workflowKey,
                                const std::stop_token& stop)
{
    static std::mutex mutex;
    static std::condition_variable_any freed;
    static std::set<std::pair<QString, qint64>> taken;

    const std::pair name(store.location(), workflowKey);
    std::unique_lock lock(mutex);
    if (!freed.wait(lock, stop, [&] { return !taken.contains(name); }))
        return fail(Error::Code::Failed, "Cancelled.");
    taken.insert(name);
    lock.unlock();
    DraftTurn turn(&taken, [name](void*) {
        const std::scoped_lock unlocking(mutex);
        taken.erase(name);
        freed.notify_all();
    });
    return holderConnection(store, lease)
        .and_then([&](const n8n::Connection& connection) {
            return TraceKeeper(store, connection, lease).tidyUp(workflowKey);
        })
        .map([&] { return turn; });
}

} // namespace belay::engine
