#include "models/engine/gates/workflowchange.h"

#include "models/engine/access.h"
#include "models/engine/alarm.h"
#include "models/engine/gates/changekinds.h"
#include "models/engine/gates/gatekey.h"
#include "models/engine/guards.h"
#include "models/engine/instancecommands.h"
#include "models/engine/oneshot.h"
#include "models/engine/replay/draftturn.h"
#include "models/engine/replay/preflight.h"
#include "models/engine/rulecommands.h"
#include "models/engine/sync/hiddenruns.h"
#include "models/engine/workflows/catalogue.h"
#include "models/n8n/reader.h"
#include "models/n8n/replay/draftnote.h"
#include "models/store/audit.h"
#include "models/store/workflows.h"

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;
using namespace std::chrono_literals;
using store::ChangeStatus;
using store::Db;

constexpr qint64 maxChangeWaitMs = 10 * 60'000;
/// n8n replies to a publication a moment before its triggers start the new version.
constexpr auto publicationTime = 1s;

bool isPublished(const Json& workflow)
{
    return json::isTrue(json::at(workflow, "active"));
}

Json changedSettings(const Json& before, const Json& after)
{
    Json changed = Json::object();
    for (const auto& [key, value] : json::members(json::at(after, "settings"))) {
        if (value != json::at(before, "settings", key))
            changed[key] = value;
    }
    return changed;
}

QStringList sortedNames(const Workflow& workflow)
{
    QStringList names;
    for (const Node& node : workflow.nodes)
        names << node.name;
    names.sort();
    return names;
}

Result<CurrentWorkflow> changeableWorkflow(n8n::Client& client, const QString& id)
{
    const auto current = client.workflow(id).map(n8n::readCurrentWorkflow);
    if (!current)
        return fail(Error::Code::Failed, current.error().message);
    if (json::isTrue(json::at(*current->body, "isArchived")))
        return fail(Error::Code::HeldBack, "The workflow is archived.");
    if (current->hasUnpublishedChanges) {
        return fail(Error::Code::HeldBack, "The workflow has changes that are not published, and this would publish "
                                           "them too. Publish or undo them in n8n first.");
    }
    return *current;
}

class Changer {
public:
    Changer(store::Store& store, n8n::Client& client, const store::Lease& lease, store::WorkflowChange change,
            QString workflowId)
        : m_store(store), m_client(client), m_lease(lease), m_change(std::move(change)), m_id(std::move(workflowId))
    {
    }

    /// The sentence for a change that is done.
    Result<QString> run(const std::stop_token& stop)
    {
        const Result<DraftTurn> turn = takeDraftTurn(m_store, m_lease, m_change.workflowKey, stop);
        if (!turn)
            return fail(turn.error());
        const Result<> saved =
            m_change.status == ChangeStatus::Sent ? findOut("Belay stopped before it had n8n's reply.") : save();
        return saved.map([&] {
            // Where this fails, the next reading of all workflows makes up for it.
            if (const auto now = m_client.workflow(m_id))
                noteWorkflow(m_store, m_change.workflowKey, **now);
            if (!m_change.publishes)
                return QString("Saved. The workflow is not published, and stays so.");
            Alarm().sleep(publicationTime, stop);
            return QString("Saved and published.");
        });
    }

    ChangeStatus status() const { return m_change.status; }

private:
    Result<> save()
    {
        const Result<CurrentWorkflow> current = changeableWorkflow(m_client, m_id);
        if (!current)
            return fail(current.error());
        if (current->version != m_change.workflowVersion)
            return fail(Error::Code::HeldBack, "The workflow has been changed since the diff was shown.");
        bool isAsked = false;
        const Result<Json> changed =
            changedWorkflow(*current->body, m_change.kind, sortedNames(current->draft).value(m_change.node),
                            m_change.amount, n8n::adjustmentsFromText(m_change.adjustments), [&] {
                                isAsked = true;
                                return gateCredential(m_store, m_client, m_lease);
                            });
        if (!changed)
            return fail(changed.error());
        // The last save wins in n8n, and making a credential can take as long as unlocking the keychain.
        const auto isAsRead = [&](const auto& now) {
            return json::at(*now, "versionId") == json::at(*current->body, "versionId");
        };
        if (isAsked && !m_client.workflow(m_id).map(isAsRead).value_or(false))
            return fail(Error::Code::HeldBack, "The workflow has just been saved again, or cannot be read. Try again.");

        return commitIntent(*changed).and_then([&] {
            const n8n::WriteAnswer answer = put(*changed, "", changedSettings(*current->body, *changed));
            return answer.kind == n8n::WriteAnswer::Kind::Done
                       ? Result<>()
                       : findOut((answer.message + ' ' + answer.said).trimmed());
        });
    }

    Result<> commitIntent(const Json& changed)
    {
        store::WorkflowChange sent = m_change;
        sent.status = ChangeStatus::Sent;
        sent.written = n8n::contentDigest(changed);
        sent.publishes = isPublished(changed);
        const Result<> committed = m_store.write([&](Db& db) -> Result<> {
            store::requireLease(db, m_lease);
            if (db.now() - sent.requestedAt > maxChangeWaitMs)
                return fail(Error::Code::HeldBack, "No engine took it up within 10 minutes.");
            store::updateWorkflowChange(db, sent, ChangeStatus::Queued, {});
            return {};
        });
        return committed.map([&] { m_change = sent; });
    }

    /// n8n merges settings, so only those that change are sent.
    n8n::WriteAnswer put(const Json& workflow, const char* query, const Json& settings = Json::object())
    {
        const Json body = {{"name", json::at(workflow, "name")},
                           {"nodes", json::at(workflow, "nodes")},
                           {"connections", json::at(workflow, "connections")},
                           {"settings", settings}};
        return m_client.send("PUT", n8n::workflowPath(m_id) + query, body, {"workflow:update", "such workflow"});
    }

    /// n8n can save the draft and then refuse to publish it, or do all and lose its reply.
    Result<> findOut(const QString& trouble)
    {
        const auto failure = [&](const char* state) { return fail(Error::Code::Failed, state + (' ' + trouble)); };
        const auto found = m_client.workflow(m_id);
        if (!found)
            return failure("Belay cannot tell whether the workflow was changed: look at it in n8n.");
        const Json& workflow = **found;
        const n8n::Adjustments adjustments = n8n::adjustmentsFromText(m_change.adjustments);
        if (n8n::contentDigest(workflow) != m_change.written ||
            n8n::undoing(adjustments, workflow).size() != adjustments.size())
            return failure("The workflow does not have the change.");
        if (isPublished(workflow) != m_change.publishes)
            return failure("The change is saved, but n8n has unpublished the workflow: look at it in n8n.");
        if (!n8n::readCurrentWorkflow(*found).hasUnpublishedChanges)
            return {};

        Json before = json::at(workflow, "activeVersion");
        before["name"] = json::at(workflow, "name");
        const bool isPutBack = m_store.read([&](Db& db) { store::requireLease(db, m_lease); }) &&
                               put(before, "?publishIfActive=false").kind == n8n::WriteAnswer::Kind::Done;
        return failure(isPutBack ? "n8n did not publish the change, which takes the scope workflow:activate, so Belay "
                                   "has put the draft back."
                                 : "n8n did not publish the change, and it is still in the draft: look at it in n8n.");
    }

    store::Store& m_store;
    n8n::Client& m_client;
    store::Lease m_lease;
    store::WorkflowChange m_change;
    QString m_id;
};

QString titleOf(const store::WorkflowRow& workflow)
{
    return QString("Workflow %1/%2").arg(workflow.instance, workflow.id);
}

ChangePreview previewOf(const ChangeRequest& request, const CurrentWorkflow& current, const Json& changed,
                        const Redactor& redactor)
{
    Redaction redaction(redactor);
    const RedactedJson before = redaction.redact(*current.body);
    ChangePreview preview{.request = request,
                          .workflowName = redaction.redact(current.draft.name).text(),
                          .changes = workflowChanges(before.value(), redaction.redact(changed).value()),
                          .node = static_cast<int>(sortedNames(current.draft).indexOf(request.node)),
                          .workflowVersion = current.version};
    for (const Json settings = changedSettings(*current.body, changed);
         const auto& [key, value] : json::members(settings)) {
        const Json& old = json::at(before.value(), "settings", key);
        preview.changes.push_back(
            {"Settings", pointerStep(key), old.is_null() ? QString() : jsonText(old), jsonText(value)});
    }
    std::stable_partition(preview.changes.begin(), preview.changes.end(),
                          [](const Change& change) { return change.subject == "Connections"; });
    for (const QString& note :
         notesOnChange(current.draft, request.kind, current.draft.find(request.node), request.amount))
        preview.notes << redaction.redact(note).text();
    preview.notes << (isPublished(*current.body) ? "The change is published at once."
                                                 : "The workflow is not published, and stays so.");
    return preview;
}

} // namespace

Result<ChangePreview> previewChange(store::Store& store, const ChangeRequest& request, const std::stop_token& stop)
{
    const auto connection =
        store.read([&](Db& db) { return store::instanceNamed(db, request.instance); })
            .and_then([](const store::Instance& instance) { return readerConnection(instance.settings); });
    const Result<Rules> rules = connection.and_then([&](const auto&) { return store.read(currentRules); });
    if (!rules)
        return fail(rules.error());
    n8n::Client client(*connection, stop);
    return changeableWorkflow(client, request.workflowId)
        .and_then([&](const CurrentWorkflow& current) {
            return changedWorkflow(*current.body, request.kind, request.node, request.amount, request.adjustments,
                                   [] { return QString(); })
                .map([&](const Json& changed) {
                    ChangePreview preview = previewOf(request, current, changed, rules->redactor);
                    if (request.kind == store::ChangeKind::GateAdd && hidesWaitingRuns(client))
                        preview.notes << "This n8n does not list the runs that wait. Where it saves few runs, one at "
                                         "the gate may be found late: see docs/versions.md.";
                    return preview;
                });
        })
        .map_error([&](const Error& error) {
            return Error{error.code, rules->redactor.redact(error.message).text()};
        });
}

Result<qint64> confirmChange(store::Store& store, const ChangePreview& preview)
{
    const ChangeRequest& request = preview.request;
    return store.write([&](Db& db) {
        return requireRole(db, Role::Admin, inWords(request.kind)).map([&] {
            const Redactor redactor = currentRules(db).redactor;
            const qint64 instanceKey = store::instanceNamed(db, request.instance).key;
            const qint64 workflowKey = store::workflowKey(db, instanceKey, request.workflowId);
            store::nameWorkflow(db, workflowKey, redactor.redact(preview.workflowName), 1);
            QStringList lines = {titleOf(store::workflow(db, workflowKey)) + (request.node.isEmpty() ? "" : ", node ") +
                                 request.node + '.'};
            std::ranges::transform(preview.changes, std::back_inserter(lines),
                                   [](const Change& change) { return describe(change); });
            store::appendAudit(db, {.action = nameOf(request.kind), .reason = redactor.redact(lines.join('\n'))});
            return store::insertWorkflowChange(db, {.instanceKey = instanceKey,
                                                    .workflowKey = workflowKey,
                                                    .kind = request.kind,
                                                    .node = preview.node,
                                                    .amount = request.amount,
                                                    .adjustments = n8n::toText(request.adjustments),
                                                    .workflowVersion = preview.workflowVersion});
        });
    });
}

Result<QString> awaitChange(store::Store& store, qint64 changeKey, const std::stop_token& stop)
{
    const auto read = [&](Db& db) { return store::workflowChange(db, changeKey); };
    const auto ended = store.read(read).and_then([&](const store::WorkflowChange& change) {
        const auto hasEnded = [&](Db& db) {
            return store::instanceWithKey(db, change.instanceKey).key != 0 && read(db).status > ChangeStatus::Sent;
        };
        return workUntil(store, change.instanceKey, hasEnded, stop).and_then([&] { return store.read(read); });
    });
    return ended.and_then([](const store::WorkflowChange& change) -> Result<QString> {
        if (change.status == ChangeStatus::Done)
            return change.outcome;
        if (change.status <= ChangeStatus::Sent)
            return fail(Error::Code::Failed, "The change is still queued. The audit log will say how it ended.");
        return fail(change.status == ChangeStatus::HeldBack ? Error::Code::HeldBack : Error::Code::Failed,
                    change.outcome);
    });
}

Result<> carryOutChange(store::Store& store, const store::Lease& lease, qint64 changeKey, const std::stop_token& stop)
{
    store::WorkflowChange change;
    const auto workflow = store.read([&](Db& db) {
        change = store::workflowChange(db, changeKey);
        return store::workflow(db, change.workflowKey);
    });
    if (!workflow || change.status > ChangeStatus::Sent)
        return workflow.map([](const auto&) {});

    ChangeStatus reached = change.status;
    const Result<QString> outcome = holderConnection(store, lease).and_then([&](const n8n::Connection& connection) {
        n8n::Client client(connection, stop);
        Changer changer(store, client, lease, change, workflow->id);
        Result<QString> ran = changer.run(stop);
        reached = changer.status();
        return ran;
    });
    // The next holder finds out how far it came.
    if (!outcome && stop.stop_requested())
        return {};

    return store.write([&](Db& db) {
        store::requireLease(db, lease);
        const Redactor redactor = currentRules(db).redactor;
        const QString words = outcome ? *outcome : outcome.error().message;
        change.status = outcome                                         ? ChangeStatus::Done
                        : outcome.error().code == Error::Code::HeldBack ? ChangeStatus::HeldBack
                                                                        : ChangeStatus::Failed;
        store::updateWorkflowChange(db, change, reached, redactor.redact(words));
        store::appendAudit(
            db, {.isByEngine = true,
                 .action = outcome ? "workflow_changed" : "workflow_not_changed",
                 .reason = redactor.redact(titleOf(*workflow) + ", " + inWords(change.kind) + ". " + words)});
        if (outcome)
            afterChange(db, change);
    });
}

} // namespace belay::engine
