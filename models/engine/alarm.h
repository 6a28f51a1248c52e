#pragma once

#include <condition_variable>
#include <mutex>
#include <utility>

namespace belay::engine {

/// A sleep that another thread can end. A ring before the sleep is not lost.
class Alarm {
public:
    void ring()
    {
        const std::scoped_lock lock(m_mutex);
        m_hasRung = true;
        m_bell.notify_all();
    }

    /// Returns whether it rang.
    bool sleep(std::chrono::steady_clock::duration time, const std::stop_token& stop)
    {
        std::unique_lock lock(m_mutex);
        m_bell.wait_for(lock, stop, time, [this] { return m_hasRung; });
        return std::exchange(m_hasRung, false);
    }

private:
    std::mutex m_mutex;
    std::condition_variable_any m_bell;
    bool m_hasRung = false;
};

} // namespace belay::engine
