#pragma once

#include "models/n8n/connection.h"

#include <stop_token>
#include <string>

namespace belay::n8n {

struct Response {
    enum class Fault {
        None,
        Cancelled,
        /// The connection's settings cannot be used: see `detail`.
        Unusable,
        UnknownHost,
        Unreachable,
        TimedOut,
        UntrustedCertificate,
        ExpiredCertificate,
        CertificateOfOtherName,
        Handshake,
        NotHttp,
        /// The connection ended early, or what came could not be decoded.
        Broken,
        TooLarge,
    };

    Fault fault = Fault::None;
    /// The system's or the library's words for the fault.
    QString detail;
    /// False only where no byte of the request was handed to a connection.
    bool mayHaveLeft = false;
    /// 0 without a status line.
    int status = 0;
    bool isHtml = false;
    QString redirectTarget;
    std::string body;
    /// From `Retry-After`; 0 without one.
    std::chrono::seconds retryAfter{0};
    /// From `Date`, in milliseconds since 1970; 0 without one.
    qint64 serverTime = 0;
};

/// A POST or an e-mail for a server that is not n8n. It holds secrets.
struct Parcel {
    /// The whole address: http or https, or with `recipients` smtp or smtps.
    QString url;
    std::string body;
    QByteArray contentType = "application/json";
    QList<Header> headers;
    /// PEM; empty for the system's.
    QByteArray caCertificates;
    /// SMTP takes TLS, unless the server is on this machine and there is no user.
    QByteArray user;
    QByteArray password;
    QByteArray sender;
    QByteArrayList recipients;
};

/// HTTP to one server, on libcurl: Qt's own stack sends a POST again when a connection closes without an answer.
/// It never follows a redirect. For one thread at a time.
class Http {
public:
    Http(Connection connection, std::stop_token stop, Timeouts timeouts);
    ~Http();
    Q_DISABLE_COPY_MOVE(Http)

    /// `target` is the encoded path below the root, with its query. `maxBytes` counts decoded bytes.
    Response get(const QByteArray& target, qint64 maxBytes);

    /// As `get`, for what n8n serves to anyone, such as /healthz. A rate limit is not waited out.
    Response getWithoutKey(const QByteArray& target, qint64 maxBytes);

    enum class Wait { HoweverLong, Briefly };

    /// Sends `json` at most once, on a connection of its own.
    Response sendOnce(const char* method, const QByteArray& target, const std::string& json, qint64 maxBytes,
                      Wait wait = Wait::HoweverLong);

    /// Likewise, with `headers` in place of the API key.
    Response postToWebhook(const QByteArray& target, const std::string& json, const QList<Header>& headers,
                           qint64 maxBytes);

    /// Sends it at most once, and returns within `limit`. For an e-mail, the status is the server's last code, and the
    /// body its last complaint.
    static Response dispatch(const Parcel& parcel, std::chrono::milliseconds limit, const std::stop_token& stop);

    /// "host" or "host:port", for messages.
    const QString& server() const { return m_server; }

private:
    class Transfer;
    Response perform(Transfer& transfer);
    Response drive(Transfer& transfer);

    Connection m_connection;
    std::stop_token m_stop;
    Timeouts m_timeouts;
    QString m_server;
    /// libcurl's multi handle, which keeps connections alive between requests.
    void* m_pool;
};

} // namespace belay::n8n
