#pragma once

#include "models/n8n/client.h"
#include "models/n8n/http.h"

namespace belay::n8n {

/// The `message` of an error in n8n's form; empty for any other body.
QString errorMessageIn(const std::string& body);

/// Why `response` is not the JSON that was asked for. It quotes nothing of the body.
ApiError diagnose(const Response& response, const QString& server, const Purpose& purpose);

} // namespace belay::n8n
