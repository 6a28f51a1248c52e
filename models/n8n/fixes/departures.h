#pragma once

#include "models/domain/policy/policy.h"
#include "models/domain/runs/execution.h"

// Where a workflow in n8n departs from what its tier asks, and the small changes that mend that.
namespace belay::n8n {

enum class Setting { FlowTimeout, RequestTimeout, RetryOnFail, SaveFailures };
domain::Names namesOf(Setting);

/// It holds no text from the workflow but a node's id, so it can be stored.
struct Adjustment {
    Setting setting = Setting::FlowTimeout;
    /// Empty for a setting of the whole workflow.
    QString nodeId;
    /// JSON text; empty where the value is not there.
    QString before;
    QString after;

    bool operator==(const Adjustment&) const = default;
};
using Adjustments = std::vector<Adjustment>;

struct Departure {
    /// Neither is redacted.
    QString node;
    QString sentence;
    Adjustment fix;
};

std::vector<Departure> departuresOf(const domain::CurrentWorkflow& current, domain::Tier tier,
                                    const domain::TierRule& rule, const domain::EffectTable& effects);

/// Refuses where a value is no longer what it was `before`.
Result<Json> adjusted(Json workflow, const Adjustments& adjustments);

/// What takes back those of `done` that still stand in the workflow.
Adjustments undoing(const Adjustments& done, const Json& workflow);

QString toText(const Adjustments& adjustments);
Adjustments adjustmentsFromText(const QString& text);

} // namespace belay::n8n
