#include "models/engine/instancedraft.h"

#include "models/n8n/address.h"
#include "models/secrets/secrets.h"

#include <QRegularExpression>

namespace belay::engine {
namespace {

Result<QByteArray> secretOf(const QByteArray& given, const QString& reference, const QString& what)
{
    if (!given.isEmpty() || reference.isEmpty())
        return given.trimmed();
    return secrets::read(reference).map_error([&](const Error& error) {
        return Error{Error::Code::Failed, QString("Cannot read %1. %2").arg(what, error.message)};
    });
}

} // namespace

InstanceDraft draftOf(const store::InstanceSettings& settings)
{
    return {.name = settings.name,
            .address = settings.url,
            .keyReference = settings.keyReference,
            .headersReference = settings.headersReference,
            .caCertificates = settings.caCertificates,
            .saved = settings};
}

Result<QString> checkedName(const QString& typed)
{
    static const QRegularExpression shape(R"(\A[\p{L}\p{N}][\p{L}\p{M}\p{N}._ -]{0,39}\z)");
    const QString name = typed.trimmed();
    if (!shape.match(name).hasMatch()) {
        return fail(Error::Code::BadInput, "An instance's name, such as prod, starts with a letter or digit and has at "
                                           "most 40 letters, digits, spaces, dots, hyphens and underscores.");
    }
    return name;
}

Result<QString> certificatesIn(const QString& pem)
{
    static const QRegularExpression certificate(
        R"(-----BEGIN CERTIFICATE-----[A-Za-z0-9+/=\s]++-----END CERTIFICATE-----)");
    QString kept;
    for (const QRegularExpressionMatch& match : certificate.globalMatch(pem))
        kept += match.captured() + '\n';
    if (kept.isEmpty() && !pem.trimmed().isEmpty()) {
        return fail(Error::Code::BadInput,
                    "The CA's certificate must be PEM text, which starts with -----BEGIN CERTIFICATE-----.");
    }
    return kept;
}

Result<QStringList> rootsOf(const InstanceDraft& draft)
{
    Result<QStringList> roots = n8n::candidateRoots(draft.address);
    if (!roots || !draft.saved)
        return roots;
    const store::InstanceSettings& saved = *draft.saved;
    if (draft.address == saved.url || roots->first() == saved.url)
        return QStringList{saved.url};

    const auto refuse = [&](const char* what) {
        return fail(Error::Code::BadInput,
                    QString("The address has changed: give %1 again. What was saved for %2 is sent nowhere else.")
                        .arg(what, saved.url));
    };
    if (draft.key.isEmpty() && draft.keyReference == saved.keyReference && !draft.isKeyGivenAgain)
        return refuse("the API key");
    if (draft.headers.isEmpty() && !saved.headersReference.isEmpty() &&
        draft.headersReference == saved.headersReference && !draft.areHeadersGivenAgain)
        return refuse("the extra headers");
    return roots;
}

Result<n8n::Connection> credentialsOf(const InstanceDraft& draft)
{
    const Result<QByteArray> key = secretOf(draft.key, draft.keyReference, "the API key");
    if (!key)
        return fail(key.error());
    const auto headers =
        secretOf(draft.headers, draft.headersReference, "the extra headers").and_then(n8n::parseHeaders);
    if (!headers)
        return fail(headers.error());
    const Result<QString> certificates = certificatesIn(draft.caCertificates);
    if (!certificates)
        return fail(certificates.error());
    const n8n::Connection connection{.apiKey = *key, .headers = *headers, .caCertificates = certificates->toLatin1()};
    if (const Result<> usable = n8n::checkHeaders(connection); !usable)
        return fail(usable.error());
    return connection;
}

} // namespace belay::engine
