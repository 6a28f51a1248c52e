#pragma once

#include "tests/support/loopbackserver.h"
#include "tests/support/services.h"

#include <QTcpSocket>

namespace belay::testing {

/// Hands a request on to the server at `origin`, and blocks until it has answered. For a LoopbackServer's handler.
inline Reply relay(const QUrl& origin, const Request& request)
{
    QTcpSocket socket;
    socket.connectToHost(origin.host(), origin.port());
    const QByteArray key = request.headers.value("x-n8n-api-key").toUtf8();
    socket.write(request.method + ' ' + request.url.toEncoded() + " HTTP/1.0\r\nContent-Type: application/json\r\n" +
                 (key.isEmpty() ? QByteArray() : "X-N8N-API-KEY: " + key + "\r\n") +
                 "Content-Length: " + QByteArray::number(request.body.size()) + "\r\n\r\n" + request.body);
    socket.waitForDisconnected(patienceMs);
    const QByteArray answer = socket.readAll();
    return {answer.mid(9, 3).toInt(), answer.mid(answer.indexOf("\r\n\r\n") + 4)};
}

} // namespace belay::testing
