#pragma once

#include "models/domain/cases/casestate.h"
#include "models/domain/cases/runid.h"
#include "models/domain/cases/tier.h"
#include "models/store/store.h"

#include <chrono>

// What a person does to a case, short of a replay. Each command blocks, and logs what it did or why it refused
// (`Error::Code::HeldBack`). Typed text is redacted before it is stored.
namespace belay::engine {

constexpr qsizetype maxReasonLength = 10'000;

/// For `TakeOver`, `Release`, `Approve`, `Reject`, `ConfirmNotSent`, `Resolve`, `Discard` and `Reopen`.
/// `seenVersion`, if not 0, is the version that the person looked at: a case that has changed since is left alone.
Result<> act(store::Store& store, const domain::RunId& id, domain::Event event, const QString& reason,
             qint64 seenVersion = 0);

/// What an approver has seen. Anything else that awaits approval by now is left alone.
struct SeenApproval {
    /// The start of `store::Approval::digest`; empty for any.
    QString digest;
    /// A request made, or a gate reached, after this is not what they decided on.
    std::chrono::steady_clock::time_point decidedAt = std::chrono::steady_clock::now();
};

/// `act` for `Approve` and `Reject`, of a replay or at a gate. The engine that holds the lease then sends it.
Result<> decideApproval(store::Store& store, const domain::RunId& id, domain::Event event, const QString& reason,
                        const SeenApproval& seen);

Result<> addNote(store::Store& store, const domain::RunId& id, const QString& text);

} // namespace belay::engine
