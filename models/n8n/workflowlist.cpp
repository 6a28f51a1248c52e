#include "models/n8n/workflowlist.h"

#include "models/domain/gates/gateshape.h"
#include "models/n8n/workflowreader.h"

#include <QUrl>

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

using namespace domain;

bool hasGate(const Json& version)
{
    return !gateNodes(readWorkflow(version).workflow).empty();
}

ApiResult<void> readPages(Client& client, int limit, QMap<QString, WorkflowFacts>& byId, const RowVisitor& visit)
{
    byId.clear();
    const QByteArray path = "/workflows?excludePinnedData=true&limit=" + QByteArray::number(limit);
    for (QByteArray cursor;;) {
        const auto page = client.get(path + cursor, {.scope = "workflow:list"});
        if (!page)
            return tl::unexpected(page.error());
        const qsizetype before = byId.size();
        const Json& rows = json::at(**page, "data");
        for (const Json& row : json::elements(rows)) {
            if (const QString id = json::text(json::at(row, "id")); !id.isEmpty()) {
                byId.insert(id, readWorkflowFacts(row));
                visit(id, row);
            }
        }
        const QString next = json::text(json::at(**page, "nextCursor"));
        if (rows.is_array() && next.isEmpty())
            return {};
        if (byId.size() == before)
            return tl::unexpected(ApiError{ApiError::Kind::Unreadable, "n8n's list of workflows breaks off."});
        cursor = "&cursor=" + QUrl::toPercentEncoding(next);
    }
}

} // namespace

WorkflowFacts readWorkflowFacts(const Json& workflow)
{
    WorkflowFacts facts{.name = json::text(json::at(workflow, "name")),
                        .status = WorkflowStatus::Unpublished,
                        .hasGate = hasGate(workflow) || hasGate(json::at(workflow, "activeVersion")),
                        .savesSuccesses =
                            json::text(json::at(workflow, "settings", "saveDataSuccessExecution")) != "none"};
    if (json::isTrue(json::at(workflow, "isArchived")))
        facts.status = WorkflowStatus::Archived;
    else if (json::isTrue(json::at(workflow, "active")))
        facts.status = WorkflowStatus::Published;
    for (const Json& tag : json::elements(json::at(workflow, "tags")))
        facts.tags << json::text(tag.is_object() ? json::at(tag, "name") : tag).simplified();
    facts.tags.removeAll(QString());
    facts.tags.sort();
    return facts;
}

ApiResult<void> listWorkflows(Client& client, QMap<QString, WorkflowFacts>& byId, const RowVisitor& visit)
{
    // A row holds the workflow's nodes twice. The cursor holds the size of a page, so a smaller one starts over.
    ApiResult<void> listed;
    for (const int limit : {100, 10, 1}) {
        listed = readPages(client, limit, byId, visit);
        if (listed || listed.error().kind != ApiError::Kind::TooLarge)
            break;
    }
    return listed;
}

} // namespace belay::n8n
