#include "models/n8n/gates/gatesigning.h"

#include "models/n8n/gates/gateedit.h"

#include <QDateTime>
#include <QMessageAuthenticationCode>
#include <QRandomGenerator>
#include <QUrl>

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

/// The run records the token. Whoever reads it there can approve nothing with it, but while it lives they can make
/// another gate take its other branch.
constexpr int tokenLifeSeconds = 30;

QByteArray base64Url(const QByteArray& bytes)
{
    return bytes.toBase64(QByteArray::Base64UrlEncoding | QByteArray::OmitTrailingEquals);
}

QByteArray webToken(const Json& claims, const QByteArray& secret)
{
    const QByteArray content =
        base64Url(R"({"alg":"HS256","typ":"JWT"})") + '.' + base64Url(QByteArray::fromStdString(json::dump(claims)));
    return content + '.' + base64Url(QMessageAuthenticationCode::hash(content, secret, QCryptographicHash::Sha256));
}

} // namespace

QByteArray newGateSecret()
{
    std::array<quint32, 8> words{};
    QRandomGenerator::system()->generate(words.begin(), words.end());
    return QByteArray(reinterpret_cast<const char*>(words.data()), sizeof words).toHex();
}

Result<QString> createGateCredential(Client& client, const QByteArray& secret)
{
    // n8n 1.x demands the keys of the other type too.
    const Json credential = {{"name", gateCredentialName},
                             {"type", "jwtAuth"},
                             {"data",
                              {{"keyType", "passphrase"},
                               {"secret", secret.toStdString()},
                               {"algorithm", "HS256"},
                               {"privateKey", ""},
                               {"publicKey", ""}}}};
    const WriteAnswer answer = client.send("POST", "/credentials", credential, {.scope = "credential:create"});
    if (answer.kind != WriteAnswer::Kind::Done)
        return fail(Error::Code::Failed, "Belay could not create the gate's credential in n8n. " + answer.message);
    return json::text(json::at(*answer.body, "id"));
}

bool mayHaveCredential(Client& client, const QString& id)
{
    const auto found =
        client.get("/credentials/" + QUrl::toPercentEncoding(id), {"credential:read", "such credential"});
    return found || found.error().kind != ApiError::Kind::NotFound;
}

WriteAnswer answerGate(Client& client, const domain::Execution& execution, const domain::GateStop& stop, bool approves,
                       const QByteArray& secret)
{
    const Json claims = {{"answer", json::from(answerClaim(execution, stop, approves))},
                         {"exp", QDateTime::currentSecsSinceEpoch() + tokenLifeSeconds}};
    const QByteArray path = "/webhook-waiting/" + QByteArray::number(execution.summary.id) + "?signature=" +
                            QUrl::toPercentEncoding(json::text(json::at(*execution.body, "data", "resumeToken")));
    WriteAnswer answer =
        client.callWebhook(path, Json::object(), {{"Authorization", "Bearer " + webToken(claims, secret)}});
    if (answer.status == 403) {
        answer.message += QString(" Either the gate's credential does not hold Belay's secret, or this machine's clock "
                                  "is more than %1 s behind n8n's.")
                              .arg(tokenLifeSeconds);
    }
    return answer;
}

} // namespace belay::n8n
