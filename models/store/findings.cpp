#include "models/store/findings.h"

#include "models/store/declarations.h"

#include <nlohmann/json.hpp>

namespace belay::store {

using namespace domain;

QHash<qint64, Readiness> readiness(Db& db, const std::vector<WorkflowRow>& all)
{
    QHash<qint64, Survey> surveys;
    db.each("SELECT workflow_id, survey FROM surveys", {}, [&](Row& row) {
        const qint64 key = row.integer();
        surveys.insert(key, surveyFromJson(json::parse(row.text().toStdString()).value_or(Json())));
    });
    QHash<QString, WorkflowStatus> statuses;
    for (const WorkflowRow& row : all)
        statuses.insert(row.fullId(), row.status);
    const auto statusOf = [&](const WorkflowRow& row, const QString& id) {
        if (const auto known = statuses.constFind(row.instance + '/' + id); known != statuses.cend())
            return *known;
        // Only a whole list says that a workflow is not there.
        const CatalogueStatus list = catalogueStatus(db, row.instanceKey);
        return list.readAt > 0 && list.error.isEmpty() ? WorkflowStatus::Deleted : WorkflowStatus::Unknown;
    };

    QHash<qint64, Readiness> byKey;
    for (const WorkflowRow& row : all) {
        const auto survey = surveys.constFind(row.key);
        if (survey == surveys.cend() || row.status >= WorkflowStatus::Archived)
            continue;
        WorkflowStanding standing{row.tier, !row.owner.isEmpty()};
        if (!survey->errorWorkflowId.isEmpty())
            standing.errorWorkflow = statusOf(row, survey->errorWorkflowId);
        for (const IdempotentNode& declared : idempotentNodes(db, row.key))
            standing.idempotent.emplace_back(declared.node, declared.action);
        byKey.insert(row.key, readinessOf(*survey, standing));
    }
    return byKey;
}

QHash<QString, QString> surveyDigests(Db& db, qint64 instance)
{
    QHash<QString, QString> digests;
    db.each("SELECT w.n8n_id, s.digest FROM surveys s JOIN workflows w ON w.id = s.workflow_id WHERE w.instance_id = ?",
            {instance}, [&](Row& row) {
                const QString id = row.text();
                digests.insert(id, row.text());
            });
    return digests;
}

QString surveyDigest(Db& db, qint64 workflowKey)
{
    return db.first("SELECT digest FROM surveys WHERE workflow_id = ?", {workflowKey}, &Row::text).value_or(QString());
}

void saveSurvey(Db& db, qint64 workflowKey, const QString& digest, const RedactedJson& survey)
{
    const Redacted text = survey.derive([](const Json& value) { return QString::fromStdString(json::dump(value)); });
    db.run("INSERT INTO surveys (workflow_id, digest, survey) VALUES (?, ?, ?) "
           "ON CONFLICT (workflow_id) DO UPDATE SET digest = excluded.digest, survey = excluded.survey",
           {workflowKey, digest, text});
}

} // namespace belay::store
