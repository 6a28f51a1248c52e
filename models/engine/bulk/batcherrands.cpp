#include "models/engine/alarm.h"
#include "models/engine/bulk/batchfile.h"
#include "models/engine/bulk/batchstate.h"
#include "models/engine/casecommands.h"
#include "models/engine/errand.h"
#include "models/engine/guards.h"
#include "models/engine/replaycommands.h"
#include "models/store/casedetail.h"
#include "models/store/executions.h"

namespace belay::engine {
namespace {

using namespace domain;
using store::BatchStatus;
using store::CausePhase;
using store::Flight;
using store::ItemStatus;
using store::ReplayStatus;

/// So many of a batch's replays can await n8n's answer at once. Edited ones take turns at the draft anyway.
constexpr int maxInFlight = 4;
constexpr qint64 heartbeatMs = 5 * 60'000;
/// A batch that no engine has looked after for so long may no longer be what its author wants.
constexpr qint64 maxUnattendedMs = 60 * 60'000;
constexpr qint64 editKeptMs = 24 * 3'600'000;
/// The engine asks for errands about this often, so a shorter wait for the pace is the errand's own.
constexpr qint64 maxWaitMs = 120;

/// What the holder of one instance's lease has to do for a batch now.
struct Chores {
    store::Batch batch;
    std::vector<Flight> landed;
    /// How long nobody has looked after the causes that could go on; 0 without any.
    qint64 unattendedMs = 0;
    bool isAtEnd = false;
    bool isEditOverdue = false;
    std::optional<store::BatchItem> next;
    qint64 waitMs = 0;

    bool needsWriting() const { return !landed.empty() || unattendedMs > heartbeatMs || isAtEnd || isEditOverdue; }
};

Chores choresOf(store::Db& db, const Shift& shift, qint64 key)
{
    Chores chores{store::batch(db, key)};
    const store::Batch& batch = chores.batch;
    const qint64 instance = shift.lease.instance;
    const std::vector<Flight> flights = store::batchFlights(db, key);
    std::ranges::copy_if(flights, std::back_inserter(chores.landed),
                         [&](const Flight& one) { return hasLanded(db, one); });
    chores.isEditOverdue =
        batch.status == BatchStatus::Stopped && !batch.choice.edit.empty() && batch.changedAt < db.now() - editKeptMs;
    if (batch.status != BatchStatus::Running)
        return chores;

    chores.isAtEnd = flights.empty() && !hasCausesReady(db, key);
    const bool hasRoom = std::ranges::count(flights, false, &Flight::isParked) < (batch.hasEdit ? 1 : maxInFlight);
    chores.waitMs = batch.nextAt - db.now();
    // Every cause has its trial before the bulk of any.
    for (const CausePhase phase : {CausePhase::Untried, CausePhase::Going, CausePhase::OnTrial}) {
        for (const store::BatchCause& cause : store::batchCauses(db, key, phase, instance, 1)) {
            chores.unattendedMs = db.now() - cause.seenAt;
            if (phase != CausePhase::OnTrial && hasRoom && chores.waitMs <= maxWaitMs && shift.isSyncing)
                chores.next = store::nextItem(db, key, cause.causeKey);
            return chores;
        }
    }
    return chores;
}

/// The version of a case that a replay which was not sent has left as it was; else 0.
qint64 versionIfUntouched(store::Db& db, const store::Replay& replay)
{
    const store::CaseRow row = store::caseRow(db, replay.caseKey);
    const Attempts attempts = store::attemptsOf(db, row.key);
    const Attempt* latest = latestFailure(attempts);
    const bool isUntouched = row.state == CaseState::PendingManual && latest && latest->run.id == replay.execution &&
                             store::latestReplay(db, row.key)->key == replay.key;
    // Without a risk to show for it, a replay was held back for the moment only, as when no engine took it up.
    const bool mayGoLater =
        replay.status == ReplayStatus::NotSent || store::caseVerdict(db, row, attempts).safety() == Safety::Safe;
    return isUntouched && mayGoLater ? row.version : 0;
}

void land(store::Db& db, BatchFile& file, const Flight& flight)
{
    store::BatchItem item = flight.item;
    item.status = ItemStatus::Unknown;
    if (flight.isGone) {
        file.record(item, ItemStatus::UnderWay, "It has joined the case of the workflow that called it.");
        return;
    }
    const store::Replay replay = store::replay(db, item.replayKey);
    const ReplayStatus status = replay.status;
    if (status == ReplayStatus::Succeeded || status == ReplayStatus::Failed) {
        item.status = status == ReplayStatus::Succeeded ? ItemStatus::Succeeded : ItemStatus::Failed;
    } else if (status == ReplayStatus::NotSent || status == ReplayStatus::HeldBack) {
        item.caseVersion = versionIfUntouched(db, replay);
        item.status = item.caseVersion == 0 ? ItemStatus::LeftOut : ItemStatus::NotSent;
    }
    file.record(item, ItemStatus::UnderWay, replay.outcome);
}

void keepBooks(store::Db& db, const Shift& shift, qint64 key)
{
    store::requireLease(db, shift.lease);
    const Chores chores = choresOf(db, shift, key);
    BatchFile file(db, key, Actor::Engine);
    for (const Flight& flight : chores.landed)
        land(db, file, flight);
    if (chores.unattendedMs > maxUnattendedMs)
        file.stop(shift.lease.instance, 0, "Belay did not run for over an hour. Resume it if it is still wanted.");
    else if (chores.unattendedMs > heartbeatMs)
        store::saveCausesSeen(db, key, shift.lease.instance);
    if (chores.isEditOverdue)
        file.eraseEdit();
    if (choresOf(db, shift, key).isAtEnd) {
        const BatchStatus status = store::hasItemsLeft(db, key) ? BatchStatus::Stopped : BatchStatus::Done;
        const BatchProgress outcome{{.status = status}, store::itemCounts(db, key)};
        file.setStatus(status, "bulk_ended", outcome.words() + '.');
    }
}

/// Asks for the replay of one item. Whatever else happens meanwhile, the item is taken only in the transaction that
/// commits its replay, and only if it is still the one whose turn it is.
class Turn {
public:
    Turn(store::Store& store, const Shift& shift, const Chores& chores)
        : m_store(store), m_shift(shift), m_batch(chores.batch), m_item(*chores.next)
    {
    }

    Result<> take(const std::stop_token& stop)
    {
        ReplayRequest request{.choice = m_batch.choice,
                              .reason = QString("%1 by %2. %3")
                                            .arg(BatchFile::nameOf(m_batch.key), m_batch.runBy, m_batch.reason)
                                            .left(maxReasonLength),
                              .seenVersion = m_item.caseVersion,
                              .onBehalfOf = m_batch.runBy,
                              .onCommit = [this](store::Db& db, qint64 replayKey) { commit(db, replayKey); }};
        const Result<> prepared = m_store.read([&](store::Db& db) {
            if (const QString why = whyNotAllowed(db, m_batch.runBy, Role::Operator); !why.isEmpty())
                halt(0, why);
            request.id = store::caseRow(db, m_item.caseKey).id;
        });
        const Result<qint64> requested = prepared.and_then([&] { return requestReplay(m_store, request, stop); });
        if (requested || stop.stop_requested())
            return {};
        return m_store.write([&](store::Db& db) { giveUp(db, requested.error()); });
    }

private:
    bool isStillDue(store::Db& db) const
    {
        store::requireLease(db, m_shift.lease);
        const Chores chores = choresOf(db, m_shift, m_batch.key);
        // A replay that has just ended may stop the cause, and a resumption makes the batch another person's.
        const bool isUndecided = std::ranges::any_of(
            chores.landed, [](const Flight& flight) { return flight.status != ReplayStatus::Succeeded; });
        return chores.next && chores.next->caseKey == m_item.caseKey && chores.waitMs <= 0 && !isUndecided &&
               chores.unattendedMs <= maxUnattendedMs && chores.batch.runBy == m_batch.runBy;
    }

    [[noreturn]] void halt(qint64 causeKey, const QString& why)
    {
        m_halt = {causeKey, why};
        throw store::Abort{{Error::Code::HeldBack, why}};
    }

    void commit(store::Db& db, qint64 replayKey)
    {
        m_isOvertaken = !isStillDue(db);
        if (m_isOvertaken)
            throw store::Abort{{Error::Code::HeldBack, "It is no longer this case's turn."}};
        const store::Replay replay = store::replay(db, replayKey);
        store::BatchCause cause = store::batchCause(db, m_batch.key, m_item.causeKey);
        if (m_batch.choice.workflow == WorkflowChoice::Current) {
            if (cause.phase == CausePhase::Going && !cause.workflowVersion.isEmpty() &&
                cause.workflowVersion != replay.workflowVersion)
                halt(m_item.causeKey, "The workflow has been changed since its trial.");
            cause.workflowVersion = replay.workflowVersion;
            store::saveCause(db, cause);
        }
        store::BatchItem item = m_item;
        item.replayKey = replayKey;
        const bool isRequest = replay.status == ReplayStatus::AwaitingApproval;
        item.status = isRequest ? ItemStatus::ApprovalRequested : ItemStatus::UnderWay;
        BatchFile(db, m_batch.key, Actor::Engine).record(item, ItemStatus::Waiting, {});
        if (!isRequest && m_batch.pace > 0)
            store::saveNextTurn(db, m_batch.key, db.now() + 60'000 / m_batch.pace);
    }

    void giveUp(store::Db& db, const Error& error)
    {
        if (m_isOvertaken || !isStillDue(db))
            return;
        BatchFile file(db, m_batch.key, Actor::Engine);
        if (m_halt)
            return file.stop(m_item.instanceKey, m_halt->first, m_halt->second);
        m_item.status = error.code == Error::Code::Failed ? ItemStatus::NotSent : ItemStatus::LeftOut;
        file.record(m_item, ItemStatus::Waiting, error.message);
    }

    store::Store& m_store;
    Shift m_shift;
    store::Batch m_batch;
    store::BatchItem m_item;
    bool m_isOvertaken = false;
    /// The cause to stop, or 0 for all, and why.
    std::optional<std::pair<qint64, QString>> m_halt;
};

/// One step, and no more: an engine that is winding down waits for its errands.
Result<> tend(store::Store& store, const Shift& shift, qint64 key, const std::stop_token& stop)
{
    const auto look = [&] { return store.read([&](store::Db& db) { return choresOf(db, shift, key); }); };
    Result<Chores> chores = look();
    if (chores && chores->needsWriting())
        chores = store.write([&](store::Db& db) { keepBooks(db, shift, key); }).and_then(look);
    if (!chores || !chores->next)
        return chores.map([](const Chores&) {});
    Alarm().sleep(std::chrono::milliseconds(chores->waitMs + 1), stop);
    return stop.stop_requested() ? Result<>() : Turn(store, shift, *chores).take(stop);
}

} // namespace

Errands batchErrands(store::Db& db, const Shift& shift)
{
    Errands errands;
    const std::vector<qint64> keys = store::batchesToTend(db, db.now() - editKeptMs);
    for (const qint64 key : std::set(keys.begin(), keys.end())) {
        if (const Chores chores = choresOf(db, shift, key); chores.needsWriting() || chores.next) {
            errands.push_back({BatchFile::nameOf(key), [shift, key](store::Store& store, const std::stop_token& stop) {
                                   return tend(store, shift, key, stop);
                               }});
        }
    }
    return errands;
}

} // namespace belay::engine
