#include "models/n8n/address.h"

#include "models/n8n/connection.h"

#include <QRegularExpression>
#include <QUrl>

namespace belay::n8n {
namespace {

constexpr qsizetype maxAddressLength = 8000;
constexpr qsizetype maxSubPathDepth = 8;

/// Whether a path of n8n's own can begin with `segment`. One that is missing here only costs a request more.
bool beginsN8nPath(const QString& segment)
{
    static const QStringList first = {
        "api",      "chat",      "credentials", "executions", "form",         "form-test",      "form-waiting",
        "healthz",  "home",      "insights",    "mcp",        "mcp-test",     "projects",       "rest",
        "settings", "setup",     "shared",      "signin",     "templates",    "variables",      "webhook",
        "workflow", "workflows", "signout",     "signup",     "webhook-test", "webhook-waiting"};
    return first.contains(segment, Qt::CaseInsensitive);
}

tl::unexpected<Error> refuse(const QString& why)
{
    return fail(Error::Code::BadInput, why);
}

Result<QUrl> parsePasted(const QString& pasted)
{
    static const QRegularExpression invisible(R"(\p{Cf})");
    static const QRegularExpression wrapping(R"(\A[\s\p{Z}\p{Pi}"'`<]+|[\s\p{Z}\p{Pf}"'`>,;]+\z)");
    static const QRegularExpression scheme(R"(\A[A-Za-z][A-Za-z0-9+.-]*://)");
    if (pasted.size() > maxAddressLength)
        return refuse(QString("The address is longer than %1 characters.").arg(maxAddressLength));

    const QString text = QString(pasted).remove(invisible).remove(wrapping);
    const bool hasScheme = scheme.match(text).hasMatch();
    QUrl url(hasScheme ? text : "https://" + text);
    if (url.scheme() != "https" && url.scheme() != "http")
        return refuse("The address must start with https:// or http://.");
    if (!url.userInfo().isEmpty()) {
        return refuse("The address holds a user name or password, which Belay does not store. Leave it out, and give "
                      "what a proxy needs as an extra header, such as Authorization: Basic ….");
    }
    // "https:/host" and "http//host" would otherwise be read as a host of that name.
    if (!url.isValid() || url.host().isEmpty() || url.host() == "http" || url.host() == "https")
        return refuse("That is not an address. Paste the one at which you open n8n, such as https://n8n.example.com.");

    if (!hasScheme && isLoopback(url.host()))
        url.setScheme("http");
    if (url.port() == (url.scheme() == "https" ? 443 : 80))
        url.setPort(-1);
    return url.adjusted(QUrl::NormalizePathSegments);
}

} // namespace

Result<QStringList> candidateRoots(const QString& pasted)
{
    const Result<QUrl> url = parsePasted(pasted);
    if (!url)
        return fail(url.error());
    const QString origin = url->toString(QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
    const QStringList segments = url->path(QUrl::FullyEncoded).split('/', Qt::SkipEmptyParts);

    QStringList roots;
    const auto addFirst = [&](qsizetype count) {
        const QString path = count == 0 ? QString() : '/' + segments.first(count).join('/');
        roots << origin + path << origin + path.toLower();
    };
    const qsizetype deepest = std::min(segments.size(), maxSubPathDepth);
    for (qsizetype count = 0; count <= deepest && count < segments.size(); ++count) {
        if (beginsN8nPath(segments[count]))
            addFirst(count);
    }
    for (qsizetype count = deepest; count >= 0; --count)
        addFirst(count);
    roots.removeDuplicates();
    return roots;
}

bool isSameRoot(const QString& first, const QString& second)
{
    const auto identity = [](const QString& root) {
        const QUrl url(root);
        const QString host = url.host().endsWith('.') ? url.host().chopped(1) : url.host();
        const bool isThisMachine = host == "127.0.0.1" || host == "::1";
        return std::tuple(isThisMachine ? "localhost" : host, url.port(), url.path().toLower());
    };
    return identity(first) == identity(second);
}

bool travelsInClear(const QString& root)
{
    const QUrl url(root);
    return url.scheme() == "http" && !isLoopback(url.host());
}

} // namespace belay::n8n
