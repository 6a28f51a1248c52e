#include "models/store/server.h"

#include "models/secrets/secrets.h"
#include "models/store/db.h"

#include <QDir>
#include <QRegularExpression>
#include <QSqlDatabase>
#include <QSqlError>
#include <QUrl>
#include <QUrlQuery>

namespace belay::store {
namespace {

constexpr char verifiedTls[] = "verify-full";

/// As libpq finds it.
QString settingOf(const QString& address, const QString& name, const char* variable)
{
    const QString given = parameterOf(address, name);
    return given.isEmpty() ? qEnvironmentVariable(variable) : given;
}

/// Before version 16, libpq cannot find them itself.
QString systemAuthorities()
{
    for (const char* bundle : {"/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt",
                               "/etc/ssl/ca-bundle.pem", "/etc/ssl/cert.pem"}) {
        if (QFile::exists(bundle))
            return bundle;
    }
    return {};
}

QString connectOption(const QString& name, QString value)
{
    return name + "='" + value.replace('\\', "\\\\").replace('\'', "\\'") + '\'';
}

} // namespace

bool isServer(const QString& location)
{
    return location.startsWith(QLatin1String("postgresql://"), Qt::CaseInsensitive) ||
           location.startsWith(QLatin1String("postgres://"), Qt::CaseInsensitive);
}

bool isMistypedAddress(const QString& location)
{
    static const QRegularExpression likeAddress(R"(://|\A\s*postgres(ql)?:|(\A|\s)(host|dbname|password)\s*=)",
                                                QRegularExpression::CaseInsensitiveOption);
    return !isServer(location) && location.contains(likeAddress);
}

bool holdsPassword(const QString& location)
{
    const QUrl url(location);
    const auto isPassword = [](const auto& item) { return item.first.contains("password", Qt::CaseInsensitive); };
    return isServer(location) &&
           (!url.password().isEmpty() || std::ranges::any_of(QUrlQuery(url).queryItems(), isPassword));
}

QString parameterOf(const QString& address, const QString& name)
{
    // Of several, libpq takes the last.
    const QStringList values = QUrlQuery(QUrl(address)).allQueryItemValues(name, QUrl::FullyDecoded);
    return values.value(values.size() - 1);
}

QString withParameter(const QString& address, const QString& name, const QString& value)
{
    QUrl url(address);
    QUrlQuery query(url);
    query.removeAllQueryItems(name);
    if (!value.isEmpty())
        query.addQueryItem(name, QString::fromLatin1(QUrl::toPercentEncoding(value, "/:")));
    url.setQuery(query);
    return url.isValid() ? url.toString(QUrl::FullyEncoded) : address;
}

QString withKeptPassword(const QString& address)
{
    const QString reference = parameterOf(address, secretParameter);
    if (reference.isEmpty())
        return address;
    const Result<QByteArray> password = secrets::read(reference);
    if (!password)
        throw Abort{{Error::Code::Failed, "Cannot read the password. " + password.error().message}};
    QUrl url(withParameter(address, secretParameter, {}));
    url.setPassword(QString::fromUtf8(*password), QUrl::DecodedMode);
    return url.toString(QUrl::FullyEncoded);
}

bool isOnThisMachine(const QString& address)
{
    // A loopback address, or the folder of a socket.
    static const QRegularExpression here(R"(\A(localhost|127(\.\d{1,3}){3}|::1|[/@][^,]*|)\z)",
                                         QRegularExpression::CaseInsensitiveOption);
    const QString named = QUrl(address).host();
    const QStringList hosts = {named.isEmpty() ? qEnvironmentVariable("PGHOST") : named, parameterOf(address, "host"),
                               settingOf(address, "hostaddr", "PGHOSTADDR")};
    // A service file can name any host.
    return settingOf(address, "service", "PGSERVICE").isEmpty() &&
           std::ranges::all_of(hosts, [](const QString& host) { return here.match(host).hasMatch(); });
}

QString tlsModeOf(const QString& address)
{
    return settingOf(address, "sslmode", "PGSSLMODE");
}

bool verifiesServer(const QString& address)
{
    if (const QString mode = tlsModeOf(address); !mode.isEmpty())
        return mode == verifiedTls;
    return !isOnThisMachine(address) || !parameterOf(address, "sslrootcert").isEmpty();
}

void pointAtServer(QSqlDatabase& database, const QString& address)
{
    const QUrl url(address);
    if (!url.isValid())
        throw Abort{{Error::Code::Failed, "The address is not of the form postgresql://role@host:port/database."}};
    database.setHostName(url.host());
    database.setPort(url.port());
    database.setUserName(url.userName());
    database.setPassword(url.password());
    database.setDatabaseName(url.path().mid(1));
    // A server that has gone is given up within 10 s. The address comes last, and so has the last word.
    QStringList options = {"application_name=belay", "connect_timeout=5",  "keepalives_idle=4",
                           "keepalives_interval=2",  "keepalives_count=3", "tcp_user_timeout=10000"};
    if (verifiesServer(address)) {
        options << connectOption("sslmode", verifiedTls);
        if (qEnvironmentVariableIsEmpty("PGSSLROOTCERT") && !QDir::home().exists(".postgresql/root.crt"))
            options << connectOption("sslrootcert", systemAuthorities());
    }
    for (const auto& option : QUrlQuery(url).queryItems(QUrl::FullyDecoded))
        options << connectOption(option.first, option.second);
    database.setConnectOptions(options.join(';'));
}

QString whyNotConnected(const QSqlDatabase& database)
{
    static constexpr std::pair<const char*, const char*> advice[] = {
        {"does not support SSL",
         "Turn TLS on in the server or, on a network that you trust, add sslmode=disable to the address."},
        {"certificate verify failed",
         "If the server's certificate is from a private CA, name that CA's file with sslrootcert in the address."},
        {"does not match host name", "Use the name that the certificate was issued for."},
        {"no password supplied", "Give the password in Settings, to `belay-cli database use`, or in ~/.pgpass."},
    };
    const QString said = database.lastError().databaseText().simplified();
    for (const auto& [sign, words] : advice) {
        if (said.contains(sign))
            return said + ". " + words;
    }
    return said;
}

} // namespace belay::store
