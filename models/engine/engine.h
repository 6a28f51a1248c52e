#pragma once

#include <QString>

#include <chrono>
#include <memory>

namespace belay::engine {

/// Takes the lease of each instance when it is its turn (see `Roster`), and works for that instance on threads of its
/// own. It speaks only through the database: results, progress and errors are all read from there.
class Engine {
public:
    struct Options {
        /// Only for the instance with this key; 0 for all.
        qint64 instance = 0;
        /// An engine that is started for one quick replay has no need to sync.
        std::chrono::milliseconds syncDelay{0};
        /// The window's engine, or that of `watch`. No other decides, schedules or sends an automatic retry.
        bool isStanding = false;
        /// That of `watch`, which others see in `store::watchers`, and yield to.
        bool isWatcher = false;
    };

    /// Returns at once.
    Engine(QString location, Options options);
    /// Hangs up on what is under way and frees the leases. A replay without an answer yet is left as
    /// `outcome_unknown`, until a sync finds its run.
    ~Engine();
    Q_DISABLE_COPY_MOVE(Engine)

    /// Looks for commands and polls n8n now, rather than at the next turn. For any thread.
    void wake();

    /// Runs each of the `rounds` once more, and tells whether that is done.
    bool finishRounds();

    /// Starts no further replay or errand, and tells whether those under way have all ended.
    bool drain();

    /// Why it leaves that instance to others: the role's rights, a key that it cannot read, or a write that fails.
    QString obstacle(qint64 instance);

private:
    class Supervisor;
    std::unique_ptr<Supervisor> m_supervisor;
};

} // namespace belay::engine
