#include "app/cli/changes.h"

#include "app/cli/output.h"
#include "app/cli/process.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

void printPreview(const engine::ChangePreview& preview)
{
    printLine("Workflow " + preview.workflowName);
    for (const domain::Change& change : preview.changes) {
        if (!change.before.isEmpty())
            printLine("- " + change.subject + change.pointer + ": " + change.before);
        if (!change.after.isEmpty())
            printLine("+ " + change.subject + change.pointer + ": " + change.after);
    }
    printLine();
    for (const QString& note : preview.notes)
        printLine(note);
}

} // namespace

Status offerChange(Call& call, const engine::ChangeRequest& request)
{
    const Interruption interruption;
    const engine::ChangePreview preview = must(engine::previewChange(call.store(), request, interruption.token()));
    if (!call.wantsJson())
        printPreview(preview);

    if (call.has("--yes")) {
        const qint64 key = must(engine::confirmChange(call.store(), preview));
        printNotice(must(engine::awaitChange(call.store(), key, interruption.token())));
    } else {
        printNotice("Nothing was changed. To go on, add --yes.");
    }
    if (call.wantsJson()) {
        printJson({{"workflow", json::from(preview.workflowName)},
                   {"changes", domain::toJson(preview.changes)},
                   {"notes", json::from(preview.notes)},
                   {"done", call.has("--yes")}});
    }
    return Status::Done;
}

} // namespace belay::cli
