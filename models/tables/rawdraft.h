#pragma once

#include "models/domain/json.h"

#include <memory>

namespace belay::tables {

/// A value of a draft as JSON text, and the way back.
class RawDraft {
public:
    /// What the value is, which says what it must stay.
    enum class Shape { Any, Object, Items };

    struct Fault {
        QString message;
        /// In the text; -1 where it has no one place.
        qsizetype position = -1;
    };

    /// Whether its text is short enough for a text editor.
    static bool fits(const Json& value);

    RawDraft(const Json& value, Shape shape);

    /// A dropped item stands in it as null.
    QString text() const;

    /// The value as `typed` has it. Text is an expression where one stood at its place, or where it repeats one of
    /// the value's expressions word for word.
    tl::expected<Json, Fault> read(const QString& typed) const;

private:
    std::shared_ptr<const Json> m_value;
    Shape m_shape;
};

} // namespace belay::tables
