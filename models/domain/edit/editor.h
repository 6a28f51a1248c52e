#pragma once

#include "models/domain/edit/diff.h"
#include "models/domain/edit/edit.h"
#include "models/domain/redact/redactor.h"
#include "models/domain/runs/execution.h"

#include <map>

namespace belay::domain {

/// An edit, worked out for one run.
struct AppliedEdit {
    /// Redacted. Empty where the edit changes nothing.
    Changes changes;
    /// By node, with the hidden values put back.
    std::map<QString, std::shared_ptr<const Json>> parameters;
    /// For the list of input items; null where that stays as it is.
    std::shared_ptr<const Json> inputRecipe;
    /// For each item that goes in, its place in the original input, or -1.
    std::vector<qint64> itemOrigins;
};

/// Knows what a replay of `execution` in `workflow` lets a person change, and shows it to them redacted.
class Editor {
public:
    /// The first two must outlive it.
    Editor(const Execution& execution, const Workflow& workflow, bool fromStart, Redactor redactor);

    /// The nodes whose parameters can be changed: the failed one, then the others that the replay may run.
    const QStringList& nodes() const { return m_nodes; }
    /// Empty where the input can be edited.
    QString whyNoInput() const;

    /// A node's parameters, or for an empty name the input items.
    RedactedJson shown(const QString& node);

    /// Refuses with `Error::Code::BadInput`.
    Result<AppliedEdit> apply(const Edit& edit);

private:
    Json original(const QString& node) const;
    QString whyNotEditable(const QString& node) const;
    Result<> applyTo(const QString& node, const Edit& steps, AppliedEdit& applied);
    QString whyNotTheseItems(const Json& items, const std::vector<qint64>& origins) const;

    const Execution& m_execution;
    const Workflow& m_workflow;
    bool m_fromStart;
    Redactor m_redactor;
    Redaction m_redaction;
    QStringList m_nodes;
    /// The failed node's place in `m_workflow`, or -1.
    int m_failed = -1;
};

} // namespace belay::domain
