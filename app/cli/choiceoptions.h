#pragma once

#include "app/cli/command.h"
#include "models/domain/verdict/plan.h"

// The options that say how to replay.
namespace belay::cli {

std::vector<Parameter> choiceOptions();
domain::ReplayChoice choiceOf(const Call& call);

} // namespace belay::cli
