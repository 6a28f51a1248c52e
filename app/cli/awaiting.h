#pragma once

#include "app/cli/cases.h"

#include <stop_token>

// For the commands that wait for n8n, case by case.
namespace belay::cli {

/// Waits for the replay, prints how it stands, and returns the exit status for that.
Status await(Call& call, const store::CaseRow& row, qint64 replayKey, const std::stop_token& stop);

/// As `forEachCase`. After an interruption, the cases not yet begun are left as they are.
Status forEachUntilInterrupted(Call& call,
                               const std::function<Status(const store::CaseRow&, const std::stop_token&)>& act);

} // namespace belay::cli
