#pragma once

#include "models/domain/json.h"
#include "models/domain/names.h"

namespace belay::domain {

/// One change that a person typed, for one replay. It is not redacted.
struct EditStep {
    enum class Kind {
        /// Text in the value stays text, whatever it starts with. An input item that is set to null is dropped.
        Set,
        /// The value is a string that n8n evaluates, with its leading "=". Only for parameters.
        SetExpression,
        Remove,
    };

    Kind kind = Kind::Set;
    /// The node whose parameters change; empty for the list of the failed node's input items.
    QString node;
    /// A JSON Pointer into the document as it was shown: no step moves what another points at.
    QString pointer;
    /// JSON text. A mask in it stands for the value that it hid at that place.
    QString value;

    bool operator==(const EditStep&) const = default;
};
Names namesOf(EditStep::Kind);

using Edit = std::vector<EditStep>;

constexpr qsizetype maxEditLength = 1 << 20;

/// The fewest steps that turn `shown` into `typed`, so that they fit other runs too. An expression that was changed
/// stays one; no other text becomes one.
Edit stepsBetween(const QString& node, const Json& shown, const Json& typed);

/// Refuses what is wrong whatever the run: a bad pointer, bad JSON, a number that n8n would round, too much text.
Result<> checkEdit(const Edit& edit);

/// For storing. No steps give no text.
QString toText(const Edit& edit);
Edit editFromText(const QString& text);

} // namespace belay::domain
