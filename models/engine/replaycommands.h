#pragma once

#include "models/domain/cases/runid.h"
#include "models/domain/verdict/verdict.h"
#include "models/store/store.h"

#include <chrono>
#include <stop_token>

namespace belay::engine {

struct ReplayRequest {
    domain::RunId id;
    domain::WorkflowChoice workflow = domain::WorkflowChoice::Original;
    /// Needs a reason.
    bool acceptsRisk = false;
    /// `Verdict::reasons` as the person saw them: any other risk holds the replay back. Empty accepts any.
    QStringList shownRisks;
    QString reason;
    /// When the person decided. A replay that has ended since then has used this decision up.
    std::chrono::steady_clock::time_point decidedAt = std::chrono::steady_clock::now();
    /// If not 0, the version of the case that the person looked at.
    qint64 seenVersion = 0;
};

/// Commits the decision and returns the replay's key; the engine that holds the lease then checks it against n8n and
/// sends it. In L1 it waits for approval first. Refuses with `Error::Code::HeldBack`, and logs that.
/// It asks n8n first for the current workflow, and before it refuses on a stored verdict.
Result<qint64> requestReplay(store::Store& store, const ReplayRequest& request, const std::stop_token& stop = {});

/// The verdict that the engine would reach now, with the choice of workflow checked too. Asks n8n; changes nothing
/// there.
Result<domain::Verdict> previewReplay(store::Store& store, const domain::RunId& id, domain::WorkflowChoice workflow,
                                      const std::stop_token& stop = {});

} // namespace belay::engine
