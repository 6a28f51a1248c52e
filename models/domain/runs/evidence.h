#pragma once

#include "models/domain/runs/execution.h"

// The two parts of the evidence, before redaction.
namespace belay::domain {

Outline outlineOf(const Execution& execution, const EffectTable& effects);

/// Items past this are left out, those that went into the failed node last.
constexpr qint64 maxRunDataBytes = qint64{32} << 20;

struct RunData {
    /// See `rundata`.
    std::shared_ptr<Json> document;
    QStringList leftOut;
};

RunData runDataOf(const Execution& execution);

} // namespace belay::domain
