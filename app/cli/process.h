#pragma once

#include <chrono>
#include <stop_token>
#include <thread>

namespace belay::cli {

/// While it lives, SIGINT or SIGTERM requests a stop, and the same signal again ends the process. One at a time.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    std::stop_token token() const { return m_stop.get_token(); }

private:
    std::stop_source m_stop;
    std::jthread m_waiter;
};

/// When the system started this process, which on a busy machine is well before `main`. Only Linux
/// tells; elsewhere it is now. So call it early.
std::chrono::steady_clock::time_point processStart();

} // namespace belay::cli
