#include "models/engine/sync/syncloop.h"

#include "models/engine/instancecommands.h"
#include "models/engine/sync/syncer.h"
#include "models/engine/workflows/keyreader.h"

namespace belay::engine {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Clock::duration lookInterval = 700ms;
constexpr Clock::duration longestPause = 15s;
/// A hiccup is not worth telling.
constexpr int failuresBeforeError = 4;

class SyncLoop {
public:
    SyncLoop(store::Store& store, store::Lease lease, store::SyncStatus status)
        : m_store(store), m_lease(lease), m_status(std::move(status))
    {
    }

    void run(Syncer& syncer, KeyReader& keys, Alarm& alarm, const std::stop_token& stop)
    {
        Clock::time_point nextLook;
        int failures = 0;
        // However slow the looks, two steps lie between them: one for new runs, and one for what is older.
        for (int stepsSinceLook = 2; !stop.stop_requested();) {
            const Clock::time_point start = Clock::now();
            const qint64 runsRead = syncer.runsRead();
            const bool looks = !syncer.hasWork() || (start >= nextLook && stepsSinceLook >= 2);
            const n8n::ApiResult<void> done = looks ? syncer.look() : syncer.work();
            const Clock::duration took = Clock::now() - start;
            if (stop.stop_requested())
                return;
            stepsSinceLook = looks && done ? 0 : stepsSinceLook + 1;

            // A look that succeeds does not excuse a page that keeps failing.
            if ((done && (!looks || !syncer.hasWork())) || syncer.runsRead() > runsRead)
                failures = 0;
            // A server that is slow to answer gets as much rest as it took.
            Clock::duration pause = took > 2s ? took : 0s;
            if (!done) {
                if (++failures >= failuresBeforeError || done.error().kind == n8n::ApiError::Kind::Denied)
                    reportError(done.error().message);
                pause += 100ms * (1 << std::min(failures, 8));
            } else {
                if (looks)
                    nextLook = Clock::now() + std::max(lookInterval, took);
                const bool owesKeys = readKeys(keys);
                if (failures == 0)
                    reportProgress(syncer, owesKeys);
                if (!syncer.hasWork() && !owesKeys)
                    pause = std::max(pause, nextLook - Clock::now());
            }
            if (alarm.sleep(std::min(pause, longestPause), stop))
                nextLook = {};
        }
    }

    void reportError(const QString& message)
    {
        save([&](store::Db& db) {
            m_status.error = message;
            m_status.failedAt = db.now();
        });
    }

private:
    /// Returns whether more are to be read now. A failure only rests them: each replay asks for itself.
    bool readKeys(KeyReader& keys)
    {
        if (Clock::now() < m_keysRestUntil)
            return false;
        const n8n::ApiResult<bool> hasMore = keys.readSome(m_lease.instance);
        if (!hasMore)
            m_keysRestUntil = Clock::now() + longestPause;
        return hasMore.value_or(false);
    }

    void reportProgress(const Syncer& syncer, bool owesKeys)
    {
        save([&](store::Db&) {
            const qint64 completeAt = m_status.completeAt;
            syncer.report(m_status);
            if (owesKeys)
                m_status.completeAt = completeAt;
            m_status.error.clear();
            m_status.failedAt = 0;
        });
    }

    void save(const std::function<void(store::Db&)>& change)
    {
        // Where this fails, so does the next step, and the status shows its age.
        m_store.writeLightly([&](store::Db& db) {
            store::requireLease(db, m_lease);
            change(db);
            store::saveSyncStatus(db, m_lease.instance, m_status);
        });
    }

    store::Store& m_store;
    store::Lease m_lease;
    store::SyncStatus m_status;
    Clock::time_point m_keysRestUntil;
};

} // namespace

void runSyncLoop(const QString& location, const store::Instance& instance, const store::Lease& lease, Alarm& alarm,
                 const std::stop_token& stop)
{
    const auto store = store::Store::open(location);
    if (!store)
        return;
    SyncLoop loop(**store, lease, instance.sync);
    const Result<n8n::Connection> connection = connectionTo(instance.settings);
    if (!connection)
        return loop.reportError(connection.error().message);
    n8n::Client client(*connection, stop);
    Syncer syncer(**store, client, lease);
    KeyReader keys(**store, client);
    loop.run(syncer, keys, alarm, stop);
}

} // namespace belay::engine
