#pragma once

#include "models/domain/classify/classifier.h"
#include "models/domain/effects/effecttable.h"
#include "models/domain/redact/redactor.h"

namespace belay::domain {

/// The three tables, with a user's additions. Cheap to copy, and safe to share between threads.
struct Rules {
    Classifier classifier;
    EffectTable effects;
    Redactor redactor;

    /// `document` is JSON, `{"errors": [], "effects": [], "redaction": []}`, or empty for the built-in rules alone.
    static Result<Rules> create(const QString& document);
};

} // namespace belay::domain
