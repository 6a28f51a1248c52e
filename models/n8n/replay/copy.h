#pragma once

#include "models/domain/json.h"

#include <memory>

// A temporary copy of a workflow, for a replay that n8n's retry cannot make. It starts at a webhook of its own, and
// nodes that only give back a recorded result take the place of those that are not to run again.
namespace belay::n8n {

struct Copy {
    /// Without a name.
    std::shared_ptr<const Json> workflow;
    /// The body for its webhook. The results travel here, so that the copy holds no run's data.
    std::shared_ptr<const Json> results;
};

struct CopySource {
    /// What is to run, with the names that the run knows.
    const Json& workflow;
    const Json& execution;
    /// The workflow's own, for expressions that ask.
    QString id;
    QString name;
    /// The trigger, for a copy that runs from the start; empty for one that goes on from the failed node.
    QString trigger;
};

/// An error says what a copy cannot reproduce exactly.
Result<Copy> copyOf(const CopySource& source);

/// The body that creates it, with `token` as its webhook's path and in its name.
Json namedCopy(Json workflow, const QString& token);
QString copyName(const QString& token);

} // namespace belay::n8n
