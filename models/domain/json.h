#pragma once

#include "models/domain/result.h"

#include <QStringList>

#include <nlohmann/json_fwd.hpp>

#include <span>
#include <string>
#include <string_view>
#include <utility>

namespace belay {

/// Keeps keys in the order n8n wrote them. Looking a key up takes linear time, so walk large objects instead.
using Json = nlohmann::ordered_json;

} // namespace belay

namespace belay::json {

/// Deeper values are replaced by a note: copying them would overflow the stack, and jq could not read what is printed.
constexpr size_t maxDepth = 100;

/// The only way text becomes JSON. Skips a byte order mark and repairs the lone surrogates that JavaScript writes.
/// An error gives the line and column, and never quotes the text.
Result<Json> parse(std::string_view text);

/// Never throws: invalid UTF-8 is replaced. `indent` below zero gives one line.
std::string dump(const Json& value, int indent = -1);

// Readers for documents of uncertain shape: whatever is missing or of another type reads as null, empty or zero.

const Json& null();
/// Follows keys, as in `at(body, "data", "resultData")`.
const Json& at(const Json& value, std::string_view key);
template <typename... Keys>
const Json& at(const Json& value, std::string_view key, std::string_view next, const Keys&... more)
{
    return at(at(value, key), next, more...);
}
const Json& element(const Json& array, size_t index);
std::span<const Json> elements(const Json& array);
std::span<const std::pair<const std::string, Json>> members(const Json& object);
/// A string as it is; a number or a boolean as it is written.
QString text(const Json& value);
QStringList texts(const Json& array);
/// A number, or a string of digits.
qint64 integer(const Json& value);
bool isTrue(const Json& value);

Json from(const QString& text);
Json from(const QStringList& texts);

} // namespace belay::json
