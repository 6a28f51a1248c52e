#pragma once

#include <string>

namespace belay::domain {

/// Stand for an expression in a skeleton: one that gives the same value on a replay, and any other.
constexpr char stableExpression = '\x01';
constexpr char otherExpression = '\x02';

/// A parameter's text with each `{{ }}` replaced by one of the marks above. Only text after a leading "=" has any.
std::string skeletonOf(std::string_view parameter);

} // namespace belay::domain
