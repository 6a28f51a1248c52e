#pragma once

#include "models/domain/readiness/design.h"

namespace belay::n8n {

/// The name and settings are those of `workflow`, the nodes those of `version`, which can be the workflow itself.
domain::Design readDesign(const Json& workflow, const Json& version);

/// Changes whenever `readDesign` could give another result.
QByteArray designDigest(const Json& workflow, const Json& version);

constexpr size_t maxExportedNodes = 10'000;

/// The workflows in an export: one, a list, the API's answer, a template's wrapper, or nodes copied from the editor.
/// They point into `document`. An error says what is wrong with it, and quotes nothing.
Result<std::vector<const Json*>> exportedWorkflows(const Json& document);

} // namespace belay::n8n
