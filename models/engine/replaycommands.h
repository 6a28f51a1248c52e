#pragma once

#include "models/domain/cases/runid.h"
#include "models/domain/verdict/plan.h"
#include "models/store/store.h"

#include <chrono>
#include <stop_token>

namespace belay::engine {

struct ReplayRequest {
    domain::RunId id;
    domain::ReplayChoice choice;
    /// Needs a reason.
    bool acceptsRisk = false;
    /// `Verdict::reasons` as the person saw them: any other risk holds the replay back. Empty accepts any.
    QStringList shownRisks;
    QString reason;
    /// When the person decided. A replay that has ended since then has used this decision up.
    std::chrono::steady_clock::time_point decidedAt = std::chrono::steady_clock::now();
    /// If not 0, the version of the case that the person looked at.
    qint64 seenVersion = 0;

    /// Where the engine asks in the name of someone who decided earlier. Their role and claims count.
    QString onBehalfOf;
    /// Runs in the transaction that commits the decision, which it can undo by throwing `store::Abort`.
    std::function<void(store::Db&, qint64 replayKey)> onCommit;
};

/// Commits the decision and returns the replay's key; the engine that holds the lease then checks it against n8n and
/// sends it. In L1 it waits for approval first, and voids a request for another plan. Refuses with
/// `Error::Code::HeldBack`, and logs that; an edit that does not fit gives `BadInput`.
/// Unless it is a plain replay that the stored verdict allows, it asks n8n first.
Result<qint64> requestReplay(store::Store& store, const ReplayRequest& request, const std::stop_token& stop = {});

/// The plan as the engine would find it now. Asks n8n; changes nothing there.
Result<domain::Plan> previewReplay(store::Store& store, const domain::RunId& id, const domain::ReplayChoice& choice,
                                   const std::stop_token& stop = {});

/// What an edit can change, redacted: the documents that its pointers lead into.
struct Editable {
    struct Part {
        /// As in `domain::EditStep`: empty for the input items.
        QString node;
        std::shared_ptr<const Json> document;
    };

    /// The input first, where it can be edited; then the failed node, and the others that the replay may run.
    std::vector<Part> parts;
    /// Why the input is not among them; else empty.
    QString whyNoInput;
};

/// For `choice` without its edit. Asks n8n.
Result<Editable> editableOf(store::Store& store, const domain::RunId& id, const domain::ReplayChoice& choice,
                            const std::stop_token& stop = {});

/// A run that a person stopped is no failure, so it has no case until someone wants to replay it from the start.
/// Does nothing for a run that has a case.
Result<> openStoppedRun(store::Store& store, const domain::RunId& id, const std::stop_token& stop = {});

} // namespace belay::engine
