#include "models/notify/wording.h"

#include "models/domain/language.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTextBoundaryFinder>
#include <QUrl>

namespace belay::notify {
namespace {

using domain::Redacted;

constexpr qsizetype longestName = 80;
constexpr qsizetype longestLink = 500;
constexpr qsizetype maxLines = 200;
/// A label and a hash still stand whole.
constexpr qsizetype shortPart = 120;

QString part(const QString& text, qsizetype length)
{
    return inert(cutTo(text, length));
}

QString joined(QStringList parts, const QString& separator)
{
    parts.removeAll(QString());
    return parts.join(separator);
}

bool hasPlace(const Message& message)
{
    return !message.workflow.text().isEmpty() || !message.node.text().isEmpty();
}

QString wordsFor(Kind kind)
{
    return domain::translated(QStringList{"Failed", "Waiting for approval", "Summary", "Escalated", "Down", "Recovered",
                                          "Report", "Test", "Needs a person"}
                                  .value(static_cast<int>(kind)));
}

QString headlineWithin(const Message& message, qsizetype length)
{
    const qsizetype nameLength = std::min(length, longestName);
    const QString subject =
        hasPlace(message)
            ? joined({part(message.workflow.text(), nameLength), part(message.node.text(), nameLength)}, " › ")
            : part(domain::translated(message.title.text()), 2 * nameLength);
    return (message.isDrill ? domain::translated("[Drill]") + ' ' : QString()) +
           (subject.isEmpty() ? QString("Belay") : subject);
}

QString timeText(qint64 time)
{
    return time == 0 ? QString() : QDateTime::fromMSecsSinceEpoch(time).toString("yyyy-MM-dd HH:mm:ss t");
}

/// With parts of at most `length`, and at most `lineCount` free lines.
QString layOut(const Message& message, qsizetype length, qsizetype lineCount)
{
    const auto row = [&](const char* label, const QString& text) {
        return text.isEmpty() ? QString() : domain::translated(label).arg(part(text, length));
    };
    QStringList rows{headlineWithin(message, length),
                     hasPlace(message) ? part(domain::translated(message.title.text()), length) : QString(),
                     statusLine(message),
                     row("What to do: %1", domain::translated(message.advice.text())),
                     row("Error: %1", domain::translatedHeadline(message.error.text())),
                     row("Input: %1", domain::translated(message.input.text())),
                     row("Execution: %1", message.execution),
                     row("Time: %1", timeText(message.at)),
                     row("Cost: %1", domain::translated(message.cost)),
                     row("Owner: %1", message.owner)};
    rows.removeAll(QString());

    // The last line stays, since a report ends with the audit log's head hash.
    const std::span<const Redacted> lines = message.lines;
    const bool areAllShown = std::ssize(lines) <= lineCount;
    for (const Redacted& line : areAllShown ? lines : lines.first(static_cast<size_t>(lineCount - 1)))
        rows << part(domain::translated(line.text()), length);
    if (!areAllShown)
        rows << domain::translated(QString("… %1 more lines").arg(std::ssize(lines) - lineCount))
             << part(domain::translated(lines.back().text()), length);
    return rows.join('\n');
}

QString linkIn(const QString& given, const QStringList& schemes)
{
    const QUrl url(given);
    const QString link = url.adjusted(QUrl::RemoveUserInfo).toString(QUrl::FullyEncoded).replace('@', "%40");
    return url.isValid() && schemes.contains(url.scheme()) && link.size() <= longestLink ? link : QString();
}

} // namespace

QString inert(QString text)
{
    static const std::pair<QRegularExpression, QString> changes[] = {
        {QRegularExpression(R"([\p{Cc}\p{Zl}\p{Zp}]+)"), " "},
        // Persian and emoji need the two joiners.
        {QRegularExpression(R"((?![\x{200C}\x{200D}])\p{Cf})"), ""},
        // A scheme, a host name, an IP address and a network share.
        {QRegularExpression(R"((?<=\p{L}):(?=\S)|:(?=/))"), "\u2236"},
        {QRegularExpression(R"((?<=\S)\.(?=[\p{L}\x{200C}\x{200D}])|(?<=\d)\.(?=\d+\.\d+\.\d)|(?<=(?i:www))\.)"),
         "\u2024"},
        {QRegularExpression(R"((?<=[A-Za-z0-9])[\x{3002}\x{FF0E}\x{FF61}](?=[A-Za-z]))"), "\u2024"},
        {QRegularExpression(R"(\\(?=\\\w))"), "\u29F5"},
    };
    // Half a surrogate pair would keep every pattern from matching.
    text = QString::fromUtf8(text.toUtf8());
    for (const auto& [pattern, replacement] : changes)
        text.replace(pattern, replacement);
    return text.replace('@', u'＠').replace('<', u'＜').replace('>', u'＞');
}

QString cutTo(const QString& text, qsizetype length)
{
    if (text.size() <= length)
        return text;
    QTextBoundaryFinder characters(QTextBoundaryFinder::Grapheme, text.left(length + 1));
    characters.setPosition(length);
    return text.left(std::max<qsizetype>(characters.toPreviousBoundary(), 0)) + u'…';
}

QString headline(const Message& message)
{
    return headlineWithin(message, longestName);
}

QString statusLine(const Message& message)
{
    return joined({message.isUrgent ? domain::translated("Urgent") : QString(),
                   message.tier ? domain::translated(nameOf(*message.tier)) : QString(), wordsFor(message.kind),
                   part(domain::translated(message.errorClass), longestName),
                   message.count > 1 ? domain::translated(QString("%1 failures").arg(message.count)) : QString()},
                  " · ");
}

QString fittedText(const Message& message, const std::function<bool(const QString&)>& fits, qsizetype longestPart)
{
    constexpr qsizetype shortestPart = 8;
    qsizetype length = longestPart;
    qsizetype lineCount = std::clamp<qsizetype>(std::ssize(message.lines), 1, maxLines);
    for (;;) {
        QString text = layOut(message, length, lineCount);
        if (fits(text) || length <= shortestPart)
            return text;
        if (length > shortPart)
            length = std::max(length * 3 / 4, shortPart);
        else if (lineCount > 1)
            lineCount = lineCount * 9 / 10;
        else
            length = length * 3 / 4;
    }
}

QString details(const Message& message, qsizetype maxLength)
{
    const auto body = [](const QString& text) { return text.section('\n', 1); };
    return cutTo(body(fittedText(message, [&](const QString& text) { return body(text).size() <= maxLength; })),
                 maxLength);
}

QString Links::lines() const
{
    return (n8n.isEmpty() ? QString() : "\nn8n: " + n8n) + (belay.isEmpty() ? QString() : "\nBelay: " + belay);
}

Links linksOf(const Message& message)
{
    return {linkIn(message.n8nLink, {"http", "https"}), linkIn(message.belayLink, {"belay"})};
}

QString wholeText(const Message& message, const QString& ending, qsizetype maxBytes)
{
    const QString tail = linksOf(message).lines() + (ending.isEmpty() ? QString() : '\n' + ending);
    return fittedText(message, [&](const QString& text) { return (text + tail).toUtf8().size() <= maxBytes; }) + tail;
}

} // namespace belay::notify
