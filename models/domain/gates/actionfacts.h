#pragma once

#include "models/domain/json.h"

namespace belay::domain {

/// What an approver looks at first. Each is empty where it cannot be found.
struct ActionFacts {
    QString recipient;
    QString amount;
    QString text;
};

/// Follows a fact that the node's parameters do not give: the node may send something else.
inline constexpr char fromItemNote[] = " (in the item)";

/// What a node's expressions can read.
struct ExpressionScope {
    /// `$json`; null where it is not known.
    const Json& item;
    /// A list of {"node", "item"}: the earlier nodes that gave just one item.
    const Json& earlier;
};

/// Whether `parameters` read from that node, as `$('Name')`.
bool readsFrom(const Json& parameters, const QString& node);

/// Goes by the names of fields: in the node's parameters, and for what those do not say, in `item`. Only plain
/// references such as `{{ $json.order.total }}` are filled in; any other expression stays as it is written.
ActionFacts actionFactsOf(const Json& parameters, const ExpressionScope& scope, const Json& item);

} // namespace belay::domain
