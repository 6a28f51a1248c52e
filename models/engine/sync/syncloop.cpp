#include "models/engine/sync/syncloop.h"

#include "models/engine/instancecommands.h"
#include "models/engine/sync/successreader.h"
#include "models/engine/sync/syncer.h"
#include "models/engine/workflows/keyreader.h"
#include "models/store/workflows.h"

namespace belay::engine {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr Clock::duration lookInterval = 900ms;
constexpr Clock::duration longestPause = 15s;
/// A hiccup is not worth telling.
constexpr int failuresBeforeError = 4;

/// Reading that the sync does between its steps. Where it keeps failing it rests, and the sync goes on without it.
class SideReading {
public:
    /// Returns whether more is to be read now.
    bool read(const std::function<n8n::ApiResult<bool>()>& some)
    {
        if (Clock::now() < m_restUntil)
            return false;
        const n8n::ApiResult<bool> hasMore = some();
        m_failures = hasMore ? 0 : m_failures + 1;
        if (m_failures >= failuresBeforeError)
            m_restUntil = Clock::now() + longestPause;
        return hasMore.value_or(m_failures < failuresBeforeError);
    }

private:
    int m_failures = 0;
    Clock::time_point m_restUntil;
};

class SyncLoop {
public:
    SyncLoop(store::Store& store, const Shift& shift, store::SyncStatus status)
        : m_store(store), m_lease(shift.lease), m_startedAt(shift.startedAt), m_status(std::move(status))
    {
    }

    void run(Syncer& syncer, KeyReader& keys, SuccessReader& successes, Alarm& alarm, const std::stop_token& stop)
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
                const bool hasHung = looks && took > 45s;
                if (++failures >= failuresBeforeError || hasHung || done.error().kind == n8n::ApiError::Kind::Denied)
                    reportError(done.error().message);
                pause += 100ms * (1 << std::min(failures, 8));
            } else {
                if (looks)
                    nextLook = Clock::now() + std::max(lookInterval, took);
                const bool owesKeys = m_keys.read([&] { return keys.readSome(m_lease.instance); });
                // Failures come first, and the list of workflows tells whose successes are worth reading.
                const bool owesSuccesses = syncer.isCatchingUp() || !awaitCatalogue(stop) ||
                                           m_successes.read([&] { return successes.readSome(); });
                if (failures == 0)
                    reportProgress(syncer, owesKeys || owesSuccesses);
                if (!syncer.hasWork() && !owesKeys && !owesSuccesses)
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
    /// For a moment only: a long list must not keep new failures waiting.
    bool awaitCatalogue(const std::stop_token& stop)
    {
        const auto isRead = [&](store::Db& db) {
            return store::catalogueStatus(db, m_lease.instance).readAt >= m_startedAt;
        };
        for (int tries = 0; tries < 50 && !m_hasCatalogue && !stop.stop_requested(); ++tries) {
            m_hasCatalogue = m_store.read(isRead).value_or(false);
            if (!m_hasCatalogue)
                Alarm().sleep(10ms, stop);
        }
        return m_hasCatalogue;
    }

    void reportProgress(const Syncer& syncer, bool owesData)
    {
        save([&](store::Db&) {
            const qint64 completeAt = m_status.completeAt;
            syncer.report(m_status);
            if (owesData)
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
    qint64 m_startedAt;
    store::SyncStatus m_status;
    bool m_hasCatalogue = false;
    SideReading m_keys;
    SideReading m_successes;
};

} // namespace

void runSyncLoop(const QString& location, const store::Instance& instance, const Shift& shift, Alarm& alarm,
                 const std::stop_token& stop)
{
    const auto store = store::Store::open(location);
    if (!store)
        return;
    SyncLoop loop(**store, shift, instance.sync);
    const Result<n8n::Connection> connection = connectionTo(instance.settings);
    if (!connection)
        return loop.reportError(connection.error().message);
    n8n::Client client(*connection, stop);
    ReadAhead readAhead(location, *connection, shift.lease.instance, stop);
    Syncer syncer(**store, client, shift.lease, &readAhead);
    SuccessReader successes(**store, *connection, shift.lease, stop);
    KeyReader keys(**store, client);
    loop.run(syncer, keys, successes, alarm, stop);
}

} // namespace belay::engine
