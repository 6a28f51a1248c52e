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

qint64 deadlineOf(Tier tier, qint64 failedAt)
{
    constexpr qint64 minutesToRespond[] = {5, 30, 24 * 60, 0, 0};
    const qint64 minutes = minutesToRespond[static_cast<int>(tier)];
    return minutes == 0 ? 0 : failedAt + minutes * 60'000;
}

qint64 sortKeyOf(CaseState state, Tier tier, qint64 failedAt, qint64 caseKey)
{
    const qint64 second = std::clamp<qint64>(failedAt / 1000, 0, lastSecond);
    const bool oldestFirst = isOpen(state) && deadlineOf(tier, failedAt) != 0;
    const qint64 band = isOpen(state) ? firstSortKey(tier) : firstClosedSortKey();
    return band | (oldestFirst ? second : lastSecond - second) << keyBits | caseKey;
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
