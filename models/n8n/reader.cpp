#include "models/n8n/reader.h"

#include "models/domain/isotime.h"
#include "models/n8n/modelcalls.h"
#include "models/n8n/replay/standins.h"
#include "models/n8n/workflowreader.h"

#include <nlohmann/json.hpp>

namespace belay::n8n {
namespace {

using namespace domain;

RunStatus statusOf(const Json& row)
{
    const QString name = json::text(json::at(row, "status"));
    if (const auto status = fromName<RunStatus>(name == "failed" ? "error" : name))
        return *status;
    // Older servers give no status in a list.
    if (json::isTrue(json::at(row, "finished")))
        return RunStatus::Success;
    return json::at(row, "waitTill").is_null() ? RunStatus::Unknown : RunStatus::Waiting;
}

Items itemsOf(const Json& list)
{
    Items items;
    for (const Json& item : json::elements(list)) {
        // What stands in for the items of a crashed run.
        if (!json::isTrue(json::at(item, "json", "isArtificialRecoveredEventItem")))
            items.push_back({&json::at(item, "json"), &json::at(item, "binary"), &item});
    }
    return items;
}

/// The lists of `{"main": [...]}`, or of the one kind of connection that a sub-node has.
std::span<const Json> listsOf(const Json& connections)
{
    const auto kinds = json::members(connections);
    const Json& main = json::at(connections, "main");
    return json::elements(main.is_null() && !kinds.empty() ? kinds.front().second : main);
}

Items allItemsOf(const Json& connections)
{
    Items items;
    for (const Json& list : listsOf(connections))
        std::ranges::copy(itemsOf(list), std::back_inserter(items));
    return items;
}

NodeRun readRun(const Json& stored, const IndexedWorkflow& workflow)
{
    const QString status = json::text(json::at(stored, "executionStatus"));
    const qint64 start = json::integer(json::at(stored, "startTime"));
    constexpr qint64 yearInSeconds5138 = 100'000'000'000;
    NodeRun run{.startedAt = start > 0 && start < yearInSeconds5138 ? start * 1000 : start,
                .durationMs = json::integer(json::at(stored, "executionTime")),
                .error = &json::at(stored, "error"),
                .input = allItemsOf(json::at(stored, "inputOverride"))};
    run.hasFailed = !run.error->is_null() || status == "error" || status == "crashed" || status == "canceled";
    for (const Json& source : json::elements(json::at(stored, "source"))) {
        if (const int node = workflow.placeOf(json::at(source, "previousNode")); node >= 0 && run.input.empty()) {
            run.sources.push_back({node, static_cast<int>(json::integer(json::at(source, "previousNodeRun"))),
                                   static_cast<int>(json::integer(json::at(source, "previousNodeOutput")))});
        }
    }
    for (const Json& list : listsOf(json::at(stored, "data")))
        run.outputs.push_back(itemsOf(list));
    return run;
}

void readRuns(IndexedWorkflow& workflow, const Json& runData)
{
    for (const auto& [name, runs] : json::members(runData)) {
        const int place = workflow.place(name);
        for (const Json& stored : json::elements(runs))
            workflow.workflow.nodes[place].runs.push_back(readRun(stored, workflow));
    }
}

Ending endingOf(const RunSummary& summary, const Json& error)
{
    if (summary.isUnfinished())
        return Ending::Unfinished;
    if (summary.status == RunStatus::Success)
        return Ending::Succeeded;
    const QString name = json::text(json::at(error, "name"));
    if (summary.status == RunStatus::Crashed || name == "WorkflowCrashedError")
        return Ending::Crashed;
    if (summary.status != RunStatus::Canceled)
        return Ending::Failed;
    // Older servers have one error for every stop, and leave it out at a time limit, as newer ones do.
    const bool isByHand = name == "ManualExecutionCancelledError" || name == "ExecutionCancelledError" ||
                          name == "WorkflowOperationError";
    return isByHand ? Ending::StoppedByHand : Ending::TimedOut;
}

/// The node that was running when n8n cancelled the run. It is not recorded, so it is taken to be the first that had
/// items waiting after the last one that ended.
int nodeInFlight(const Workflow& workflow, int last)
{
    if (last < 0 || workflow.nodes[last].runs.empty() || workflow.nodes[last].runs.back().hasFailed)
        return last;
    const auto hasItems = [&](const Edge& edge) {
        const std::vector<NodeRun>& runs = workflow.nodes[edge.from].runs;
        return edge.carriesItems() && !runs.empty() && edge.output < std::ssize(runs.back().outputs) &&
               !runs.back().outputs[edge.output].empty();
    };
    for (const Edge& edge : workflow.edges) {
        if (edge.from == last && hasItems(edge))
            return edge.to;
    }
    for (const Edge& edge : workflow.edges) {
        if (hasItems(edge) && workflow.nodes[edge.to].runs.empty())
            return edge.to;
    }
    return last;
}

/// Gives the node in flight a run, so that its input can be shown.
void addLostRun(Workflow& workflow, int place)
{
    std::vector<NodeRun>& runs = workflow.nodes[place].runs;
    if (!runs.empty() && runs.back().hasFailed)
        return;
    NodeRun lost{.hasFailed = true};
    for (const Node& node : workflow.nodes) {
        if (!node.runs.empty())
            lost.startedAt = std::max(lost.startedAt, node.runs.back().startedAt + node.runs.back().durationMs);
    }
    for (const Edge& edge : workflow.edges) {
        const auto earlier = static_cast<int>(workflow.nodes[edge.from].runs.size());
        if (edge.to == place && edge.carriesItems() && earlier > 0)
            lost.sources.push_back({edge.from, earlier - 1, edge.output});
    }
    runs.push_back(std::move(lost));
}

void setOwnError(Execution& execution, const char* name, const QString& message)
{
    execution.ownError = std::make_shared<const Json>(Json{{"name", name}, {"message", json::from(message)}});
    execution.error = execution.ownError.get();
}

void markUnreadable(Execution& execution, const QString& why)
{
    execution.isReadable = false;
    setOwnError(execution, "UnreadableExecution", why);
}

/// Where n8n stored no error for a failure.
void supplyError(Execution& execution, const Json& body)
{
    const std::vector<Node>& nodes = execution.workflow.nodes;
    const qint64 limit = json::integer(json::at(body, "workflowData", "settings", "executionTimeout"));
    if (json::isTrue(json::at(body, "dataTooLargeToDisplay"))) {
        markUnreadable(execution, QString("n8n left the data out, because the run is too large (%1 kB)")
                                      .arg(json::integer(json::at(body, "jsonSizeBytes")) / 1000));
    } else if (const qint64 ranMs = execution.summary.stoppedAt - execution.summary.startedAt;
               execution.ending == Ending::TimedOut && !body.contains("workflowVersionId") &&
               (limit <= 0 || ranMs < (limit - 1) * 1000)) {
        setOwnError(execution, "TimeoutExecutionCancelledError",
                    "The run was stopped by a person, a time limit or a shutdown; this n8n does not record which");
    } else if (execution.ending == Ending::TimedOut) {
        setOwnError(execution, "TimeoutExecutionCancelledError",
                    limit > 0 ? QString("The workflow's time limit of %1 s ran out").arg(limit)
                              : "n8n cancelled the run, at the instance's time limit or at a shutdown");
    } else if (execution.ending == Ending::Crashed) {
        setOwnError(execution, "WorkflowCrashedError", "n8n crashed during the run");
    } else if (const int at = execution.stoppedAt;
               at >= 0 && !nodes[at].runs.empty() && nodes[at].runs.back().error->is_object()) {
        execution.error = nodes[at].runs.back().error;
    } else {
        markUnreadable(execution, json::at(body, "data").is_object() ? "n8n recorded no error for this failed run"
                                                                     : "The run came without its data");
    }
}

qint64 childOf(const Json& result)
{
    // A sub-workflow that has waited is named only by the run of the node that called it.
    const auto runs =
        json::elements(json::at(result, "runData", json::text(json::at(result, "lastNodeExecuted")).toStdString()));
    const Json& last = runs.empty() ? json::null() : runs.back();
    const qint64 named = json::integer(json::at(result, "error", "executionId"));
    const bool hasFailed = json::at(result, "error").is_object();
    return named != 0 || !hasFailed ? named : json::integer(json::at(last, "metadata", "subExecution", "executionId"));
}

void readResumePoint(Execution& execution, IndexedWorkflow& workflow, const Json& stack)
{
    for (const Json& entry : json::elements(stack))
        execution.pendingNodes << json::text(json::at(entry, "node", "name"));
    const Json& next = json::element(stack, 0);
    execution.resumesAt = workflow.placeOf(json::at(next, "node", "name"));
    if (execution.resumesAt < 0)
        return;
    execution.resumeInput = allItemsOf(json::at(next, "data"));
    execution.resumeInputs = static_cast<int>(listsOf(json::at(next, "data")).size());
    std::vector<NodeRun>& runs = workflow.workflow.nodes[execution.resumesAt].runs;
    if (!runs.empty() && runs.back().hasFailed && runs.back().sources.empty() && runs.back().input.empty())
        runs.back().input = execution.resumeInput;
    // After a sub-workflow that has waited, a retry only raises its error again.
    if (!json::at(next, "metadata", "resumeError").is_null())
        execution.resumesAt = -1;
}

} // namespace

RunSummary readSummary(const Json& row)
{
    RunSummary summary{.id = json::integer(json::at(row, "id")),
                       .status = statusOf(row),
                       .mode = json::text(json::at(row, "mode")),
                       .workflowId = json::text(json::at(row, "workflowId")),
                       .startedAt = timeOfIso(json::at(row, "startedAt")),
                       .stoppedAt = timeOfIso(json::at(row, "stoppedAt")),
                       .retryOf = json::integer(json::at(row, "retryOf")),
                       .retrySuccessId = json::integer(json::at(row, "retrySuccessId"))};
    // Some servers report an end before the start.
    if (summary.stoppedAt != 0)
        summary.stoppedAt = std::max(summary.stoppedAt, summary.startedAt);
    if (summary.retryOf >= summary.id)
        summary.retryOf = 0;
    return summary;
}

bool looksLikeExecution(const Json& body)
{
    const bool hasRun = body.contains("status") || body.contains("finished");
    return json::at(body, "data", "resultData").is_object() || (hasRun && json::integer(json::at(body, "id")) > 0);
}

Execution readExecution(std::shared_ptr<const Json> bodyAsRun)
{
    // Some checks follow the graph from each node.
    constexpr size_t maxNodes = 2000;
    if (json::elements(json::at(*bodyAsRun, "workflowData", "nodes")).size() > maxNodes) {
        Execution unread =
            unreadableExecution(readSummary(*bodyAsRun),
                                QString("Its workflow has more than the %1 nodes that Belay reads.").arg(maxNodes));
        unread.body = unread.bodyAsRun = std::move(bodyAsRun);
        return unread;
    }
    auto body = hasAddedNodes(json::at(*bodyAsRun, "workflowData"))
                    ? std::make_shared<const Json>(withoutAddedNodes(*bodyAsRun))
                    : bodyAsRun;
    const Json& data = json::at(*body, "data");
    const Json& result = json::at(data, "resultData");
    Execution execution{.summary = readSummary(*body), .error = &json::at(result, "error")};
    if (execution.summary.status == RunStatus::Unknown && execution.error->is_object() && !body->contains("status"))
        execution.summary.status = RunStatus::Error;
    execution.ending = endingOf(execution.summary, *execution.error);

    IndexedWorkflow workflow = readWorkflow(json::at(*body, "workflowData"));
    readRuns(workflow, json::at(result, "runData"));
    execution.modelCalls = readModelCalls(*body, execution.summary, workflow.workflow);
    readResumePoint(execution, workflow, json::at(data, "executionData", "nodeExecutionStack"));
    if (const Json& last = json::at(result, "lastNodeExecuted");
        last.is_string() && execution.ending != Ending::Succeeded)
        execution.stoppedAt = workflow.place(last.get_ref<const std::string&>());
    execution.workflow = std::move(workflow.workflow);
    if (execution.ending == Ending::TimedOut && execution.stoppedAt >= 0) {
        execution.stoppedAt = nodeInFlight(execution.workflow, execution.stoppedAt);
        addLostRun(execution.workflow, execution.stoppedAt);
    }

    // An error workflow names a parent too, but is no part of it.
    if (execution.summary.mode == "integrated")
        execution.parentId = json::integer(json::at(data, "parentExecution", "executionId"));
    execution.savesSuccesses =
        json::text(json::at(*body, "workflowData", "settings", "saveDataSuccessExecution")) != "none";
    execution.childId = childOf(result);
    if (execution.childId <= execution.summary.id)
        execution.childId = 0;
    if (execution.isFailure() && !execution.error->is_object())
        supplyError(execution, *body);
    execution.body = std::move(body);
    execution.bodyAsRun = std::move(bodyAsRun);
    return execution;
}

Execution unreadableExecution(const RunSummary& summary, const QString& why)
{
    Execution execution{.summary = summary, .ending = endingOf(summary, json::null())};
    markUnreadable(execution, why);
    return execution;
}

} // namespace belay::n8n
