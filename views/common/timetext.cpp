#include "views/common/timetext.h"

#include <QDateTime>

namespace belay::views {

qint64 currentTime()
{
    return QDateTime::currentMSecsSinceEpoch();
}

QString localTime(qint64 time, qint64 now)
{
    const QDateTime local = QDateTime::fromMSecsSinceEpoch(time);
    const QDate today = QDateTime::fromMSecsSinceEpoch(now).date();
    if (local.date() == today)
        return local.toString("HH:mm:ss");
    return local.toString(local.date().year() == today.year() ? "d MMM HH:mm:ss" : "d MMM yyyy HH:mm");
}

QString timeWithZone(qint64 time)
{
    const QDateTime local = QDateTime::fromMSecsSinceEpoch(time);
    const QString text = local.toString("ddd d MMM yyyy HH:mm:ss t");
    const QString offset = local.toOffsetFromUtc(local.offsetFromUtc()).timeZoneAbbreviation();
    return text.endsWith(offset) ? text : text + " (" + offset + ')';
}

QString spanText(qint64 milliseconds)
{
    const qint64 seconds = std::max<qint64>(milliseconds, 0) / 1000;
    if (seconds < 60)
        return QString("%1 s").arg(seconds);
    if (seconds < 3600)
        return QString("%1 min").arg(seconds / 60);
    if (seconds < 48 * 3600)
        return QString("%1 h").arg(seconds / 3600);
    return QString("%1 d").arg(seconds / (24 * 3600));
}

QString agoText(qint64 time, qint64 now)
{
    return now - time < 1000 ? "just now" : spanText(now - time) + " ago";
}

QString deadlineText(qint64 deadline, qint64 now)
{
    return deadline >= now ? spanText(deadline - now) + " left" : spanText(now - deadline) + " overdue";
}

} // namespace belay::views
