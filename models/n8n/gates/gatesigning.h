#pragma once

#include "models/domain/gates/waitreading.h"
#include "models/n8n/client.h"

// The secret that n8n and Belay share, and the answers that it signs.
namespace belay::n8n {

QByteArray newGateSecret();

/// Returns the new credential's id.
Result<QString> createGateCredential(Client& client, const QByteArray& secret);

/// False only where n8n says that there is no such credential.
bool mayHaveCredential(Client& client, const QString& id);

/// Signs the answer and sends it, at most once.
WriteAnswer answerGate(Client& client, const domain::Execution& execution, const domain::GateStop& stop, bool approves,
                       const QByteArray& secret);

} // namespace belay::n8n
