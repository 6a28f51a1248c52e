#include "models/engine/rounds.h"

#include "models/engine/alarm.h"

#include <map>

namespace belay::engine {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

struct Round {
    RoundLane lane;
    /// From the end of one to the start of the next.
    Clock::duration rest;
    Result<> (*run)(store::Store&, const Shift&, const std::stop_token&);
};

constexpr Round rounds[] = {
    {RoundLane::Checks, 3s, zeroItemRound},  {RoundLane::Checks, 3s, limitRound},
    {RoundLane::Checks, 5s, stuckRunRound},  {RoundLane::Checks, 10s, scheduleRound},
    {RoundLane::Checks, 10s, healthRound},   {RoundLane::Checks, 60s, reportRound},
    {RoundLane::Imports, 2s, logTableRound}, {RoundLane::Imports, 5min, retentionRound},
};

} // namespace

void runRounds(const QString& location, const Shift& shift, RoundLane lane, const std::stop_token& stop)
{
    std::unique_ptr<store::Store> store;
    std::map<const Round*, Clock::time_point> dueAt;
    do {
        if (!store)
            store = store::Store::open(location).value_or(nullptr);
        for (const Round& round : rounds) {
            if (!store || round.lane != lane || Clock::now() < dueAt[&round] || stop.stop_requested())
                continue;
            // Each saves its own trouble where people see it, and is tried again in its turn.
            round.run(*store, shift, stop);
            dueAt[&round] = Clock::now() + round.rest;
        }
        if (shift.isStanding)
            Alarm().sleep(500ms, stop);
    } while (shift.isStanding && !stop.stop_requested());
}

} // namespace belay::engine
