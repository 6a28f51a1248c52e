#pragma once

#include "models/engine/alarm.h"

#include <atomic>
#include <functional>
#include <thread>

namespace belay::engine {

/// A thread that tells when it has ended. Destroying it stops it.
class Task {
public:
    Task(std::function<void(const std::stop_token&)> work, Alarm& whenDone)
        : m_thread([this, work = std::move(work), &whenDone](const std::stop_token& stop) {
              work(stop);
              m_isDone = true;
              whenDone.ring();
          })
    {
    }

    bool isDone() const { return m_isDone; }
    void requestStop() { m_thread.request_stop(); }

private:
    std::atomic<bool> m_isDone = false;
    std::jthread m_thread;
};

} // namespace belay::engine
