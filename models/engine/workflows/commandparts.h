#pragma once

#include "models/domain/cases/role.h"
#include "models/engine/casefile.h"
#include "models/engine/workflows/workflowid.h"
#include "models/store/store.h"
#include "models/store/workflows.h"

// What the commands on workflows share.
namespace belay::engine {

struct LoggedChange {
    QString action;
    QString before;
    QString after;
    QString reason;
    Actor actor = Actor::Person;
};

/// Redacts it, and names the workflow in the entry's reason.
void logChange(store::Db& db, const store::WorkflowRow& workflow, const LoggedChange& change);

/// Logs the refusal of `action`, and returns it.
tl::unexpected<Error> refuse(store::Db& db, const store::WorkflowRow& workflow, const QString& action,
                             const QString& why);

/// In one write transaction, which takes `role`. A workflow that Belay has not seen is added. One that is refused
/// does not stop the others.
Result<> changeEach(store::Store& store, const WorkflowIds& ids, domain::Role role, const QString& action,
                    const std::function<Result<>(store::Db&, const store::WorkflowRow&)>& change);

} // namespace belay::engine
