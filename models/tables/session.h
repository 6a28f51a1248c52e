#pragma once

#include "models/domain/cases/role.h"
#include "models/store/instances.h"
#include "models/store/store.h"
#include "models/store/watchers.h"

#include <QObject>
#include <QPointer>

#include <array>
#include <stop_token>
#include <thread>

class QTimer;

namespace belay::engine {
class Engine;
}

namespace belay::tables {

class Workers;

enum class Lane {
    /// Loads of rows and cases.
    Quick,
    /// Scans and large JSON.
    Heavy,
    /// Writes, in order. Those still waiting when the session ends are carried out first.
    Command,
    /// Whatever waits for n8n or a file.
    Network,
};

/// Dropping it does not cancel the work.
class Job {
public:
    Job() = default;

    /// The work is skipped, or asked to stop if it has begun, and its result is not delivered.
    void cancel() { m_stop.request_stop(); }

private:
    friend class Session;
    explicit Job(std::stop_source stop) : m_stop(std::move(stop)) {}

    std::stop_source m_stop{std::nostopstate};
};

/// The window's way to a database: it never makes the GUI thread wait. Use it on that thread only.
class Session : public QObject {
    Q_OBJECT

public:
    explicit Session(QString location, QObject* parent = nullptr);
    ~Session() override;

    /// Runs `work(store::Store&, std::stop_token)` on another thread, then `done` with its `Result` on this one,
    /// unless `receiver` has died or the job was cancelled.
    template <typename Work, typename Done>
    Job run(Lane lane, QObject* receiver, Work work, Done done)
    {
        using Returned = std::invoke_result_t<Work&, store::Store&, std::stop_token>;
        struct Typed : Task {
            Typed(Work w, Done d) : work(std::move(w)), done(std::move(d)) {}
            void perform(const Result<store::Store*>& store) override
            {
                result.emplace(store ? work(**store, stop.get_token()) : Returned(fail(store.error())));
                // A large result is better freed here than on the GUI thread.
                if (stop.stop_requested())
                    result.reset();
            }
            void deliver() override { done(std::move(*result)); }

            Work work;
            Done done;
            std::optional<Returned> result;
        };
        return submit(lane, receiver, std::make_shared<Typed>(std::move(work), std::move(done)));
    }

    /// Syncs and replays in this process, from when the database has opened.
    void startEngine();

    /// Lets go of the database without waiting: the engine stops, and commands that were given are still carried out.
    /// Destroying it does the same, and waits.
    void close();

    const QString& location() const { return m_location; }
    /// Whether the database has been read once. Until then, `user` and `instances` are empty.
    bool isOpen() const { return m_seen.has_value(); }
    QString user() const;
    /// For showing what is on offer; the commands check it themselves.
    domain::Role role() const { return m_seen ? m_seen->role : domain::Role::Viewer; }
    const std::vector<store::Instance>& instances() const;
    const std::vector<store::Watcher>& watchers() const;
    /// Why the database cannot be read now; empty while it can.
    const QString& error() const { return m_error; }

signals:
    /// Something was logged, by this process or another.
    void changed();
    /// Also for their sync status and the watchers, and once when the database has opened.
    void instancesChanged();
    /// With an empty message when it can be read again.
    void databaseError(const QString& message);

private:
    friend class Workers;

    struct Task {
        virtual ~Task() = default;
        virtual void perform(const Result<store::Store*>& store) = 0;
        virtual void deliver() = 0;

        std::stop_source stop;
        QPointer<QObject> receiver;
    };

    struct Snapshot {
        qint64 revision = 0;
        QString user;
        std::vector<store::Instance> instances;
        domain::Role role = domain::Role::Viewer;
        std::vector<store::Watcher> watchers;
    };

    Job submit(Lane lane, QObject* receiver, std::shared_ptr<Task> task);
    void finish(Task& task, bool isCommand);
    void poll();
    void absorb(Result<Snapshot> snapshot);

    QString m_location;
    QString m_error;
    std::optional<Snapshot> m_seen;
    bool m_isPolling = false;
    bool m_wantsEngine = false;
    bool m_isClosed = false;
    QTimer* m_pollTimer;
    QTimer* m_silenceTimer;
    std::jthread m_engineCloser;
    std::unique_ptr<engine::Engine> m_engine;
    /// One for each lane, and the last for polling.
    std::array<std::unique_ptr<Workers>, 5> m_workers;
};

} // namespace belay::tables
