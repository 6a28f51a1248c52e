#include "models/engine/workflows/commandparts.h"

#include "models/engine/guards.h"
#include "models/engine/rulecommands.h"
#include "models/store/audit.h"
#include "models/store/instances.h"

#include <QRegularExpression>

namespace belay::engine {
namespace {

QString named(const store::WorkflowRow& workflow)
{
    return (workflow.fullId() + ' ' + workflow.name).trimmed();
}

Result<> summaryOf(const QStringList& refusals, qsizetype total)
{
    constexpr qsizetype maxNamed = 5;
    if (refusals.isEmpty())
        return {};
    QStringList lines = refusals.mid(0, maxNamed);
    if (total > 1)
        lines.prepend(QString("Refused for %1 of the %2 workflows.").arg(refusals.size()).arg(total));
    if (refusals.size() > maxNamed)
        lines << "The log names the others.";
    return fail(Error::Code::HeldBack, lines.join('\n'));
}

} // namespace

void logChange(store::Db& db, const store::WorkflowRow& workflow, const LoggedChange& change)
{
    const domain::Redactor redactor = currentRules(db).redactor;
    const QString reason = change.reason.trimmed();
    store::appendAudit(
        db, {.isByEngine = change.actor == Actor::Engine,
             .action = change.action,
             .before = redactor.redact(change.before),
             .after = redactor.redact(change.after),
             .reason = redactor.redact("Workflow " + named(workflow) + (reason.isEmpty() ? "" : ". ") + reason)});
}

tl::unexpected<Error> refuse(store::Db& db, const store::WorkflowRow& workflow, const QString& action,
                             const QString& why)
{
    logChange(db, workflow, {.action = "refused", .reason = action + ": " + why});
    return fail(Error::Code::HeldBack, named(workflow) + ": " + why);
}

Result<> changeEach(store::Store& store, const WorkflowIds& ids, domain::Role role, const QString& action,
                    const std::function<Result<>(store::Db&, const store::WorkflowRow&)>& change)
{
    static const QRegularExpression idShape("\\A[A-Za-z0-9_-]{1,128}\\z");
    if (!std::ranges::all_of(ids, [](const WorkflowId& each) { return idShape.match(each.id).hasMatch(); }))
        return fail(Error::Code::BadInput, "Give the workflow's id, as it stands in the editor's address.");
    return store.write([&](store::Db& db) {
        return requireRole(db, role, action).and_then([&] {
            QStringList refusals;
            for (const WorkflowId& each : ids) {
                const qint64 key = store::workflowKey(db, store::instanceNamed(db, each.instance).key, each.id);
                if (const Result<> changed = change(db, store::workflow(db, key)); !changed)
                    refusals << changed.error().message;
            }
            return summaryOf(refusals, std::ssize(ids));
        });
    });
}

} // namespace belay::engine
