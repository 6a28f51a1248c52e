#include "models/engine/holder.h"

#include <QFileInfo>
#include <QSysInfo>

#include <cerrno>
#include <csignal>

#include <unistd.h>

namespace belay::engine {
namespace {

/// Process ids mean something only within one boot and one container.
const QString& machine()
{
    static const QString name = QString::fromLatin1(QSysInfo::bootUniqueId()) + '/' +
                                QFileInfo(QFile::symLinkTarget("/proc/self/ns/pid")).fileName() + '/';
    return name;
}

} // namespace

QString ownHolderName()
{
    return machine() + QString::number(getpid());
}

bool hasHolderDied(const QString& holder)
{
    const pid_t process = holder.startsWith(machine()) ? holder.mid(machine().size()).toInt() : 0;
    return process > 0 && kill(process, 0) != 0 && errno == ESRCH;
}

} // namespace belay::engine
