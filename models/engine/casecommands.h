#pragma once

#include "models/domain/cases/casestate.h"
#include "models/domain/cases/runid.h"
#include "models/domain/cases/tier.h"
#include "models/store/store.h"

// What a person does to a case, short of a replay. Each command blocks, and logs what it did or why it refused
// (`Error::Code::HeldBack`). Typed text is redacted before it is stored.
namespace belay::engine {

constexpr qsizetype maxReasonLength = 10'000;

/// For `TakeOver`, `Release`, `Approve`, `Reject`, `ConfirmNotSent`, `Resolve`, `Discard` and `Reopen`.
/// `seenVersion`, if not 0, is the version that the person looked at: a case that has changed since is left alone.
Result<> act(store::Store& store, const domain::RunId& id, domain::Event event, const QString& reason,
             qint64 seenVersion = 0);

Result<> addNote(store::Store& store, const domain::RunId& id, const QString& text);

} // namespace belay::engine
