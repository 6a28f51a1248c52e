#include "models/domain/effects/httprequest.h"

#include "models/domain/effects/expression.h"

#include <nlohmann/json.hpp>
#include <re2/re2.h>

namespace belay::domain {
namespace {

struct Header {
    std::string name;
    std::string value;
};

std::string skeleton(const Json& parameter)
{
    return skeletonOf(json::text(parameter).toStdString());
}

QString shown(const std::string& skeleton)
{
    return QString::fromStdString(skeleton).replace(stableExpression, "{…}").replace(otherExpression, "{…}");
}

QString endpointOf(const Json& url)
{
    // The second form is for a password with a slash or the like in it, which a port never starts like.
    static const RE2 schemeAndLogin(R"(^\s*(?:[a-zA-Z]+://)?(?:[^/?#]*@|[^/?#:]*:\d*[^\d/?#\x01\x02].*@)?)");
    static const RE2 query(R"((?s)[?#;&].*)");
    std::string endpoint = skeleton(url);
    RE2::Replace(&endpoint, schemeAndLogin, "");
    RE2::Replace(&endpoint, query, "");
    return shown(endpoint).simplified();
}

std::vector<Header> headersFromList(const Json& list)
{
    std::vector<Header> headers;
    for (const Json& header : json::elements(list))
        headers.push_back({skeleton(json::at(header, "name")), skeleton(json::at(header, "value"))});
    return headers;
}

/// With expressions in it the text is not yet JSON, so its members are found by pattern.
std::vector<Header> headersFromJson(const Json& parameter)
{
    static const RE2 member(R"re(\s*[{,]\s*"([^"]*)"\s*:\s*(?:"((?:[^"\\]|\\.)*)"|([\d\x01\x02]+)|true|false|null))re");
    static const RE2 end(R"(\s*\}\s*)");
    const std::string text = json::members(parameter).empty() ? skeleton(parameter) : json::dump(parameter);
    std::vector<Header> headers;
    re2::StringPiece rest(text);
    for (std::string name, quoted, bare; RE2::Consume(&rest, member, &name, &quoted, &bare);)
        headers.push_back({name, quoted + bare});
    return RE2::FullMatch(rest, end) ? headers : std::vector<Header>();
}

std::vector<Header> sentHeaders(const Json& parameters, bool hasOldLayout)
{
    if (hasOldLayout) {
        return json::isTrue(json::at(parameters, "jsonParameters"))
                   ? headersFromJson(json::at(parameters, "headerParametersJson"))
                   : headersFromList(json::at(parameters, "headerParametersUi", "parameter"));
    }
    if (!json::isTrue(json::at(parameters, "sendHeaders")))
        return {};
    const QString form = json::text(json::at(parameters, "specifyHeaders"));
    if (form.isEmpty() || form == u"keypair")
        return headersFromList(json::at(parameters, "headerParameters", "parameters"));
    return form == u"json" ? headersFromJson(json::at(parameters, "jsonHeaders")) : std::vector<Header>();
}

QString idempotencyHeaderOf(const std::vector<Header>& headers)
{
    static const RE2 keyName(R"((?i)(?:\w+-)*idempoten(?:cy|ce|t)[-_]?(?:key|token|id))"
                             R"(|PayPal-Request-Id|Repeatability-Request-ID|X-Line-Retry-Key)");
    QString found;
    for (const Header& header : headers) {
        if (!RE2::FullMatch(header.name, keyName))
            continue;
        const QString value = QString::fromStdString(header.value);
        if (value.trimmed().isEmpty() || value.contains(otherExpression))
            return {};
        found = QString::fromStdString(header.name);
    }
    return found;
}

} // namespace

QString HttpRequest::summary() const
{
    static const RE2 token(
        R"(bot\d+:.*|.*(?:[[:alnum:]]{24}|\d[[:alnum:]]{7}[[:alpha:]]|[[:alpha:]][[:alnum:]]{7}\d).*)");
    static const RE2 announcesToken(R"((?i)(?:api[-_]?)?key|token|secret)");
    constexpr qsizetype maxShown = 120;

    QStringList segments = endpoint.split('/');
    for (qsizetype i = segments.size() - 1; i > 0; --i) {
        if (RE2::FullMatch(segments[i].toStdString(), token) ||
            RE2::FullMatch(segments[i - 1].toStdString(), announcesToken))
            segments[i] = "…";
    }
    const QString text = (method + ' ' + segments.join('/')).trimmed();
    return text.size() > maxShown ? text.left(maxShown - 1) + "…" : text;
}

HttpRequest readHttpRequest(const Json& parameters, bool hasOldLayout)
{
    // Either key counts in any version, so that a wrong version cannot turn a POST into the default GET.
    const QString current = shown(skeleton(json::at(parameters, "method"))).trimmed();
    const QString old = shown(skeleton(json::at(parameters, "requestMethod"))).trimmed();
    const QString method = current.isEmpty() || (hasOldLayout && !old.isEmpty()) ? old : current;
    const Json& pagination = json::at(parameters, "options", "pagination", "pagination");
    const bool hasPagination = &pagination != &json::null();
    return {.method = method.isEmpty() ? "GET" : method.toUpper(),
            .endpoint = endpointOf(json::at(parameters, "url")),
            .idempotencyHeader = idempotencyHeaderOf(sentHeaders(parameters, hasOldLayout)),
            .paginates = hasPagination && json::text(json::at(pagination, "paginationMode")) != u"off"};
}

} // namespace belay::domain
