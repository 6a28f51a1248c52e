#include "models/tables/workers.h"

namespace belay::tables {

Workers::Workers(Session& session, size_t maxThreads, bool runsCommands)
    : m_session(session), m_maxThreads(maxThreads), m_runsCommands(runsCommands)
{
}

Workers::~Workers()
{
    close();
}

void Workers::close()
{
    for (std::jthread& thread : m_threads)
        thread.request_stop();
}

void Workers::add(std::shared_ptr<Session::Task> task)
{
    const std::lock_guard lock(m_mutex);
    m_waiting.push_back(std::move(task));
    if (m_waiting.size() > m_idleThreads && m_threads.size() < m_maxThreads)
        m_threads.emplace_back([this](const std::stop_token& closing) { serve(closing); });
    m_added.notify_one();
}

std::shared_ptr<Session::Task> Workers::take(const std::stop_token& closing)
{
    std::unique_lock lock(m_mutex);
    ++m_idleThreads;
    m_added.wait(lock, closing, [this] { return !m_waiting.empty(); });
    --m_idleThreads;
    if (m_waiting.empty() || (closing.stop_requested() && !m_runsCommands))
        return nullptr;
    std::shared_ptr<Session::Task> task = std::move(m_waiting.front());
    m_waiting.pop_front();
    return task;
}

void Workers::serve(const std::stop_token& closing)
{
    Result<std::unique_ptr<store::Store>> store = fail({});
    while (std::shared_ptr<Session::Task> task = take(closing)) {
        if (!task->stop.stop_requested()) {
            const std::stop_callback onClosing(closing, [&] {
                if (!m_runsCommands)
                    task->stop.request_stop();
            });
            if (!store)
                store = store::Store::open(m_session.location());
            task->perform(store ? Result<store::Store*>(store->get()) : fail(store.error()));
        }
        // Also a cancelled task goes back, so that what it captured dies on the thread that made it.
        QMetaObject::invokeMethod(
            &m_session,
            [session = &m_session, isCommand = m_runsCommands, finished = std::move(task)] {
                session->finish(*finished, isCommand);
            },
            Qt::QueuedConnection);
    }
}

} // namespace belay::tables
