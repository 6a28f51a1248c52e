#pragma once

#include "models/domain/runs/execution.h"

// What n8n's retry of one execution would do again. The text is not yet redacted.
namespace belay::domain {

/// A disabled node only passes items on.
NodeEffect effectOf(const Node& node, const EffectTable& effects);

bool hasFinishedWrite(const Node& node, const NodeEffect& effect);

/// The names of the nodes that finished a write, those of a failed sub-workflow included.
QStringList writesDone(const Execution& execution, const EffectTable& effects);

Verdict verdictOfRun(const Execution& execution, const EffectTable& effects);

/// "A", "A and B", "A, B and C"
QString listed(QStringList names);

} // namespace belay::domain
