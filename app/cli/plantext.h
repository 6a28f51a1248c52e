#pragma once

#include "app/cli/output.h"
#include "models/domain/verdict/plan.h"

namespace belay::cli {

/// To standard output, or with `printNotice` to standard error.
void printPlan(const domain::Plan& plan, void (*print)(const QString&) = printLine);

} // namespace belay::cli
