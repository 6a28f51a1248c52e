#pragma once

#include "models/domain/json.h"
#include "models/store/gates.h"
#include "models/store/store.h"

#include <stop_token>

// What a person does about gates, besides deciding (`casecommands.h`) and adding or removing one (`workflowchange.h`).
namespace belay::engine {

constexpr qint64 defaultGateMinutes = 24 * 60;
Result<> checkGateMinutes(qint64 minutes);

/// The JSON to paste into n8n's editor, with the instance's credential. Where that has yet to be made, it takes an
/// admin, and waits for the holder of the lease. Without an instance, the credential is left to be chosen in n8n.
Result<QString> gateTemplate(store::Store& store, const QString& instance, qint64 minutes, const std::stop_token& stop);

/// A gate as it stands in a workflow's draft. Its text is redacted.
struct ListedGate {
    QString workflowId;
    QString workflowName;
    /// Its first node, and the nodes that it guards.
    QString name;
    QStringList actions;
    /// The published version has it too.
    bool isLive = false;
    /// It names the credential that Belay's secret is in.
    bool hasOwnCredential = false;
};

/// Asks n8n. An empty `workflowId` lists the gates of all workflows.
Result<std::vector<ListedGate>> listGates(store::Store& store, const QString& instance, const QString& workflowId,
                                          const std::stop_token& stop);

/// As `reveal`, for what is about to happen at a gate: see `domain::GateReading::request`.
Result<std::shared_ptr<const Json>> revealGate(store::Store& store, qint64 gateKey, const QString& reason,
                                               const std::stop_token& stop);

/// Returns the gate once its answer has not been sent, or its run has ended or waits again, or its outcome stays
/// unknown.
Result<store::Gate> awaitGate(store::Store& store, qint64 gateKey, const std::stop_token& stop);

} // namespace belay::engine
