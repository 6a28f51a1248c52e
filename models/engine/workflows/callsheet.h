#pragma once

#include "models/domain/workflows/workflowfacts.h"
#include "models/store/db.h"

namespace belay::engine {

/// Whom to call for one workflow. Its text is redacted.
struct CallSheetRow {
    /// "prod/ID"
    QString id;
    QString name;
    domain::Tier tier = domain::Tier::Unassigned;
    QString owner;
    /// Empty where the policy sets no time.
    QString respondWithin;
    domain::WorkflowStatus status = domain::WorkflowStatus::Unknown;
    QStringList outside;
    QString link;
};

/// By tier and then by name, without the workflows that are archived or deleted and those of removed instances.
std::vector<CallSheetRow> callSheet(store::Db& db);

QByteArray csvOf(const std::vector<CallSheetRow>& rows);

} // namespace belay::engine
