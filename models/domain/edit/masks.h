#pragma once

#include "models/domain/json.h"

#include <optional>

namespace belay::domain {

/// `typed` as a list of texts and, for each mask in it, the `[start, length]` in `original` that it hid in `shown`.
/// Both count UTF-16 units. Nothing where a mask could stand for more than one text, or for none.
std::optional<Json> piecesOf(const QString& typed, const QString& shown, const QString& original);

/// The label of a mask that `redacted` has beyond those of `typed`, unless it hides only personal data; else empty.
QString credentialIn(const Json& typed, const Json& redacted);

} // namespace belay::domain
