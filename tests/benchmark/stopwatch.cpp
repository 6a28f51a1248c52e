#include "tests/benchmark/stopwatch.h"

#include <QEvent>
#include <QEventLoop>
#include <QFile>
#include <QWidget>

#include <cstdio>
#include <ctime>

using namespace std::chrono_literals;

namespace belay::benchmark {
namespace {

constexpr auto patience = 120s;

double threadsWorkMs()
{
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e3 + static_cast<double>(time.tv_nsec) / 1e6;
}

class PaintWait : public QObject {
public:
    PaintWait(QWidget* widget, std::function<bool()> condition) : m_condition(std::move(condition))
    {
        widget->installEventFilter(this);
        QTimer::singleShot(patience, this, [widget] {
            qFatal("The window did not show what the benchmark waits for in %s.", widget->metaObject()->className());
        });
        m_loop.exec();
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::Paint && m_condition())
            m_loop.quit();
        return false;
    }

private:
    std::function<bool()> m_condition;
    QEventLoop m_loop;
};

} // namespace

double millisecondsSince(Clock::time_point start)
{
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void report(const char* kind, const QString& name, double value)
{
    std::printf("%s\t%s\t%f\n", kind, qUtf8Printable(name), value);
    std::fflush(stdout);
}

double pssMebibytes()
{
    QFile memory("/proc/self/smaps_rollup");
    memory.open(QIODevice::ReadOnly);
    return QString::fromLatin1(memory.readAll()).section("Pss:", 1).section("kB", 0, 0).toDouble() / 1024;
}

void idle(std::chrono::milliseconds time)
{
    QEventLoop loop;
    QTimer::singleShot(time, &loop, &QEventLoop::quit);
    loop.exec();
}

void waitUntil(const char* what, const std::function<bool()>& condition)
{
    for (const auto start = Clock::now(); !condition(); idle(10ms)) {
        if (Clock::now() - start > patience)
            qFatal("The benchmark waited in vain for %s.", what);
    }
}

void waitForPaint(QWidget* widget, const std::function<bool()>& condition)
{
    const PaintWait painted(widget, condition);
}

StallWatch::StallWatch() : m_worked(threadsWorkMs())
{
    m_timer.setTimerType(Qt::PreciseTimer);
    m_timer.callOnTimeout([this] { longest(); });
    m_timer.start(1ms);
}

double StallWatch::longest()
{
    const double worked = threadsWorkMs();
    m_longestWork = std::max(m_longestWork, worked - std::exchange(m_worked, worked));
    return m_longest = std::max(m_longest, millisecondsSince(std::exchange(m_last, Clock::now())));
}

} // namespace belay::benchmark
