#pragma once

#include <QString>

// When n8n's database is reset, the runs that it loses make way for those that get their ids. Belay adds
// `lostRunsStep` to their ids at the first reset, twice that to those of the second, and so on.
namespace belay::domain {

inline constexpr qint64 lostRunsStep = 1'000'000'000'000;

constexpr bool isLostRun(qint64 id)
{
    return id >= lostRunsStep;
}

/// "12"; "12~1" for what was execution 12 until the first reset; "w7" for -7.
QString runNumber(qint64 id);

} // namespace belay::domain
