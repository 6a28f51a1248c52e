#pragma once

#include "models/domain/json.h"

#include <functional>
#include <vector>

namespace belay::domain {

/// One line of a diff.
struct Change {
    /// A node's name, "Input", or "Connections".
    QString subject;
    /// A JSON Pointer within it; empty for the whole.
    QString pointer;
    /// JSON text; empty where there is no value.
    QString before;
    QString after;

    bool operator==(const Change&) const = default;
};
using Changes = std::vector<Change>;

/// Visits the deepest places that differ. A missing value is a null pointer. The order of keys is no difference, and
/// lists of different lengths differ as a whole.
void forEachDifference(const Json& before, const Json& after,
                       const std::function<void(const QString& pointer, const Json* before, const Json* after)>& visit);

/// Give it redacted documents: a value on its own no longer shows that it is secret.
Changes changesBetween(const QString& subject, const Json& before, const Json& after);

/// For two workflows in n8n's form: nodes added, removed and changed, and connections. Positions, notes and ids do not
/// count. Give it redacted documents.
Changes workflowChanges(const Json& before, const Json& after);

/// `Send /url: "a" → "b"`, with long values shortened.
QString describe(const Change& change);

Json toJson(const Changes& changes);
Changes changesFromJson(const Json& stored);

/// On one line.
QString jsonText(const Json& value);
/// A key as a step of a JSON Pointer, with its slash.
QString pointerStep(std::string_view key);

} // namespace belay::domain
