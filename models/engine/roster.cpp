#include "models/engine/roster.h"

#include "models/engine/holder.h"

namespace belay::engine {
namespace {

/// How many leases the watchers hold that can serve an instance.
struct WatcherShares {
    /// Empty unless it is one of them.
    std::optional<qint64> own;
    std::optional<qint64> leastOfOthers;
};

WatcherShares sharesIn(const Roster& roster, const QString& self, qint64 instance)
{
    WatcherShares shares;
    for (const store::Watcher& watcher : roster.watchers) {
        if (!watcher.canServe.contains(instance))
            continue;
        const qint64 share =
            std::ranges::count_if(roster.holders, [&](const auto& lease) { return lease.second == watcher.holder; });
        if (watcher.holder == self)
            shares.own = share;
        else
            shares.leastOfOthers = std::min(share, shares.leastOfOthers.value_or(share));
    }
    return shares;
}

} // namespace

bool Roster::isTurnToTake(const QString& self, qint64 instance) const
{
    const WatcherShares shares = sharesIn(*this, self, instance);
    return !holders.contains(instance) &&
           (!shares.leastOfOthers || (shares.own && *shares.own <= *shares.leastOfOthers));
}

bool Roster::isTurnToYield(const QString& self, qint64 instance) const
{
    const WatcherShares shares = sharesIn(*this, self, instance);
    return shares.leastOfOthers && (!shares.own || *shares.own > *shares.leastOfOthers + 1);
}

bool Roster::isAttended(qint64 instance) const
{
    return holders.contains(instance) || sharesIn(*this, {}, instance).leastOfOthers;
}

Roster rosterIn(store::Db& db)
{
    Roster roster{store::leaseHolders(db), store::watchers(db)};
    std::erase_if(roster.holders, [](const auto& lease) { return hasHolderDied(lease.second); });
    std::erase_if(roster.watchers, [](const store::Watcher& watcher) { return hasHolderDied(watcher.holder); });
    return roster;
}

} // namespace belay::engine
