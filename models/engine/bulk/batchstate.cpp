#include "models/engine/bulk/batchstate.h"

#include "models/engine/casefile.h"
#include "models/store/instances.h"

namespace belay::engine {
namespace {

using store::CausePhase;
using store::Flight;
using store::ItemStatus;

constexpr int maxNotes = 5;

QStringList notesOf(store::Db& db, const BatchProgress& progress)
{
    const qint64 key = progress.batch.key;
    QStringList notes;
    const std::vector<store::BatchCause> stopped = store::batchCauses(db, key, CausePhase::Stopped, 0, 0);
    std::map<QString, int> alike;
    for (const store::BatchCause& cause : stopped)
        ++alike[cause.whyStopped];
    for (const store::BatchCause& cause : stopped) {
        const int count = std::exchange(alike[cause.whyStopped], 0);
        if (count > 0 && notes.size() < maxNotes) {
            notes << (count > 1 ? QString("%1 causes").arg(count) : store::causeTitle(db, cause.causeKey)) +
                         " stopped. " + cause.whyStopped;
        }
    }
    for (const Flight& flight : store::batchFlights(db, key)) {
        if (flight.isParked && notes.size() < maxNotes && progress.batch.status == store::BatchStatus::Running &&
            store::batchCause(db, key, flight.item.causeKey).phase == CausePhase::OnTrial) {
            notes << store::causeTitle(db, flight.item.causeKey) + " waits for its trial to end. " +
                         store::replay(db, flight.item.replayKey).outcome;
        }
    }
    for (const ItemStatus status : {ItemStatus::NotSent, ItemStatus::LeftOut}) {
        Tally reasons;
        for (const store::BatchItem& item : store::batchItems(db, key, status))
            reasons.add(item.outcome);
        for (const Tally::Line& line : reasons.lines(3)) {
            if (!notes.join(' ').contains(line.sentence))
                notes << counted(line.count, inWords(status)) + ": " + line.sentence;
        }
    }
    return notes;
}

} // namespace

bool hasLanded(store::Db& db, const Flight& flight)
{
    if (flight.status != store::ReplayStatus::Unknown)
        return hasEnded(flight.status);
    // After a restart, or a cut connection, the sync mostly finds the run within moments.
    return store::instanceWithKey(db, flight.item.instanceKey).sync.completeAt > flight.changedAt + 2000 ||
           db.now() > flight.changedAt + 30'000;
}

bool hasCausesReady(store::Db& db, qint64 batchKey)
{
    return !store::batchCauses(db, batchKey, CausePhase::Untried, 0, 1).empty() ||
           !store::batchCauses(db, batchKey, CausePhase::Going, 0, 1).empty();
}

int BatchProgress::count(ItemStatus status) const
{
    return counts.contains(status) ? counts.at(status) : 0;
}

int BatchProgress::total() const
{
    int sum = 0;
    for (const auto& entry : counts)
        sum += entry.second;
    return sum;
}

int BatchProgress::settled() const
{
    return total() - count(ItemStatus::Waiting) - count(ItemStatus::UnderWay);
}

QString BatchProgress::words() const
{
    using enum ItemStatus;
    const std::pair<ItemStatus, const char*> order[] = {
        {Succeeded, "succeeded"},
        {Failed, "failed"},
        {Unknown, "with an unknown outcome"},
        {ApprovalRequested, "put up for approval"},
        {NotSent, "not sent"},
        {LeftOut, "left out"},
        {UnderWay, "under way"},
        {Waiting, batch.status == store::BatchStatus::Running ? "to go" : "not begun"}};
    QStringList parts;
    for (const auto& [status, words] : order) {
        if (count(status) > 0)
            parts << counted(count(status), words);
    }
    return parts.join(", ");
}

BatchProgress progressOf(store::Db& db, qint64 batchKey)
{
    BatchProgress progress{store::batch(db, batchKey), store::itemCounts(db, batchKey)};
    progress.notes = notesOf(db, progress);
    progress.isIdle = isIdle(db, batchKey);
    const bool isHalted = progress.batch.status != store::BatchStatus::Running ||
                          !store::batchCauses(db, batchKey, CausePhase::Stopped, 0, 1).empty();
    progress.canResume = isHalted && !progress.batch.hasLostEdit() && store::hasItemsLeft(db, batchKey);
    progress.batch.choice.edit.clear();
    return progress;
}

bool isIdle(store::Db& db, qint64 batchKey)
{
    const bool isRunning = store::batch(db, batchKey).status == store::BatchStatus::Running;
    if (isRunning && hasCausesReady(db, batchKey))
        return false;
    const std::vector<Flight> flights = store::batchFlights(db, batchKey);
    // A running batch with nothing under way is about to end, if there is an engine to end it.
    return flights.empty() ? !isRunning || store::instances(db).empty()
                           : std::ranges::all_of(flights, &Flight::isParked);
}

} // namespace belay::engine
