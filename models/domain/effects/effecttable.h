#pragma once

#include "models/domain/json.h"
#include "models/domain/names.h"

#include <memory>

namespace belay::domain {

/// What running a node does outside its own run.
enum class Effect {
    /// Only moves or reshapes items, or starts the run.
    None,
    Read,
    /// Calls a model: costs money, changes nothing.
    Model,
    Write,
    /// A write that reaches a person or moves money.
    Send,
    /// Whatever the sub-workflow does.
    SubWorkflow,
    /// Not in the table; counts as a write.
    Unknown,
};
Names namesOf(Effect);

/// Whether running it twice can do harm.
bool mayWrite(Effect effect);

struct NodeEffect {
    Effect effect = Effect::Unknown;
    /// What it does, in a few words: "POST api.example.com/v1/payments", "message: post". Not yet redacted.
    QString action;
    /// The header or field with an idempotency key that has the same value on a replay; empty without one.
    QString idempotencyKey;
    /// The node can make several writes for one item, so some may have gone through before the one that failed.
    bool writesInSteps = false;
    /// For a sub-workflow: its id, where the parameters name one.
    QString calledWorkflowId;
};

/// Applies the table of node types and operations. Immutable, cheap to copy, and safe to share between threads.
class EffectTable {
public:
    /// `userRules` is a list, or null; they are tried before the built-in ones.
    static Result<EffectTable> create(const Json& userRules);

    /// `parameters` may leave out n8n's defaults. An agent's own effect is Model: its tools are nodes of their own.
    NodeEffect effectOf(const QString& nodeType, double typeVersion, const Json& parameters) const;

private:
    struct Table;
    std::shared_ptr<const Table> m_table;
};

} // namespace belay::domain
