#pragma once

#include "models/domain/workflows/businesskey.h"
#include "models/domain/workflows/workflowfacts.h"
#include "models/store/db.h"

#include <QHash>

namespace belay::store {

/// Its text is redacted. The name is empty until Belay has found it listed or has read one of its failures.
struct WorkflowRow : domain::WorkflowFacts {
    qint64 key = 0;
    qint64 instanceKey = 0;
    QString instance;
    /// n8n's id.
    QString id;
    domain::Tier tier = domain::Tier::Unassigned;
    /// An actor, as in the log; empty where that is not known.
    QString tierSetBy;
    QString owner;
    domain::BusinessKey businessKey;
    /// New with each business key.
    QString keySalt;
    bool hasFailed = false;

    /// "prod/ID"
    QString fullId() const { return instance + '/' + id; }
    /// The tag or gate that holds it in its tier, or else who put it there.
    QString tierSource() const;
    bool operator==(const WorkflowRow&) const = default;
};

/// By name, without the temporary copies that replays make.
std::vector<WorkflowRow> workflows(Db& db);
WorkflowRow workflow(Db& db, qint64 key);

struct OpenCases {
    qint64 count = 0;
    /// The execution that the oldest is named after.
    qint64 oldest = 0;

    bool operator==(const OpenCases&) const = default;
};

/// By workflow key, without manual test runs.
QHash<qint64, OpenCases> openCasesByWorkflow(Db& db);

bool hasRuns(Db& db, qint64 instance, const QString& id);

/// One that ended in an error and opened one of the workflow's cases; 0 without one.
qint64 latestFailedRun(Db& db, qint64 instance, const QString& id);

/// Adds it if it is new.
qint64 workflowKey(Db& db, qint64 instance, const QString& id);

/// Keeps the name from the newest execution that gave one, until n8n has been asked for the workflow itself.
void nameWorkflow(Db& db, qint64 key, const domain::Redacted& name, qint64 execution);

/// `name` and `tags`, one a line, stand in for those in `facts`.
void saveFacts(Db& db, qint64 key, const domain::WorkflowFacts& facts, const domain::Redacted& name,
               const domain::Redacted& tags);
void saveDeleted(Db& db, qint64 key);
void saveTier(Db& db, qint64 key, domain::Tier tier, const QString& actor);
void saveOwner(Db& db, qint64 key, const domain::Redacted& owner);

/// How the last reading of an instance's list of workflows went.
struct CatalogueStatus {
    qint64 readAt = 0;
    qint64 dueAt = 0;
    QString error;
};
CatalogueStatus catalogueStatus(Db& db, qint64 instance);
void saveCatalogueStatus(Db& db, qint64 instance, const CatalogueStatus& status);

/// A sentence for each instance whose list could not be read.
QStringList catalogueProblems(Db& db);

} // namespace belay::store
