#pragma once

#include "models/domain/readiness/readiness.h"
#include "models/store/workflows.h"

namespace belay::store {

/// By workflow key, as tiers, owners and declarations stand now. It leaves out a workflow that is archived or deleted,
/// or whose content has not been read yet. `all` is what `workflows` returns.
QHash<qint64, domain::Readiness> readiness(Db& db, const std::vector<WorkflowRow>& all);

/// What each survey of an instance was made from, by n8n's id of the workflow.
QHash<QString, QString> surveyDigests(Db& db, qint64 instance);
/// Empty without a survey.
QString surveyDigest(Db& db, qint64 workflowKey);

void saveSurvey(Db& db, qint64 workflowKey, const QString& digest, const domain::RedactedJson& survey);

} // namespace belay::store
