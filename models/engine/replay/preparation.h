#pragma once

#include "models/domain/verdict/caseverdict.h"
#include "models/domain/verdict/plan.h"
#include "models/engine/replay/findings.h"
#include "models/n8n/client.h"
#include "models/n8n/replay/draftnote.h"
#include "models/store/cases.h"

namespace belay::engine {

/// How a replay reaches n8n.
enum class Route {
    /// n8n's retry, of the run's snapshot or of the draft as it is.
    Retry,
    /// n8n's retry of the draft, which Belay edits for a moment.
    EditedDraft,
    Copy,
};

/// A replay, worked out from the findings.
struct Preparation {
    /// Of the verdict it has only what needs n8n; see `planFor`.
    domain::Plan plan;
    domain::Variation variation;
    /// Another node stands where a Stop and Error did.
    bool mayPassNow = false;
    /// `CurrentWorkflow::version`, and that of each sub-workflow; empty where the workflow cannot be read.
    QString workflowVersion;

    Route route = Route::Retry;
    /// To write to n8n, and for a copy to post to it. Neither is redacted.
    std::shared_ptr<const Json> workflow;
    std::shared_ptr<const Json> results;
    /// What its note says of where `workflow` comes from.
    n8n::DraftNote origin;

    /// With the verdict by the attempts as they are stored now.
    domain::Plan planFor(store::Db& db, const store::CaseRow& row) const;
};

/// An edit that does not fit the run gives `Error::Code::BadInput`. It asks n8n only which route it has.
Result<Preparation> prepare(const Findings& findings, const domain::ReplayChoice& choice, n8n::Client& client);

/// The workflow whose nodes a replay of that choice runs; null where there is none.
const domain::Workflow* workflowToRun(const Findings& findings, domain::WorkflowChoice choice);

} // namespace belay::engine
