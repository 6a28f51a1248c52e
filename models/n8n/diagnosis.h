#pragma once

#include "models/n8n/client.h"
#include "models/n8n/http.h"

namespace belay::n8n {

/// What a request was for, in the terms that an error needs.
struct Purpose {
    /// The API key scope that it takes.
    QString scope;
    /// "execution 42" for a request about one object; empty for a list, which cannot be missing.
    QString object;
};

/// Why `response` is not the JSON that was asked for. It quotes nothing of the body.
ApiError diagnose(const Response& response, const QString& server, const Purpose& purpose);

} // namespace belay::n8n
