#pragma once

#include "tests/support/http.h"

#include <QThread>
#include <QUrl>

#include <functional>
#include <optional>

namespace belay::testing {

struct Request {
    QByteArray method;
    QUrl url;
    /// Names are in lower case.
    Headers headers;
    QByteArray body;
};

/// A small HTTP server on a thread of its own, so that a test can block while it answers.
class LoopbackServer {
public:
    /// Runs on the server's thread. Without a reply, the connection is cut.
    using Handler = std::function<std::optional<Reply>(const Request&)>;

    explicit LoopbackServer(Handler handler);
    ~LoopbackServer();
    Q_DISABLE_COPY_MOVE(LoopbackServer)

    QString url() const { return QString("http://127.0.0.1:%1").arg(m_port); }

private:
    Handler m_handler;
    QThread m_thread;
    quint16 m_port = 0;
};

} // namespace belay::testing
