#include "views/approvals/countdown.h"

#include "views/common/timetext.h"

#include <QObject>
#include <QTime>

namespace belay::views {

QString countdownText(qint64 deadline)
{
    const qint64 left = deadline - currentTime();
    if (deadline == 0)
        return QObject::tr("no deadline");
    if (left <= 0)
        return QObject::tr("expired");
    const QTime clock = QTime::fromMSecsSinceStartOfDay(static_cast<int>(std::min<qint64>(left, 86'400'000)));
    return clock.isValid() ? QObject::tr("%1 left").arg(clock.toString("H:mm:ss")) : deadlineText(deadline);
}

Tone countdownTone(qint64 deadline)
{
    const qint64 minutes = (deadline - currentTime()) / 60'000;
    return deadline == 0 || minutes >= 60 ? Tone::Neutral : minutes >= 10 ? Tone::Warning : Tone::Danger;
}

} // namespace belay::views
