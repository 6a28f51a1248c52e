#include "models/n8n/diagnosis.h"

#include <QUrl>

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

using Kind = ApiError::Kind;
using Cause = ApiError::Cause;
using Fault = Response::Fault;

constexpr char proxyAdvice[] = "If an access proxy stands in front of n8n, give Belay the headers that it needs.";

ApiError withoutAnswer(const Response& response, const QString& server)
{
    const auto error = [](Kind kind, const QString& message) { return ApiError{kind, message, Cause::NoAnswer}; };
    switch (response.fault) {
    case Fault::Cancelled:
        return error(Kind::Cancelled, "Cancelled.");
    case Fault::Unusable:
        return error(Kind::Denied, QString("Cannot send a request to %1: %2").arg(server, response.detail));
    case Fault::UnknownHost:
        return error(
            Kind::Unavailable,
            QString("The host name of %1 was not found in DNS. Check its spelling, and your VPN.").arg(server));
    case Fault::Unreachable:
        return error(Kind::Unavailable, QString("Cannot connect to %1: %2. Check the port, and that n8n is running.")
                                            .arg(server, response.detail.toLower()));
    case Fault::TimedOut:
        return error(Kind::Unavailable,
                     QString(response.mayHaveLeft ? "The request to %1 timed out: n8n may be overloaded."
                                                  : "Connecting to %1 timed out. Check the address and any firewall.")
                         .arg(server));
    case Fault::UntrustedCertificate:
        return error(Kind::Denied, QString("The certificate of %1 is not trusted. If it is self-signed or from a "
                                           "private CA, give Belay that CA's certificate.")
                                       .arg(server));
    case Fault::ExpiredCertificate:
        return error(Kind::Denied, QString("The certificate of %1 has expired or is not valid yet. Renew it, or check "
                                           "this computer's clock.")
                                       .arg(server));
    case Fault::CertificateOfOtherName:
        return error(
            Kind::Denied,
            QString("The certificate of %1 is for another name. Use the name that it was issued for.").arg(server));
    case Fault::Handshake:
        return error(Kind::Unavailable, QString("The TLS handshake with %1 failed. If it serves only plain HTTP, start "
                                                "the address with http://.")
                                            .arg(server));
    case Fault::NotHttp:
        return error(Kind::Denied, QString("What answers at %1 is not n8n: it does not speak HTTP.").arg(server));
    default:
        return error(Kind::Unavailable, QString("%1 closed the connection without an answer.").arg(server));
    }
}

ApiError redirected(const Response& response, const QString& server)
{
    // The rest of a login address can hold a token.
    const QString origin =
        QUrl(response.redirectTarget)
            .toString(QUrl::RemoveUserInfo | QUrl::RemovePath | QUrl::RemoveQuery | QUrl::RemoveFragment);
    return {Kind::Denied, QString("%1 answered with a redirect%2, which Belay does not follow with the API key. If n8n "
                                  "is there, use that address. If it leads to a proxy's login page, give Belay the "
                                  "headers that the proxy needs.")
                              .arg(server, origin.isEmpty() ? QString() : " to " + origin)};
}

ApiError refused(const Response& response, const QString& server, const Purpose& purpose)
{
    const int status = response.status;
    const QString said = errorMessageIn(response.body);
    if (status == 400)
        return {Kind::Rejected, QString("%1 rejected the request (400).").arg(server)};
    // With its API turned off, n8n 2 answers a good key exactly as it does a wrong one.
    if (status == 401 && !said.isEmpty()) {
        return {Kind::Denied,
                "n8n did not accept the API key (401): it is wrong, expired or of another instance. Create one under "
                "Settings > n8n API. If n8n has no such page, its public API is turned off (N8N_PUBLIC_API_DISABLED).",
                Cause::WrongKey};
    }
    if (status == 403 && !said.isEmpty()) {
        return {Kind::Denied,
                QString("The API key lacks the scope %1 (403). Give it that scope under Settings > n8n API.")
                    .arg(purpose.scope),
                Cause::MissingScope};
    }
    if (status == 401 || status == 403 || status == 407 || status == 511) {
        return {Kind::Denied, QString("%1 wants a login (%2), and the answer is not n8n's. %3")
                                  .arg(server, QString::number(status), proxyAdvice)};
    }
    // n8n writes "not found", in lower case, for a route that it does not have.
    if (status == 404 && !purpose.object.isEmpty() && said == "Not Found")
        return {Kind::NotFound, QString("n8n has no %1: it was pruned or deleted.").arg(purpose.object)};
    if (status == 404) {
        return {Kind::Denied,
                QString("%1 has no n8n API at that address (404): it is not n8n, the path is wrong, or the public API "
                        "is turned off.")
                    .arg(server),
                Cause::NoApi};
    }
    if (status == 408 || status == 429 || status > 501)
        return {Kind::Unavailable, QString("%1 is down or overloaded (%2).").arg(server).arg(status)};
    return {Kind::Unreadable, QString("%1 answered with the error %2.").arg(server).arg(status)};
}

ApiError unexpectedBody(const Response& response, const QString& server)
{
    if (response.fault == Fault::TooLarge)
        return {Kind::TooLarge, QString("The answer from %1 is larger than Belay reads at once.").arg(server)};
    if (response.fault != Fault::None)
        return {Kind::Unreadable, QString("The answer from %1 was cut short.").arg(server)};
    if (response.body.starts_with("n8n is starting up"))
        return {Kind::Unavailable, QString("n8n at %1 is still starting up.").arg(server)};
    if (response.isHtml) {
        return {Kind::Denied,
                QString("%1 answered with a web page, not n8n's API: a login page, or a site that is not n8n. %2")
                    .arg(server, proxyAdvice),
                Cause::WebPage};
    }
    return {Kind::Unreadable, QString("The answer from %1 is not n8n's JSON.").arg(server)};
}

} // namespace

QString errorMessageIn(const std::string& body)
{
    constexpr size_t longestError = size_t{64} << 10;
    if (body.size() > longestError)
        return {};
    const Result<Json> parsed = json::parse(body);
    return parsed ? json::text(json::at(*parsed, "message")) : QString();
}

ApiError diagnose(const Response& response, const QString& server, const Purpose& purpose)
{
    if (response.status == 0 || response.fault == Fault::TimedOut)
        return withoutAnswer(response, server);
    if (response.status >= 400)
        return refused(response, server, purpose);
    return response.status >= 300 ? redirected(response, server) : unexpectedBody(response, server);
}

} // namespace belay::n8n
