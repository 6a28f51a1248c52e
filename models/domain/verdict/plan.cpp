#include "models/domain/verdict/plan.h"

#include <nlohmann/json.hpp>

namespace belay::domain {

QString Plan::headline() const
{
    const QString start = fromStart
                              ? "Run it again from the start"
                              : QString("Go on from %1 in execution %2")
                                    .arg(startsAt.isEmpty() ? "the failed node" : startsAt, QString::number(execution));
    const QString input = fromStart || items == 0 ? ""
                          : items == 1            ? "1 item and "
                                                  : QString("%1 items and ").arg(items);
    return start + ", with " + input +
           (workflow == WorkflowChoice::Original ? "the workflow as it ran" : "the current workflow") +
           (edits.empty() ? "" : ", edited") + (usesCopy ? ", in a temporary copy." : ".");
}

Json toJson(const Plan& plan)
{
    Json reused = Json::array();
    for (const ReusedResult& result : plan.reused) {
        reused.push_back(
            {{"node", json::from(result.node)}, {"at", result.at}, {"items", result.items}, {"wrote", result.wrote}});
    }
    return {{"execution", plan.execution},
            {"workflow", json::from(nameOf(plan.workflow))},
            {"from_start", plan.fromStart},
            {"starts_at", json::from(plan.startsAt)},
            {"items", plan.items},
            {"uses_copy", plan.usesCopy},
            {"repeats", json::from(plan.repeats)},
            {"edits", toJson(plan.edits)},
            {"checks", toJson(plan.verdict)},
            {"drift", toJson(plan.drift)},
            {"reused", std::move(reused)},
            {"fails_again", json::from(plan.failsAgain)}};
}

Plan planFromJson(const Json& stored)
{
    Plan plan{.execution = json::integer(json::at(stored, "execution")),
              .workflow =
                  fromName<WorkflowChoice>(json::text(json::at(stored, "workflow"))).value_or(WorkflowChoice::Original),
              .fromStart = json::isTrue(json::at(stored, "from_start")),
              .startsAt = json::text(json::at(stored, "starts_at")),
              .items = json::integer(json::at(stored, "items")),
              .usesCopy = json::isTrue(json::at(stored, "uses_copy")),
              .repeats = json::texts(json::at(stored, "repeats")),
              .edits = changesFromJson(json::at(stored, "edits")),
              .verdict = verdictFromJson(json::at(stored, "checks")),
              .drift = changesFromJson(json::at(stored, "drift")),
              .failsAgain = json::text(json::at(stored, "fails_again"))};
    for (const Json& result : json::elements(json::at(stored, "reused"))) {
        plan.reused.push_back({json::text(json::at(result, "node")), json::integer(json::at(result, "at")),
                               json::integer(json::at(result, "items")), json::isTrue(json::at(result, "wrote"))});
    }
    return plan;
}

} // namespace belay::domain
