#pragma once

#include "models/domain/json.h"

namespace belay::domain {

/// What an approver looks at first. Each is empty where it cannot be found.
struct ActionFacts {
    QString recipient;
    QString amount;
    QString text;
};

/// A node's parameters as they are for `item`. Only plain references such as `{{ $json.order.total }}` are filled in;
/// any other expression stays as it is written.
Json resolvedParameters(const Json& parameters, const Json& item);

/// Goes by the names of fields: in the node's parameters, and for what those do not say, in the item.
ActionFacts actionFactsOf(const Json& parameters, const Json& item);

} // namespace belay::domain
