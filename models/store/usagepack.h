#pragma once

#include "models/domain/costs/tokens.h"
#include "models/domain/durations.h"
#include "models/store/costs.h"

#include <array>

// The packed columns of `run_usage` and `usage_days`: rows of whole numbers, seven bits to a byte. Only for usage.cpp
// and costs.cpp.
namespace belay::store::pack {

constexpr qint64 quarterMs = costQuarterMs;

struct Call {
    /// Ids in `usage_names`.
    qint64 model = 0;
    qint64 provider = 0;
    qint64 address = 0;
    /// Since the run's first call.
    qint64 after = 0;
    qint64 place = 0;
    domain::Tokens tokens;
    bool isEstimate = false;
    /// The cost is not from the price table.
    bool isStated = false;
    std::optional<domain::Money> cost;

    bool isUncounted() const { return !isStated && tokens.input + tokens.output == 0; }
    bool operator==(const Call&) const = default;
};
using Calls = std::vector<Call>;

QByteArray packCalls(const Calls& calls);
Calls unpackCalls(const QByteArray& bytes);

/// Sums that wrap around, so that what was added can always be taken out again.
struct Sums {
    enum Figure {
        Runs,
        /// A run is in these only under its first model.
        FirstRuns,
        CallCount,
        Input,
        Output,
        Cached,
        Cost,
        EstimatedTokens,
        EstimatedCost,
        UnpricedCalls,
        UnpricedTokens,
        UncountedCalls,
        Count
    };
    std::array<quint64, Count> figures{};

    Sums& operator+=(const Sums& other);
    Sums& operator-=(const Sums& other);
    bool operator==(const Sums&) const = default;

    /// `runs` is the figure to count runs by.
    Spend spend(bool isLost, Figure runs = FirstRuns) const;
};

/// One run's calls, by model.
std::map<qint64, Sums> sumsOf(const Calls& calls);
Spend spendOf(const Calls& calls, bool isLost);

/// Twice the quarter of the day, plus 1 for failed runs and retries.
using Slot = int;
using Quarters = std::map<Slot, Sums>;

/// Leaves out the empty ones.
QByteArray packQuarters(const Quarters& quarters);
/// In the order of the slots.
void eachQuarter(const QByteArray& bytes, const std::function<void(Slot, const Sums&)>& visit);

std::map<qint64, QString> names(Db& db);

} // namespace belay::store::pack
