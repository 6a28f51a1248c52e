#include "app/cli/process.h"

#include <QFile>

#include <atomic>
#include <csignal>

#ifdef Q_OS_LINUX
#include <unistd.h>
#endif

namespace belay::cli {
namespace {

/// Setting it is among the few things that a signal handler may do.
std::atomic_flag signalled;

void noteSignal(int signal)
{
    std::signal(signal, SIG_DFL);
    signalled.test_and_set();
    signalled.notify_one();
}

} // namespace

Interruption::Interruption()
{
    signalled.clear();
    std::signal(SIGINT, noteSignal);
    std::signal(SIGTERM, noteSignal);
    m_waiter = std::jthread([this] {
        signalled.wait(false);
        m_stop.request_stop();
    });
}

Interruption::~Interruption()
{
    noteSignal(SIGINT);
    noteSignal(SIGTERM);
}

std::chrono::steady_clock::time_point processStart()
{
    using namespace std::chrono;
#ifdef Q_OS_LINUX
    QFile stat("/proc/self/stat");
    stat.open(QIODevice::ReadOnly);
    const QByteArray fields = stat.readAll();
    // The 22nd field, counted past the program's name, which can hold spaces. It is rounded down to a tick.
    const qint64 ticks = fields.mid(fields.lastIndexOf(')') + 2).split(' ').value(19).toLongLong() + 1;
    const milliseconds startedAfterBoot(ticks * 1000 / sysconf(_SC_CLK_TCK));

    timespec sinceBoot{};
    clock_gettime(CLOCK_BOOTTIME, &sinceBoot);
    const nanoseconds age = seconds(sinceBoot.tv_sec) + nanoseconds(sinceBoot.tv_nsec) - startedAfterBoot;
    // An older start is that of a script which has replaced itself with this program.
    return steady_clock::now() - (age > 0s && age < 30s ? age : 0s);
#else
    return steady_clock::now();
#endif
}

} // namespace belay::cli
