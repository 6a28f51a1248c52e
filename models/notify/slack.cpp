#include "models/notify/sending.h"

#include "models/domain/language.h"

#include <QRegularExpression>

namespace belay::notify {
namespace {

/// Inert text and encoded links hold no angle brackets.
QString escaped(QString text)
{
    return text.replace('&', "&amp;");
}

QJsonObject section(const QJsonObject& text)
{
    return {{"type", "section"}, {"text", text}};
}

Reading readSlackAnswer(const QJsonObject& answer, const QString& text)
{
    static const QRegularExpression word(R"(\A[a-z_]{1,60}\z)");
    return {text == "ok", word.match(text).hasMatch() ? text : answer["error"].toString()};
}

} // namespace

Delivery sendToSlack(const Sending& sending)
{
    const QString text =
        escaped(fittedText(sending.message, [](const QString& fitted) { return escaped(fitted).size() <= 3000; }));
    QJsonArray blocks{section({{"type", "plain_text"}, {"text", text}, {"emoji", false}})};

    const Links links = linksOf(sending.message);
    QStringList live;
    if (!links.n8n.isEmpty())
        live << '<' + escaped(links.n8n) + '|' + domain::translated("Open in n8n") + '>';
    if (!links.belay.isEmpty())
        live << '<' + escaped(links.belay) + '|' + domain::translated("Open in Belay") + '>';
    for (const QString& handle : sending.handles())
        live << (handle.startsWith('S') ? "<!subteam^" : "<@") + handle + '>';
    if (!live.isEmpty())
        blocks << section({{"type", "mrkdwn"}, {"text", live.join("  ")}, {"verbatim", true}});

    // Notifications show `text`.
    return sending.post(
        sending.values["url"],
        {{"text", text + escaped(links.lines())}, {"mrkdwn", false}, {"unfurl_links", false}, {"blocks", blocks}},
        readSlackAnswer);
}

} // namespace belay::notify
