#pragma once

#include "app/cli/command.h"
#include "models/domain/json.h"
#include "models/store/approvals.h"

// What `show`, `approvals` and `approve` print of something that awaits approval.
namespace belay::cli {

Json toJson(Call& call, const store::Gate& gate);
Json toJson(Call& call, const store::Approval& approval);
void printApproval(Call& call, const store::Approval& approval);

} // namespace belay::cli
