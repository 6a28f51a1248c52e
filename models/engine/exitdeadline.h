#pragma once

#include <chrono>
#include <cstdlib>
#include <thread>

namespace belay::engine {

/// For a program that is ending anyway. Nothing interrupts a call to a database that hangs, and to be cut short is no
/// worse than to be killed: leases run out, and a replay without an answer is looked for in n8n.
inline void exitAtTheLatestIn(std::chrono::seconds time)
{
    std::thread([time] {
        std::this_thread::sleep_for(time);
        std::_Exit(EXIT_FAILURE);
    }).detach();
}

} // namespace belay::engine
