#include "models/engine/gates/gatecommands.h"

#include "models/domain/gates/waitreading.h"
#include "models/engine/access.h"
#include "models/engine/guards.h"
#include "models/engine/instancecommands.h"
#include "models/engine/oneshot.h"
#include "models/engine/reveal.h"
#include "models/engine/rulecommands.h"
#include "models/n8n/client.h"
#include "models/n8n/gates/gateedit.h"
#include "models/n8n/workflowreader.h"

#include <QUrl>

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;
using store::Db;
using store::GateStatus;

Result<QString> credentialFor(store::Store& store, const QString& instance, const std::stop_token& stop)
{
    const Result<qint64> instanceKey = store.write([&](Db& db) -> Result<qint64> {
        const qint64 found = store::instanceNamed(db, instance).key;
        store::GateKey key = store::gateKey(db, found);
        if (!key.credentialId.isEmpty())
            return found;
        return requireRole(db, Role::Admin, "gate template").map([&] {
            key.isWanted = true;
            store::saveGateKey(db, found, key);
            return found;
        });
    });
    if (!instanceKey)
        return fail(instanceKey.error());
    const auto read = [&](Db& db) { return store::gateKey(db, store::instanceWithKey(db, *instanceKey).key); };
    const Result<> worked = workUntil(
        store, *instanceKey, [&](Db& db) { return !read(db).isWanted; }, stop);
    return worked.and_then([&] { return store.read(read); }).and_then([](const store::GateKey& key) -> Result<QString> {
        if (key.credentialId.isEmpty())
            return fail(Error::Code::Failed, key.isWanted ? "Cancelled." : key.error);
        return key.credentialId;
    });
}

void addGates(std::vector<ListedGate>& listed, const Json& saved, const QString& credentialId, const Redactor& redactor)
{
    const Workflow draft = n8n::readWorkflow(saved).workflow;
    const Json& published = json::at(saved, "activeVersion");
    const Workflow live = published.is_object() ? n8n::readWorkflow(published).workflow : draft;
    const auto shown = [&](int node) { return redactor.redact(draft.nodes[node].name).text(); };
    for (const GateShape& gate : gatesOf(draft)) {
        const QString wait = draft.nodes[gate.wait].name;
        const auto isSigned = [&](const Json& node) {
            return json::text(json::at(node, "name")) == wait && !credentialId.isEmpty() &&
                   json::text(json::at(node, "credentials", "jwtAuth", "id")) == credentialId;
        };
        ListedGate entry{.workflowId = json::text(json::at(saved, "id")),
                         .workflowName = redactor.redact(draft.name).text(),
                         .name = shown(gate.entry),
                         .isLive = json::isTrue(json::at(saved, "active")) && gateAt(live, live.find(wait)),
                         .hasOwnCredential = std::ranges::any_of(json::elements(json::at(saved, "nodes")), isSigned)};
        std::ranges::transform(gate.actions, std::back_inserter(entry.actions), shown);
        listed.push_back(std::move(entry));
    }
}

n8n::ApiResult<void> forEachWorkflow(n8n::Client& client, const std::function<void(const Json&)>& visit)
{
    QStringList cursors;
    for (QString cursor; !cursors.contains(cursor);) {
        cursors << cursor;
        const auto page = client.get("/workflows?limit=50&excludePinnedData=true" +
                                         (cursor.isEmpty() ? "" : "&cursor=" + QUrl::toPercentEncoding(cursor)),
                                     {.scope = "workflow:list"});
        if (!page)
            return tl::unexpected(page.error());
        for (const Json& workflow : json::elements(json::at(**page, "data"))) {
            if (!json::isTrue(json::at(workflow, "isArchived")))
                visit(workflow);
        }
        cursor = json::text(json::at(**page, "nextCursor"));
    }
    return {};
}

/// Whether waiting longer would tell any more of a gate that has been awaited `since` then.
bool isWorthAwaiting(Db& db, const store::Gate& gate, qint64 since)
{
    const store::SyncStatus sync = store::instanceWithKey(db, gate.instanceKey).sync;
    since = std::max(since, gate.changedAt);
    if (gate.status == GateStatus::Queued || gate.status == GateStatus::Sent)
        return true;
    if (sync.failedAt >= since)
        return false;
    if (gate.status == GateStatus::Unknown)
        return sync.completeAt < gate.changedAt + 2000 && db.now() < since + 30'000;
    return gate.status == GateStatus::Accepted;
}

} // namespace

Result<> checkGateMinutes(qint64 minutes)
{
    constexpr qint64 aYear = qint64{365} * 24 * 60;
    if (minutes < 1 || minutes > aYear)
        return fail(Error::Code::BadInput, QString("A gate waits from 1 to %1 minutes, which is a year.").arg(aYear));
    return {};
}

Result<QString> gateTemplate(store::Store& store, const QString& instance, qint64 minutes, const std::stop_token& stop)
{
    return checkGateMinutes(minutes)
        .and_then([&] { return instance.isEmpty() ? QString() : credentialFor(store, instance, stop); })
        .map([&](const QString& id) {
            return QString::fromStdString(json::dump(n8n::gateTemplate({id, minutes}), 2));
        });
}

Result<std::vector<ListedGate>> listGates(store::Store& store, const QString& instance, const QString& workflowId,
                                          const std::stop_token& stop)
{
    QString credentialId;
    const auto settings = store.read([&](Db& db) {
        const store::Instance found = store::instanceNamed(db, instance);
        credentialId = store::gateKey(db, found.key).credentialId;
        return found.settings;
    });
    const auto connection =
        settings.and_then([](const store::InstanceSettings& found) { return readerConnection(found); });
    const Result<Rules> rules = connection.and_then([&](const auto&) { return store.read(currentRules); });
    if (!rules)
        return fail(rules.error());

    n8n::Client client(*connection, stop);
    std::vector<ListedGate> listed;
    const auto add = [&](const Json& workflow) { addGates(listed, workflow, credentialId, rules->redactor); };
    const auto read = workflowId.isEmpty() ? forEachWorkflow(client, add)
                                           : client.workflow(workflowId).map([&](const auto& body) { add(*body); });
    if (!read)
        return fail(Error::Code::Failed, read.error().message);
    return listed;
}

Result<std::shared_ptr<const Json>> revealGate(store::Store& store, qint64 gateKey, const QString& reason,
                                               const std::stop_token& stop)
{
    RunId run;
    const auto request = store.read([&](Db& db) {
        const store::Gate gate = store::gate(db, gateKey);
        run = {store::caseRow(db, gate.caseKey).id.instance, gate.execution};
        return store::gateRequest(db, gateKey);
    });
    return request.and_then([&](const auto&) { return reveal(store, run, reason, stop); }).map([&](const auto& data) {
        return std::make_shared<const Json>(revealedRequest(**request, *data));
    });
}

Result<store::Gate> awaitGate(store::Store& store, qint64 gateKey, const std::stop_token& stop)
{
    qint64 since = 0;
    const auto read = [&](Db& db) { return store::gate(db, gateKey); };
    const auto first = store.read([&](Db& db) {
        since = db.now();
        return read(db);
    });
    return first.and_then([&](const store::Gate& gate) {
        const auto isDone = [&](Db& db) { return !isWorthAwaiting(db, read(db), since); };
        return workUntil(store, gate.instanceKey, isDone, stop).and_then([&] { return store.read(read); });
    });
}

} // namespace belay::engine
