#pragma once

#include <QString>

// Times are milliseconds since 1970, and are shown in the local zone.
namespace belay::views {

qint64 currentTime();

/// "14:02:11" today, "3 Jan 14:02:11" this year, else "3 Jan 2025 14:02".
QString localTime(qint64 time, qint64 now = currentTime());

/// For hover: "Mon 4 Jan 2027 14:02:11 CET (UTC+01:00)".
QString timeWithZone(qint64 time);

/// "12 s", "2 min", "3 h", "4 d"
QString spanText(qint64 milliseconds);

/// "2 min ago"
QString agoText(qint64 time, qint64 now = currentTime());

/// "2 min left", or "3 h overdue".
QString deadlineText(qint64 deadline, qint64 now = currentTime());

} // namespace belay::views
