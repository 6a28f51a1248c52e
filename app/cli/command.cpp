#include "app/cli/command.h"

#include <QDateTime>
#include <QRegularExpression>

namespace belay::cli {

int Call::count(const QString& name) const
{
    const int number = text(name).toInt();
    if (has(name) && number <= 0)
        quit(Error::Code::BadInput, name + " takes a whole number from 1 to 2147483647.");
    return number;
}

qint64 Call::time(const QString& name) const
{
    if (!has(name))
        return 0;
    const QString typed = text(name).trimmed();
    static const QRegularExpression age(R"(\A(\d{1,6}) ?([smhdw])\z)");
    static const QMap<QString, qint64> seconds = {{"s", 1}, {"m", 60}, {"h", 3600}, {"d", 86'400}, {"w", 604'800}};
    const QRegularExpressionMatch match = age.match(typed);
    const QDateTime moment =
        match.hasMatch()
            ? QDateTime::currentDateTimeUtc().addSecs(-match.captured(1).toLongLong() * seconds[match.captured(2)])
            : QDateTime::fromString(typed, Qt::ISODate);
    if (!moment.isValid()) {
        quit(Error::Code::BadInput,
             name + " takes a date such as 2026-03-31, a time such as 2026-03-31T14:00, or an age: 30m, 2h, 7d.");
    }
    return std::max<qint64>(moment.toMSecsSinceEpoch(), 1);
}

QString Call::location() const
{
    if (has("--db") && text("--db").isEmpty())
        quit(Error::Code::BadInput, "--db is empty. Give the path of a file, or a postgresql:// address.");
    return has("--db") ? text("--db") : store::defaultLocation();
}

store::Store& Call::store()
{
    if (!m_store)
        m_store = must(store::Store::open(location()));
    return *m_store;
}

} // namespace belay::cli
