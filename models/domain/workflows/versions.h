#pragma once

#include "models/domain/json.h"

namespace belay::domain {

/// What live traffic runs: the published version in n8n's answer for a workflow, or else the draft.
inline const Json& versionInForce(const Json& workflow)
{
    const Json& published = json::at(workflow, "activeVersion");
    return json::elements(json::at(published, "nodes")).empty() ? workflow : published;
}

} // namespace belay::domain
