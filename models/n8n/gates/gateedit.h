#pragma once

#include "models/domain/json.h"

// Puts the gate of resources/templates/gate.json into a workflow in n8n's form, and takes it out again.
namespace belay::n8n {

inline constexpr char gateCredentialName[] = "Belay approval gate";

struct GateSettings {
    /// Empty leaves the credential to be chosen in n8n.
    QString credentialId;
    /// How long a run waits for an answer.
    qint64 minutes = 0;
};

/// What n8n's editor takes from the clipboard.
Json gateTemplate(const GateSettings& settings);

/// Leads all that went into the node through a new gate. No other node is changed or moved. Refuses a node that would
/// not get exactly what it got before.
Result<Json> withGate(Json workflow, const QString& node, const GateSettings& settings);

/// Takes out the gate that `node` is a part of or stands behind.
Result<Json> withoutGate(Json workflow, const QString& node);

} // namespace belay::n8n
