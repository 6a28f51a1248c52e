#pragma once

#include <QByteArray>
#include <QList>
#include <QString>

namespace belay::n8n {

struct Header {
    QByteArray name;
    QByteArray value;
};

/// All that it takes to reach one instance. It holds secrets: never store or log it.
struct Connection {
    /// The root, without `/api/v1` or a closing slash: `https://example.com/n8n`.
    QString url;
    QByteArray apiKey;
    /// For an access proxy.
    QList<Header> headers;
    /// PEM certificates of a private CA; empty for the system's.
    QByteArray caCertificates;
};

} // namespace belay::n8n
