#pragma once

#include "models/tables/session.h"

#include <condition_variable>
#include <deque>
#include <thread>

namespace belay::tables {

/// The threads of one lane, each with its own store. A thread starts only when the others are busy.
class Workers {
public:
    Workers(Session& session, size_t maxThreads, bool runsCommands);
    /// Closes, and waits for the threads.
    ~Workers();
    Q_DISABLE_COPY_MOVE(Workers)

    void add(std::shared_ptr<Session::Task> task);
    /// Stops the work under way, or for commands lets it finish. Returns at once.
    void close();

private:
    void serve(const std::stop_token& closing);
    std::shared_ptr<Session::Task> take(const std::stop_token& closing);

    Session& m_session;
    size_t m_maxThreads;
    bool m_runsCommands;
    std::mutex m_mutex;
    std::condition_variable_any m_added;
    std::deque<std::shared_ptr<Session::Task>> m_waiting;
    size_t m_idleThreads = 0;
    std::vector<std::jthread> m_threads;
};

} // namespace belay::tables
