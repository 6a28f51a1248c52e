#pragma once

#include "models/domain/result.h"

#include <QByteArray>
#include <QList>
#include <QString>

#include <chrono>
#include <functional>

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
    /// If set, it is asked once connected, just before a request that changes anything leaves. False withholds it.
    std::function<bool()> mayWrite;
};

struct Timeouts {
    std::chrono::seconds connect{10};
    /// For a read that brings next to nothing for so long. A retry has none: it lasts as long as its run.
    std::chrono::seconds stall{60};
};

/// Reads one `Name: value` a line. An error gives the line's number, never its text.
Result<QList<Header>> parseHeaders(const QByteArray& lines);

/// Refuses a key or a header that would break out of its line, or change how a request is sent.
Result<> checkHeaders(const Connection& connection);

/// Whether `host` is this machine by its name alone.
bool isLoopback(const QString& host);

} // namespace belay::n8n
