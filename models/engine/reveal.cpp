#include "models/engine/reveal.h"

#include "models/domain/runs/evidence.h"
#include "models/engine/access.h"
#include "models/engine/guards.h"
#include "models/engine/replay/preflight.h"
#include "models/engine/sync/intake.h"
#include "models/n8n/reader.h"
#include "models/store/grants.h"

namespace belay::engine {

using namespace domain;

Result<std::shared_ptr<const Json>> reveal(store::Store& store, const RunId& execution, const QString& reason,
                                           const std::stop_token& stop)
{
    const auto row = checkReason(reason, false).and_then([&] {
        return store.write([&](store::Db& db) -> Result<store::CaseRow> {
            CaseFile file(db, store::caseOf(db, execution), Actor::Person);
            if (const QString why = whyNotAllowed(db, file.person(), Role::Operator); !why.isEmpty())
                return file.refuse("reveal", why);
            return file.row();
        });
    });
    const auto connection =
        row.and_then([&](const store::CaseRow& found) { return readerConnection(store, found.instanceKey); });
    if (!connection)
        return fail(connection.error());

    const auto original = n8n::Client(*connection, stop).execution(execution.execution, true).map(n8n::readExecution);
    if (!original && original.error().kind != n8n::ApiError::Kind::NotFound)
        return fail(Error::Code::Failed, original.error().message);

    const Result<> logged = store.write([&](store::Db& db) -> Result<> {
        if (!original && store::mayRunEngine(db))
            admit(db, row->instanceKey, {{.run = {.id = execution.execution}, .isGone = true}});
        CaseFile file(db, store::caseOf(db, execution), Actor::Person);
        if (!original ||
            !original->summary.isSameRunAs(store::knownRun(db, row->instanceKey, execution.execution)->run))
            return file.refuse("reveal", "n8n no longer has this run, and Belay keeps only the redacted copy.");
        file.log("reveal", QString("Execution %1. %2").arg(QString::number(execution.execution), reason).trimmed());
        return {};
    });
    return logged.map([&]() -> std::shared_ptr<const Json> { return runDataOf(*original).document; });
}

Result<Changes> revealEdit(store::Store& store, const RunId& id, const QString& reason)
{
    return checkReason(reason, false).and_then([&] {
        return store.write([&](store::Db& db) -> Result<Changes> {
            CaseFile file(db, store::caseOf(db, id), Actor::Person);
            if (const QString why = whyNotAllowed(db, file.person(), Role::Operator); !why.isEmpty())
                return file.refuse("reveal", why);
            const store::Replay live = store::liveReplay(db, file.row().key).value_or(store::Replay());
            Changes typed;
            for (const EditStep& step : live.choice.edit) {
                if (step.kind != EditStep::Kind::Remove)
                    typed.push_back({step.node.isEmpty() ? "Input" : step.node, step.pointer, {}, step.value});
            }
            if (!typed.empty())
                file.log("reveal", ("The typed edit. " + reason).trimmed());
            return typed;
        });
    });
}

} // namespace belay::engine
