#pragma once

#include "app/cli/command.h"
#include "models/store/queue.h"

// How commands pick cases as `queue` does, and print them.
namespace belay::cli {

Parameter causeOption();
/// For a command that can also be told in another way which cases are meant.
Parameter anyCases();

/// `workflowOption` names the filter on a workflow: beside a replay's options, "--workflow" is taken.
std::vector<Parameter> filterOptions(const QString& workflowOption);
store::QueueFilter filterIn(Call& call, const QString& workflowOption);

/// With `groupSizes`, each case stands for so many of its cause.
void listCases(Call& call, std::span<const qint64> keys, const std::map<qint64, int>* groupSizes = nullptr);

} // namespace belay::cli
