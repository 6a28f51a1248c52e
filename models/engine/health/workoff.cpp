#include "models/engine/health/workoff.h"

#include <thread>

namespace belay::engine {

Result<> workOff(store::Store& store, const std::function<bool(store::Db&)>& hasBacklog,
                 const std::function<bool(store::Db&)>& step, const std::function<bool()>& hasTime)
{
    Result<bool> hasMore = store.read(hasBacklog);
    while (hasMore && *hasMore && hasTime()) {
        hasMore = store.writeLightly(step);
        // SQLite keeps no queue of writers, so the others need a gap to find.
        if (hasMore.value_or(false))
            std::this_thread::sleep_for(std::chrono::milliseconds(30));
    }
    return hasMore.map([](bool) {});
}

} // namespace belay::engine
