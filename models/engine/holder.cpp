#include "models/engine/holder.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QSysInfo>
#include <QUuid>

#include <cerrno>
#include <csignal>

namespace belay::engine {
namespace {

/// Process ids mean something only within one boot and one container. Where the boot has no id, no other process is
/// taken to be of this machine.
const QString& machine()
{
    static const QByteArray boot = QSysInfo::bootUniqueId();
    static const QString name = (boot.isEmpty() ? QUuid::createUuid().toString() : QString::fromLatin1(boot)) + '/' +
                                QFileInfo(QFile::symLinkTarget("/proc/self/ns/pid")).fileName() + '/';
    return name;
}

} // namespace

QString ownHolderName()
{
    return machine() + QString::number(QCoreApplication::applicationPid());
}

bool hasHolderDied(const QString& holder)
{
    const pid_t process = holder.startsWith(machine()) ? holder.mid(machine().size()).toInt() : 0;
    return process > 0 && kill(process, 0) != 0 && errno == ESRCH;
}

} // namespace belay::engine
