#include "models/engine/workflows/catalogue.h"

#include "models/domain/workflows/versions.h"
#include "models/engine/errand.h"
#include "models/engine/instancecommands.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/intake.h"
#include "models/engine/watch/watchdogs.h"
#include "models/engine/workflows/tiercommands.h"
#include "models/n8n/designreader.h"
#include "models/n8n/workflowlist.h"
#include "models/store/findings.h"
#include "models/store/grants.h"
#include "models/store/readings.h"
#include "models/store/settings.h"
#include "models/store/usage.h"

#include <QCryptographicHash>
#include <QElapsedTimer>

namespace belay::engine {
namespace {

using namespace domain;
using store::Db;
using store::WorkflowRow;

constexpr qint64 intervalMs = 60'000;
/// A long list is read less often, so that it takes little of n8n's time.
constexpr qint64 restPerMsOfReading = 20;

/// One a line. Redacted together, a tag such as "Token:" would mask the next one.
Redacted redactEach(const QStringList& tags, const Redactor& redactor)
{
    Redacted lines;
    for (const QString& tag : tags)
        lines = redactor.redact(tag).derive([&](const QString& line) { return lines.text() + line + '\n'; });
    return lines;
}

/// What n8n says of a workflow, as it is stored.
struct Entry {
    Entry(const WorkflowFacts& read, const Redactor& redactor)
        : facts(read), name(redactor.redact(read.name)), tags(redactEach(read.tags, redactor))
    {
        facts.name = store::storable(name.text());
        facts.tags = store::storable(tags.text()).split('\n', Qt::SkipEmptyParts);
    }

    bool isNewsTo(const WorkflowRow& row) const { return facts != static_cast<const WorkflowFacts&>(row); }

    WorkflowFacts facts;
    Redacted name;
    Redacted tags;
};

struct NewSurvey {
    QString digest;
    RedactedJson survey;
    bool needsSuccesses = false;
    bool callsModels = false;
    bool savesFailures = true;

    void save(Db& db, qint64 workflowKey) const
    {
        store::saveSurvey(db, workflowKey, digest, survey);
        (needsSuccesses ? store::wantSuccesses : store::spareSuccesses)(db, workflowKey);
        if (callsModels)
            store::saveModelWorkflow(db, workflowKey, savesFailures);
    }
};

/// Surveys what live traffic runs, by a database's rules.
class Surveyor {
public:
    explicit Surveyor(Db& db)
        : m_rules(currentRules(db)), m_rulesText(QByteArray::number(surveyVersion) + store::userRules(db).toUtf8())
    {
    }

    Publication publicationOf(const Json& workflow) const
    {
        Publication publication = Publication::of(workflow);
        for (TickRule& rule : publication.rules)
            rule.node = m_rules.redactor.redact(rule.node).text();
        return publication;
    }

    /// Empty where the stored survey still holds.
    std::optional<NewSurvey> newsOf(const Json& workflow, const QString& storedDigest) const
    {
        const Json& version = versionInForce(workflow);
        const QString digest = QString::fromLatin1(
            QCryptographicHash::hash(n8n::designDigest(workflow, version) + m_rulesText, QCryptographicHash::Sha256)
                .toHex());
        if (digest == storedDigest)
            return std::nullopt;
        const Design design = n8n::readDesign(workflow, version);
        return NewSurvey{digest, surveyOf(design, m_rules), needsSuccessesRead(design.workflow, m_rules),
                         mayCallModels(design.workflow, m_rules),
                         json::text(json::at(workflow, "settings", "saveDataErrorExecution")) != "none"};
    }

private:
    Rules m_rules;
    QByteArray m_rulesText;
};

void save(Db& db, qint64 key, const Entry& entry)
{
    store::saveFacts(db, key, entry.facts, entry.name, entry.tags);
    const TierFloor floor = tierFloorOf(entry.facts);
    raiseTier(db, key, floor.tier, "By its " + floor.source + '.');
}

/// `known` is from before the list was read, so that a workflow made meanwhile is not taken for deleted.
void saveList(Db& db, qint64 instance, const std::vector<WorkflowRow>& known, QMap<QString, WorkflowFacts> listed,
              bool isWhole)
{
    const Redactor redactor = currentRules(db).redactor;
    for (const WorkflowRow& row : known) {
        if (row.instanceKey != instance)
            continue;
        if (listed.contains(row.id)) {
            if (const Entry entry(listed.take(row.id), redactor); entry.isNewsTo(row))
                save(db, row.key, entry);
        } else if (isWhole && row.status != WorkflowStatus::Deleted) {
            store::saveDeleted(db, row.key);
            notePublication(db, row.key, {});
        }
    }
    for (auto added = listed.cbegin(); added != listed.cend(); ++added) {
        if (!isNameOfCopy(added->name))
            save(db, store::workflowKey(db, instance, added.key()), Entry(*added, redactor));
    }
}

/// The list's pages shift when a workflow is deleted meanwhile, so one that was published is asked for by itself.
n8n::ApiResult<void> askForMissing(n8n::Client& client, qint64 instance, const std::vector<WorkflowRow>& known,
                                   QMap<QString, WorkflowFacts>& listed, const n8n::RowVisitor& visit)
{
    for (const WorkflowRow& row : known) {
        if (row.instanceKey != instance || row.status != WorkflowStatus::Published || listed.contains(row.id))
            continue;
        if (const auto workflow = client.workflow(row.id)) {
            listed.insert(row.id, n8n::readWorkflowFacts(**workflow));
            visit(row.id, **workflow);
        } else if (workflow.error().kind == n8n::ApiError::Kind::Unavailable) {
            return tl::unexpected(workflow.error());
        }
    }
    return {};
}

Result<> readCatalogue(store::Store& store, const store::Lease& lease, const std::stop_token& stop)
{
    store::Instance instance;
    std::optional<Surveyor> surveyor;
    QHash<QString, QString> digests;
    const auto known = store.read([&](Db& db) {
        instance = store::instanceWithKey(db, lease.instance);
        surveyor.emplace(db);
        digests = store::surveyDigests(db, lease.instance);
        return store::workflows(db);
    });
    if (!known)
        return fail(known.error());

    QElapsedTimer clock;
    clock.start();
    QMap<QString, WorkflowFacts> listed;
    std::map<QString, NewSurvey> surveys;
    std::map<QString, Publication> publications;
    const auto survey = [&](const QString& id, const Json& row) {
        if (isNameOfCopy(listed[id].name))
            return;
        publications.insert_or_assign(id, surveyor->publicationOf(row));
        if (auto news = surveyor->newsOf(row, digests.value(id)))
            surveys.insert_or_assign(id, std::move(*news));
    };
    const Result<> read = connectionTo(instance.settings).and_then([&](const n8n::Connection& connection) {
        n8n::Client client(connection, stop);
        return n8n::listWorkflows(client, listed, survey)
            .and_then([&] { return askForMissing(client, lease.instance, *known, listed, survey); })
            .map_error([](const n8n::ApiError& error) {
                return Error{Error::Code::Failed, error.message};
            });
    });
    if (stop.stop_requested())
        return {};
    // A failure is saved like a success, so that the next try waits as long.
    return store.write([&](Db& db) {
        store::requireLease(db, lease);
        saveList(db, lease.instance, *known, std::move(listed), read.has_value());
        for (const auto& [id, news] : surveys)
            news.save(db, store::workflowKey(db, lease.instance, id));
        for (const auto& [id, publication] : publications)
            notePublication(db, store::workflowKey(db, lease.instance, id), publication);
        store::saveCatalogueStatus(db, lease.instance,
                                   {db.now(), db.now() + std::max(intervalMs, restPerMsOfReading * clock.elapsed()),
                                    read ? QString() : read.error().message});
    });
}

} // namespace

Errands workflowErrands(Db& db, const Shift& shift)
{
    if (!shift.isSyncing)
        return {};
    const store::CatalogueStatus status = store::catalogueStatus(db, shift.lease.instance);
    if (status.readAt > shift.startedAt && db.now() < status.dueAt)
        return {};
    return {{"catalogue", [lease = shift.lease](store::Store& store, const std::stop_token& stop) {
                 return readCatalogue(store, lease, stop);
             }}};
}

Result<> noteWorkflow(store::Store& store, qint64 workflowKey, const Json& workflow)
{
    if (!store.read(store::mayRunEngine).value_or(true))
        return {};
    const WorkflowFacts facts = n8n::readWorkflowFacts(workflow);
    std::optional<NewSurvey> survey;
    std::optional<Publication> publication;
    const auto news = store.read([&](Db& db) {
        const Surveyor surveyor(db);
        survey = surveyor.newsOf(workflow, store::surveyDigest(db, workflowKey));
        publication = surveyor.publicationOf(workflow);
        if (publication->toText() == store::watchedWorkflow(db, workflowKey).publication)
            publication.reset();
        const Entry entry(facts, currentRules(db).redactor);
        return entry.isNewsTo(store::workflow(db, workflowKey)) ? std::optional(entry) : std::nullopt;
    });
    return news.and_then([&](const std::optional<Entry>& entry) {
        if (!entry && !survey && !publication)
            return Result<>();
        return store.write([&](Db& db) {
            if (entry)
                save(db, workflowKey, *entry);
            if (survey)
                survey->save(db, workflowKey);
            if (publication)
                notePublication(db, workflowKey, *publication);
        });
    });
}

} // namespace belay::engine
