#pragma once

#include "models/domain/classify/failurefacts.h"
#include "models/domain/errorclass.h"

#include <memory>

namespace belay::domain {

struct Diagnosis {
    ErrorClass errorClass = ErrorClass::Unknown;
    /// One line on what to do.
    QString advice;
    /// The id of the rule that decided; empty when none did.
    QString rule;
};

/// Applies the error table. Immutable, cheap to copy, and safe to share between threads.
class Classifier {
public:
    /// `userRules` is a list, or null; they are tried before the built-in ones.
    static Result<Classifier> create(const Json& userRules);

    Diagnosis classify(const FailureFacts& facts) const;

private:
    struct Table;
    std::shared_ptr<const Table> m_table;
};

} // namespace belay::domain
