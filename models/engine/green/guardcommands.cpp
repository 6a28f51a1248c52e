#include "models/engine/green/guardcommands.h"

#include "models/domain/edit/diff.h"
#include "models/domain/redact/mask.h"
#include "models/engine/access.h"
#include "models/engine/green/examiner.h"
#include "models/engine/guards.h"
#include "models/engine/instancecommands.h"
#include "models/engine/rulecommands.h"
#include "models/engine/workflows/commandparts.h"
#include "models/engine/workflows/inspection.h"
#include "models/n8n/client.h"
#include "models/n8n/reader.h"
#include "models/store/grants.h"
#include "models/store/readings.h"

#include <nlohmann/json.hpp>

namespace belay::engine {
namespace {

using namespace domain;
using store::Db;
using store::GuardRow;
using store::WorkflowRow;

constexpr char setAction[] = "guard_set";
constexpr char removeAction[] = "guard_remove";
constexpr qint64 maxSampleBytes = qint64{64} << 20;

QString logged(const Guard& guard)
{
    return (guard.node.isEmpty() ? "Any node" : guard.node) + ": " + guard.inWords();
}

std::optional<GuardRow> guardInPlaceOf(Db& db, const WorkflowRow& workflow, const Guard& guard)
{
    for (GuardRow& row : store::guardsOf(db, workflow.key)) {
        if (row.guard.kind == guard.kind && row.guard.node == guard.node &&
            row.guard.rule.pointer == guard.rule.pointer)
            return std::move(row);
    }
    return std::nullopt;
}

void takeAway(Db& db, const WorkflowRow& workflow, GuardRow& row)
{
    endStreak(db, workflow.instanceKey, row, "Its guard was changed or removed.");
    store::removeGuard(db, row.key);
}

Result<> requireNode(const std::vector<WorkflowNode>& nodes, const QString& name)
{
    QStringList names;
    for (const WorkflowNode& node : nodes) {
        if (!node.isGone)
            names << node.name;
    }
    if (names.contains(name))
        return {};
    return fail(Error::Code::NotFound, "The workflow has no node of that name. It has: " + names.join(", ") + '.');
}

/// As it is stored. A guard that was masked would no longer ask what its author meant.
Redacted storedForm(Db& db, const Guard& guard)
{
    const Json typed = toJson(guard);
    const RedactedJson masked = Redaction(currentRules(db).redactor).redact(typed);
    if (masked.value() != typed || !findMasks(guard.node).isEmpty()) {
        throw store::Abort{
            {Error::Code::BadInput, "The guard names or holds a secret or personal data, which Belay does not store."}};
    }
    return masked.derive(jsonText);
}

} // namespace

WorkflowGuards workflowGuards(Db& db, qint64 workflowKey)
{
    const std::vector<ItemFlow> history = store::itemFlows(db, workflowKey);
    WorkflowGuards found{store::guardsOf(db, workflowKey), stoppedNodes(history), std::ssize(history)};
    std::erase_if(found.suggestions, [&](const StoppedNode& stopped) {
        return std::ranges::any_of(found.guards, [&](const GuardRow& row) {
            return row.guard.kind == GuardKind::NotZero && row.guard.node == stopped.node;
        });
    });
    return found;
}

Result<> setGuard(store::Store& store, const WorkflowId& workflow, const Guard& guard, const std::stop_token& stop)
{
    const auto set = [&](Db& db, const WorkflowRow& row) {
        if (!row.savesSuccesses && guard.kind != GuardKind::IgnoreErrors) {
            throw store::Abort{{Error::Code::Failed, "n8n does not save this workflow's successful runs, so a guard "
                                                     "would see none. Turn that on in its settings first."}};
        }
        std::optional<GuardRow> before = guardInPlaceOf(db, row, guard);
        if (before && before->guard == guard)
            return Result<>();
        if (before)
            takeAway(db, row, *before);
        store::insertGuard(db, row.key, storedForm(db, guard));
        if (guard.kind != GuardKind::IgnoreErrors)
            store::wantSuccesses(db, row.key);
        logChange(db, row, {setAction, before ? logged(before->guard) : QString(), logged(guard)});
        return Result<>();
    };
    return checkGuard(guard)
        .and_then([&] { return store.write([](Db& db) { return requireRole(db, Role::Operator, setAction); }); })
        .and_then([&] {
            if (guard.node.isEmpty())
                return Result<>();
            return readNodes(store, workflow, stop).and_then([&](const std::vector<WorkflowNode>& nodes) {
                return requireNode(nodes, guard.node);
            });
        })
        .and_then([&] { return changeEach(store, {workflow}, Role::Operator, setAction, set); });
}

Result<> dropGuard(store::Store& store, const WorkflowId& workflow, const Guard& guard)
{
    return changeEach(store, {workflow}, Role::Operator, removeAction, [&](Db& db, const WorkflowRow& row) {
        std::optional<GuardRow> before = guardInPlaceOf(db, row, guard);
        if (!before)
            throw store::Abort{{Error::Code::NotFound, "The workflow has no such guard."}};
        takeAway(db, row, *before);
        logChange(db, row, {removeAction, logged(before->guard)});
        return Result<>();
    });
}

Result<> sampleItemFlows(store::Store& store, const WorkflowId& workflow, const std::stop_token& stop)
{
    const auto instance = store.read([&](Db& db) { return store::instanceNamed(db, workflow.instance); });
    const auto connection =
        instance.and_then([](const store::Instance& found) { return readerConnection(found.settings); });
    if (!connection)
        return fail(connection.error());

    n8n::Client client(*connection, stop);
    n8n::ListQuery query{.status = RunStatus::Success, .workflowId = workflow.id, .limit = 10, .withData = true};
    std::map<qint64, ItemFlow> flows;
    for (qint64 runs = 0, bytes = 0; runs < store::keptItemFlows && bytes < maxSampleBytes; runs += query.limit) {
        const n8n::ApiResult<n8n::Page> page = client.listExecutions(query);
        if (!page)
            return fail(Error::Code::Failed, page.error().message);
        for (const Json& row : json::elements(*page->rows)) {
            if (const Execution run = n8n::readExecution({page->rows, &row}); isProductionRun(run.summary))
                flows[run.summary.id] = itemFlowOf(run);
        }
        bytes += page->bytes;
        query.cursor = page->nextCursor;
        if (query.cursor.isEmpty())
            break;
    }
    return store.writeLightly([&](Db& db) -> Result<> {
        if (!store::mayWorkOnCases(db))
            return requireRole(db, Role::Operator, "guard sample");
        const Redactor redactor = currentRules(db).redactor;
        for (const auto& [id, flow] : flows) {
            store::saveItemFlow(db, store::workflowKey(db, instance->key, workflow.id), id,
                                redactor.redact(flow.gave.join('\n')), redactor.redact(flow.ranOut.join('\n')));
        }
        return {};
    });
}

} // namespace belay::engine
