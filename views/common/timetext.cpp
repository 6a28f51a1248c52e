#include "views/common/timetext.h"

#include "views/common/windowlanguage.h"

#include <QCoreApplication>
#include <QDateTime>

namespace belay::views {
namespace {

class TimeWords {
    Q_DECLARE_TR_FUNCTIONS(TimeWords)
};

} // namespace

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
    return dateText(local, local.date().year() == today.year() ? TimeWords::tr("d MMM HH:mm:ss")
                                                               : TimeWords::tr("d MMM yyyy HH:mm"));
}

QString timeWithZone(qint64 time)
{
    const QDateTime local = QDateTime::fromMSecsSinceEpoch(time);
    const QString text = dateText(local, TimeWords::tr("ddd d MMM yyyy HH:mm:ss t"));
    const QString offset = local.toOffsetFromUtc(local.offsetFromUtc()).timeZoneAbbreviation();
    return text.endsWith(offset) ? text : text + " (" + offset + ')';
}

QString spanText(qint64 milliseconds)
{
    const qint64 seconds = std::max<qint64>(milliseconds, 0) / 1000;
    if (seconds < 60)
        return TimeWords::tr("%1 s").arg(seconds);
    if (seconds < 3600)
        return TimeWords::tr("%1 min").arg(seconds / 60);
    if (seconds < 48 * 3600)
        return TimeWords::tr("%1 h").arg(seconds / 3600);
    return TimeWords::tr("%1 d").arg(seconds / (24 * 3600));
}

QString agoText(qint64 time, qint64 now)
{
    return now - time < 1000 ? TimeWords::tr("just now") : TimeWords::tr("%1 ago").arg(spanText(now - time));
}

QString deadlineText(qint64 deadline, qint64 now)
{
    return deadline >= now ? TimeWords::tr("%1 left").arg(spanText(deadline - now))
                           : TimeWords::tr("%1 overdue").arg(spanText(now - deadline));
}

} // namespace belay::views
