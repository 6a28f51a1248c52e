#pragma once

#include "models/domain/cases/tier.h"
#include "models/store/db.h"

namespace belay::store {

struct WorkflowRow {
    qint64 key = 0;
    QString instance;
    /// n8n's id.
    QString id;
    /// Empty until Belay has read one of its runs.
    QString name;
    domain::Tier tier = domain::Tier::Unassigned;
};

/// By name.
std::vector<WorkflowRow> workflows(Db& db);
WorkflowRow workflow(Db& db, qint64 key);

bool hasRuns(Db& db, qint64 instance, const QString& id);

/// Adds it if it is new.
qint64 workflowKey(Db& db, qint64 instance, const QString& id);

/// Keeps the name from the newest execution that gave one.
void nameWorkflow(Db& db, qint64 key, const domain::Redacted& name, qint64 execution);
void saveTier(Db& db, qint64 key, domain::Tier tier);

} // namespace belay::store
