#include "models/n8n/about.h"

#include "models/n8n/http.h"

#include <QDateTime>
#include <QRegularExpression>

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

QString captureIn(const QString& text, const QString& pattern)
{
    return QRegularExpression(pattern).match(text).captured(1);
}

} // namespace

About askAbout(const Connection& connection, const std::stop_token& stop)
{
    using namespace std::chrono_literals;
    constexpr qint64 maxBytes = qint64{16} << 20;
    Http http(connection, stop, {.connect = 5s, .stall = 5s});
    const Response page = http.getWithoutKey("/", maxBytes);
    About about;
    if (page.serverTime > 0)
        about.clockAheadMs = page.serverTime - QDateTime::currentMSecsSinceEpoch();

    const QString settings = captureIn(QString::fromStdString(page.body), R"re(n8n:config:sentry" content="([^"]*))re");
    QString version = captureIn(QString::fromUtf8(QByteArray::fromBase64(settings.toLatin1())), R"(n8n@([\d.]+))");
    if (version.isEmpty()) {
        version = captureIn(QString::fromStdString(http.getWithoutKey("/metrics", maxBytes).body),
                            R"re((?<!nodejs_)version_info\{version="v([\d.]+))re");
    }
    about.version = QVersionNumber::fromString(version);
    return about;
}

ApiResult<std::shared_ptr<const Json>> oldestExecution(Client& client)
{
    std::shared_ptr<const Json> oldest;
    qint64 lowest = 0;
    // No execution is below `floor`.
    qint64 floor = 1;
    do {
        const qint64 below = floor + (lowest - floor + 1) / 2;
        const auto page = client.listExecutions({.cursor = oldest ? cursorBelow(below, 1) : QString(), .limit = 1});
        if (!page)
            return tl::unexpected(page.error());
        const Json& row = json::element(*page->rows, 0);
        if (const qint64 id = json::integer(json::at(row, "id")); id > 0 && (!oldest || id < below)) {
            oldest = {page->rows, &row};
            lowest = id;
        } else {
            floor = below;
        }
    } while (oldest && floor < lowest);
    return oldest;
}

qint64 expiryOf(const QByteArray& apiKey)
{
    const QByteArray claims = QByteArray::fromBase64(apiKey.split('.').value(1), QByteArray::Base64UrlEncoding);
    const qint64 seconds = json::integer(json::at(json::parse(claims.toStdString()).value_or(Json()), "exp"));
    return std::clamp<qint64>(seconds, 0, qint64{1} << 40) * 1000;
}

} // namespace belay::n8n
