#include "models/domain/cases/tier.h"

#include <algorithm>

namespace belay::domain {
namespace {

constexpr int keyBits = 28;
constexpr int timeBits = 32;
constexpr qint64 lastSecond = (qint64{1} << timeBits) - 1;

} // namespace

Names namesOf(Tier)
{
    static constexpr const char* names[] = {"L1", "L2", "L3", "unassigned", "L4"};
    return names;
}

bool needsApproval(Tier tier)
{
    return tier == Tier::L1;
}

qint64 sortKeyOf(const Standing& standing, qint64 caseKey)
{
    const auto second = [](qint64 ms) { return std::clamp<qint64>(ms / 1000, 0, lastSecond); };
    const qint64 newestFirst = lastSecond - second(standing.failedAt);
    if (!isOpen(standing.state))
        return firstClosedSortKey() | newestFirst << keyBits | caseKey;
    // Divided, any time falls in the 1970s: ahead of every deadline, and still oldest first.
    const qint64 place = standing.isUrgent        ? second(standing.failedAt) / 16
                         : standing.deadline != 0 ? second(standing.deadline)
                                                  : newestFirst;
    return firstSortKey(standing.tier) | place << keyBits | caseKey;
}

qint64 caseKeyIn(qint64 sortKey)
{
    return sortKey & ((qint64{1} << keyBits) - 1);
}

qint64 firstSortKey(Tier tier)
{
    return static_cast<qint64>(tier) << (keyBits + timeBits);
}

qint64 firstClosedSortKey()
{
    return static_cast<qint64>(namesOf(Tier{}).size()) << (keyBits + timeBits);
}

} // namespace belay::domain
