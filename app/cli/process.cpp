#include "app/cli/process.h"

#include <QFile>

#include <csignal>

#include <semaphore.h>
#include <unistd.h>

namespace belay::cli {
namespace {

/// Posting to it is among the few things that a signal handler may do.
sem_t signalled;

void handleSignalsWith(void (*handler)(int))
{
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = static_cast<int>(SA_RESTART | SA_RESETHAND);
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
}

} // namespace

Interruption::Interruption()
{
    sem_init(&signalled, 0, 0);
    handleSignalsWith([](int) { sem_post(&signalled); });
    m_waiter = std::jthread([this] {
        while (sem_wait(&signalled) != 0) {
        }
        m_stop.request_stop();
    });
}

Interruption::~Interruption()
{
    handleSignalsWith(SIG_DFL);
    sem_post(&signalled);
}

std::chrono::steady_clock::time_point processStart()
{
    using namespace std::chrono;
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
}

} // namespace belay::cli
