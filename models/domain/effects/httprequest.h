#pragma once

#include "models/domain/json.h"

namespace belay::domain {

/// What an HTTP Request node of any version, or its tool variant, would send.
struct HttpRequest {
    /// In capitals; "{…}" where an expression gives it.
    QString method;
    /// Host and path, with "{…}" for each expression.
    QString endpoint;
    /// The name of an idempotency header that is sent with the same value on a replay.
    QString idempotencyHeader;
    bool paginates = false;

    /// Method and endpoint, without the parts of the path that look like a token.
    QString summary() const;
};

/// Versions 1 and 2 of the node have the old layout of parameters.
HttpRequest readHttpRequest(const Json& parameters, bool hasOldLayout);

} // namespace belay::domain
