#pragma once

#include "models/domain/cases/attempt.h"
#include "models/n8n/client.h"
#include "models/store/cases.h"
#include "models/store/store.h"

namespace belay::engine {

/// What only n8n can say about a replay, beyond the attempts that the preflight has brought up to date.
struct Preflight {
    /// Redacted.
    std::vector<domain::Check> checks;
    /// Of the current workflow, where that was chosen.
    QString workflowVersion;

    domain::Verdict verdict(store::Db& db, qint64 caseKey) const;
};

/// Reads the case's latest failure again, looks for retries that Belay has not seen, and stores what it finds.
Result<Preflight> preflight(store::Store& store, n8n::Client& client, const store::CaseRow& row,
                            domain::WorkflowChoice workflow);

/// Looks up the secrets of an instance that has not been removed.
Result<n8n::Connection> connectionTo(store::Store& store, qint64 instanceKey);

} // namespace belay::engine
