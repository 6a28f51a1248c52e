#include "models/engine/workflows/workflowcommands.h"

#include "models/domain/redact/mask.h"
#include "models/engine/guards.h"
#include "models/engine/rulecommands.h"
#include "models/engine/workflows/commandparts.h"
#include "models/engine/workflows/inspection.h"
#include "models/store/declarations.h"
#include "models/store/runkeys.h"

namespace belay::engine {
namespace {

using namespace domain;
using store::Db;
using store::WorkflowRow;

constexpr qsizetype maxKeyLength = 1000;
constexpr char declareAction[] = "idempotent_declare";
constexpr char withdrawAction[] = "idempotent_withdraw";

Result<> checkKey(Db& db, const BusinessKey& key)
{
    if (key == BusinessKey())
        return {};
    if (!key.isSet() || !isFieldPointer(key.pointer))
        return fail(Error::Code::BadInput, "A business key is a node's name and a JSON Pointer, such as /body/order.");
    if (key.toString().size() > maxKeyLength)
        return fail(Error::Code::BadInput, QString("The key is longer than %1 characters.").arg(maxKeyLength));
    const Redactor redactor = currentRules(db).redactor;
    for (const QString& name : {key.node, key.pointer}) {
        if (!findMasks(redactor.redact(name).text()).isEmpty()) {
            return fail(Error::Code::BadInput, "The name of that node or field holds a secret or personal data, which "
                                               "Belay does not store. Choose another.");
        }
    }
    return {};
}

Result<WorkflowNode> writingNode(const std::vector<WorkflowNode>& nodes, const QString& name)
{
    const auto node = std::ranges::find(nodes, name, &WorkflowNode::name);
    if (node == nodes.end() || node->isGone)
        return fail(Error::Code::NotFound, "The workflow has no node of that name.");
    if (!mayWrite(node->effect))
        return fail(Error::Code::BadInput, node->name + " does not write, so running it twice does no harm as it is.");
    return *node;
}

} // namespace

Result<> setOwner(store::Store& store, const WorkflowIds& workflows, const QString& owner)
{
    if (owner.size() > maxOwnerLength)
        return fail(Error::Code::BadInput, QString("The name is longer than %1 characters.").arg(maxOwnerLength));
    return changeEach(store, workflows, Role::Operator, "owner_set", [&](Db& db, const WorkflowRow& workflow) {
        const Redacted name = currentRules(db).redactor.redact(owner.simplified());
        if (name.text() != workflow.owner) {
            store::saveOwner(db, workflow.key, name);
            logChange(db, workflow, {"owner_set", workflow.owner, name.text()});
        }
        return Result<>();
    });
}

Result<> setBusinessKey(store::Store& store, const WorkflowIds& workflows, const BusinessKey& key)
{
    if (Result<> checked = store.read([&](Db& db) { return checkKey(db, key); }); !checked)
        return checked;
    return changeEach(store, workflows, Role::Operator, "key_set", [&](Db& db, const WorkflowRow& workflow) {
        if (key != workflow.businessKey) {
            const Redactor redactor = currentRules(db).redactor;
            store::saveBusinessKey(db, workflow.key, redactor.redact(key.node), redactor.redact(key.pointer));
            logChange(db, workflow, {"key_set", workflow.businessKey.toString(), key.toString()});
        }
        return Result<>();
    });
}

Result<> declareIdempotent(store::Store& store, const WorkflowId& workflow, const QString& node, const QString& reason,
                           const std::stop_token& stop)
{
    const Result<WorkflowNode> found =
        checkReason(reason, true)
            .and_then([&] { return store.write([](Db& db) { return requireRole(db, Role::Admin, declareAction); }); })
            .and_then([&] { return readNodes(store, workflow, stop); })
            .and_then([&](const std::vector<WorkflowNode>& nodes) { return writingNode(nodes, node); });
    if (!found)
        return fail(found.error());
    return changeEach(store, {workflow}, Role::Admin, declareAction, [&](Db& db, const WorkflowRow& row) {
        const Redactor redactor = currentRules(db).redactor;
        store::saveDeclaration(db, row.key,
                               {redactor.redact(found->name), redactor.redact(found->type),
                                redactor.redact(found->action), redactor.redact(reason.trimmed())});
        const QString what = found->action.isEmpty() ? found->type : found->action;
        logChange(db, row, {.action = declareAction, .after = found->name + " (" + what + ')', .reason = reason});
        return Result<>();
    });
}

Result<> withdrawIdempotent(store::Store& store, const WorkflowId& workflow, const QString& node, const QString& reason)
{
    const auto withdraw = [&](Db& db, const WorkflowRow& row) {
        if (!store::removeDeclaration(db, row.key, currentRules(db).redactor.redact(node)))
            throw store::Abort{{Error::Code::NotFound, "No node of that name is declared idempotent."}};
        logChange(db, row, {.action = withdrawAction, .before = node, .reason = reason});
        return Result<>();
    };
    return checkReason(reason, false).and_then([&] {
        return changeEach(store, {workflow}, Role::Admin, withdrawAction, withdraw);
    });
}

} // namespace belay::engine
