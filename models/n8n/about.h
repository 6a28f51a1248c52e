#pragma once

#include "models/n8n/client.h"

#include <QVersionNumber>

// What an instance lets on about itself, apart from its API's answers. All of it only reads.
namespace belay::n8n {

struct About {
    /// Null where neither the editor's page nor /metrics is within reach: the API does not tell it.
    QVersionNumber version;
    /// How far its clock, or that of a proxy before it, is ahead of this machine's. It is right to about a second.
    std::optional<qint64> clockAheadMs;
};

/// No key is sent.
About askAbout(const Connection& connection, const std::stop_token& stop);

/// The lowest execution that n8n lists, as a row of the list; null without one. One request for each bit of an id.
ApiResult<std::shared_ptr<const Json>> oldestExecution(Client& client);

/// Milliseconds since 1970; 0 for a key that does not expire, or does not say.
qint64 expiryOf(const QByteArray& apiKey);

} // namespace belay::n8n
