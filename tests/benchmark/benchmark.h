#pragma once

#include "models/domain/result.h"

#include <chrono>

namespace belay::benchmark {

using Clock = std::chrono::steady_clock;

inline constexpr char largeCase[] = "prod/1";

/// The same for the same arguments, but for its times, which end now. One of the executions is `largeCase`.
Result<> makeHistory(const QString& location, int executions, double failingShare);

/// Opens the window and works it. Prints a line for each figure: its name, its value and its unit, between tabs.
int driveWindow(int argc, char* argv[], const QString& location, Clock::time_point processStart);

inline double millisecondsSince(Clock::time_point start)
{
    return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

} // namespace belay::benchmark
