#pragma once

#include "models/domain/edit/edit.h"

// A draft is a document that a person is editing. Beside JSON's own values it holds expressions, so that no text can
// be taken for one, and a gap for each removed value, so that the others keep their places.
namespace belay::tables::draft {

enum class Type { Text, Number, Boolean, Null, Object, List, Expression, Removed };

Type typeOf(const Json& value);
/// Of a text, a number, a boolean or an expression; else empty.
QString textOf(const Json& value);

/// A number that does not read as one is kept as it was typed, and is a `Steps::problem`.
Json make(Type type, const QString& text = {});
/// As much of `value` as the other type can hold.
Json converted(const Json& value, Type type);
/// Why `text` cannot be sent as a number; empty if it can.
QString numberFault(const QString& text);

/// In parameters, each text that starts with "=" is an expression.
Json fromParameters(const Json& parameters);
/// As plain JSON, without the gaps.
Json plain(const Json& value);

/// Null where there is none.
const Json* member(const Json* object, std::string_view key);
const Json* element(const Json* list, size_t index);

struct Steps {
    domain::Edit edit;
    /// About the first value that cannot be sent; else empty.
    QString problem;
};
/// The fewest that turn one draft into the other. Both are the values at `pointer`.
Steps stepsBetween(const QString& node, const QString& pointer, const Json& shown, const Json& typed);

} // namespace belay::tables::draft
