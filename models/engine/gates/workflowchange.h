#pragma once

#include "models/domain/edit/diff.h"
#include "models/domain/runs/execution.h"
#include "models/n8n/fixes/departures.h"
#include "models/store/leases.h"
#include "models/store/store.h"
#include "models/store/workflowchanges.h"

#include <stop_token>

// Lasting changes to a workflow: a person sees the diff and confirms it, and the holder of the lease carries it out.
// What each `store::ChangeKind` does is in `changekinds.h`.
namespace belay::engine {

struct ChangeRequest {
    QString instance;
    /// n8n's id.
    QString workflowId;
    store::ChangeKind kind = store::ChangeKind::GateAdd;
    QString node;
    /// As in `store::WorkflowChange`.
    qint64 amount = 0;
    n8n::Adjustments adjustments;
};

/// Its text is redacted.
struct ChangePreview {
    ChangeRequest request;
    QString workflowName;
    domain::Changes changes;
    /// Sentences on what follows from it.
    QStringList notes;
    int node = 0;
    QString workflowVersion;
};

/// Asks n8n, and writes nothing anywhere. Refuses what could not be carried out.
Result<ChangePreview> previewChange(store::Store& store, const ChangeRequest& request, const std::stop_token& stop);

/// An admin's command: queues what was previewed, and returns the change's key.
Result<qint64> confirmChange(store::Store& store, const ChangePreview& preview);

/// Returns a sentence once the change is done; otherwise why it was not.
Result<QString> awaitChange(store::Store& store, qint64 changeKey, const std::stop_token& stop);

/// For the holder of the lease. A change that may have been saved is never sent again.
Result<> carryOutChange(store::Store& store, const store::Lease& lease, qint64 changeKey, const std::stop_token& stop);

} // namespace belay::engine
