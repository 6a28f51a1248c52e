#pragma once

#include "models/domain/cases/attempt.h"
#include "models/domain/workflows/businesskey.h"
#include "models/engine/workflows/workflowid.h"
#include "models/store/store.h"

#include <stop_token>

// Looks at one workflow, for anyone. These can wait for n8n, and all that they return is redacted.
namespace belay::engine {

struct WorkflowNode {
    // As in `domain::OutlineNode`.
    QString name;
    QString type;
    domain::Effect effect = domain::Effect::None;
    QString action;

    /// It is one of the nodes that make up an approval gate.
    bool isInGate = false;
    /// It gets its items from a gate, after an approval.
    bool followsGate = false;
    /// Another node hands it items, so a gate could stand before it.
    bool takesItems = false;
    /// Only its declaration is left.
    bool isGone = false;
    std::optional<domain::IdempotentNode> declaration;

    /// It has come to do something else than what was declared idempotent.
    bool hasLapsed() const;
};

/// As n8n's editor holds them now. It also takes note of the workflow's tags and gates.
Result<std::vector<WorkflowNode>> readNodes(store::Store& store, const WorkflowId& workflow,
                                            const std::stop_token& stop = {});

/// A real run to pick a business key from.
struct SampleRun {
    qint64 execution = 0;
    std::shared_ptr<const Json> data;
    /// They point into `data`.
    std::vector<domain::KeySource> sources;
};

/// The evidence of the workflow's latest case, or else one of its newest runs in n8n.
Result<SampleRun> sampleRun(store::Store& store, const WorkflowId& workflow, const std::stop_token& stop = {});

} // namespace belay::engine
