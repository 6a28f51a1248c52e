#pragma once

#include <QByteArrayList>
#include <QRegularExpression>

#include <functional>
#include <mutex>
#include <thread>

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

namespace belay::testing {

/// Bytes to send, whether they are HTTP or not, and what becomes of the connection after them.
struct RawAnswer {
    enum class Then { KeepOpen, Close, Reset };

    QByteArray bytes;
    Then then = Then::KeepOpen;
};

inline RawAnswer httpAnswer(int status, const QByteArray& body,
                            const QByteArray& headers = "Content-Type: application/json")
{
    return {"HTTP/1.1 " + QByteArray::number(status) + " X\r\nContent-Length: " + QByteArray::number(body.size()) +
            "\r\n" + headers + "\r\n\r\n" + body};
}

inline RawAnswer webPage(int status)
{
    return httpAnswer(status, "<html>Sign in</html>", "Content-Type: text/html");
}

/// A loopback server for faults that a real n8n cannot be made to show. It runs on threads of its own, because the
/// client under test blocks.
class RawServer {
public:
    /// Gets each whole request.
    using Handler = std::function<RawAnswer(const QByteArray&)>;

    explicit RawServer(const RawAnswer& always) : RawServer([always](const QByteArray&) { return always; }) {}
    explicit RawServer(Handler handler) : m_handler(std::move(handler))
    {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        if (bind(m_listener, generic, size) != 0 || listen(m_listener, 16) != 0 ||
            getsockname(m_listener, generic, &size) != 0)
            qFatal("Cannot listen on loopback");
        m_port = ntohs(address.sin_port);
        m_acceptor = std::jthread([this] {
            std::vector<std::jthread> connections;
            for (int peer = 0; (peer = accept4(m_listener, nullptr, nullptr, SOCK_CLOEXEC)) >= 0;) {
                ++m_connections;
                connections.emplace_back([this, peer](const std::stop_token& stop) {
                    serve(peer, stop);
                    close(peer);
                });
            }
        });
    }

    ~RawServer()
    {
        shutdown(m_listener, SHUT_RDWR);
        m_acceptor.join();
        close(m_listener);
    }
    Q_DISABLE_COPY_MOVE(RawServer)

    QString url() const { return QString("http://127.0.0.1:%1").arg(m_port); }
    int connections() const { return m_connections; }
    QByteArrayList requests() const
    {
        const std::scoped_lock lock(m_mutex);
        return m_requests;
    }

private:
    /// Empty once the other side has hung up.
    static QByteArray readRequest(int peer)
    {
        QByteArray request;
        for (char byte = 0; !request.endsWith("\r\n\r\n"); request += byte) {
            if (recv(peer, &byte, 1, 0) != 1)
                return {};
        }
        const auto length = QRegularExpression("Content-Length: ([0-9]+)").match(QString::fromLatin1(request));
        QByteArray body(length.captured(1).toInt(), '\0');
        if (!body.isEmpty())
            recv(peer, body.data(), static_cast<size_t>(body.size()), MSG_WAITALL);
        return request + body;
    }

    void serve(int peer, const std::stop_token& stop)
    {
        const std::stop_callback hangUp(stop, [peer] { shutdown(peer, SHUT_RDWR); });
        for (QByteArray request; !(request = readRequest(peer)).isEmpty();) {
            {
                const std::scoped_lock lock(m_mutex);
                m_requests << request;
            }
            const RawAnswer answer = m_handler(request);
            ::send(peer, answer.bytes.constData(), static_cast<size_t>(answer.bytes.size()), MSG_NOSIGNAL);
            const linger atOnce{1, 0};
            if (answer.then == RawAnswer::Then::Reset)
                setsockopt(peer, SOL_SOCKET, SO_LINGER, &atOnce, sizeof atOnce);
            if (answer.then != RawAnswer::Then::KeepOpen)
                return;
        }
    }

    Handler m_handler;
    int m_listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    int m_port = 0;
    std::atomic<int> m_connections = 0;
    mutable std::mutex m_mutex;
    QByteArrayList m_requests;
    std::jthread m_acceptor;
};

/// The address of a server that has just stopped.
inline QString closedPort()
{
    return RawServer(RawAnswer{}).url();
}

} // namespace belay::testing
