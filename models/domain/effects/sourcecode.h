#pragma once

#include <string_view>

namespace belay::domain {

enum class SqlShape {
    /// One SELECT that calls only well-known functions, with expressions only where a value stands.
    PlainSelect,
    OneStatement,
    /// Several statements, or text of which that cannot be ruled out.
    Script,
};

/// `query` is the parameter as stored, and may hold expressions.
SqlShape sqlShapeOf(std::string_view query);

/// Whether JavaScript or Python source names a way out of its sandbox: requests, files, modules, evaluated text.
bool mayReachOutside(std::string_view source);

} // namespace belay::domain
