#pragma once

#include <QTimer>

#include <chrono>
#include <functional>

class QWidget;

namespace belay::benchmark {

/// The same for all processes.
using Clock = std::chrono::steady_clock;

double millisecondsSince(Clock::time_point start);

/// Prints the kind of figure, its name and its value, between tabs.
void report(const char* kind, const QString& name, double value);

/// This process's proportional set size.
double pssMebibytes();

// These run the event loop. Those that wait for something end the process if it does not come.
void idle(std::chrono::milliseconds time);
void waitUntil(const char* what, const std::function<bool()>& condition);
/// Until the widget has been painted while the condition held, and that frame is flushed.
void waitForPaint(QWidget* widget, const std::function<bool()>& condition);

/// The longest time for which the event loop did not turn.
class StallWatch {
public:
    StallWatch();

    double longest();
    /// The same in the thread's processor time, which leaves out its waits for a core.
    double longestWork() const { return m_longestWork; }

private:
    QTimer m_timer;
    Clock::time_point m_last = Clock::now();
    double m_longest = 0;
    double m_worked;
    double m_longestWork = 0;
};

} // namespace belay::benchmark
