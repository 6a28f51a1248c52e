#include "models/engine/bulk/batchfile.h"

#include "models/engine/rulecommands.h"
#include "models/store/audit.h"

#include <bit>

namespace belay::engine {
namespace {

using store::CausePhase;
using store::ItemStatus;

/// A cause stops when so many of its latest replays have not succeeded.
constexpr int failuresToStop = 3;
constexpr int replaysRemembered = 5;
/// An instance's causes all stop when so many replays in a row have not reached it.
constexpr int unsentToStop = 3;

bool isFailure(ItemStatus status)
{
    return status == ItemStatus::Failed || status == ItemStatus::Unknown || status == ItemStatus::NotSent;
}

QString whyTrialStops(ItemStatus status)
{
    if (status == ItemStatus::Unknown)
        return "The outcome of the trial is unknown. ";
    return status == ItemStatus::NotSent ? "The trial was not sent. " : "The trial failed. ";
}

} // namespace

BatchFile::BatchFile(store::Db& db, qint64 key, Actor actor)
    : m_db(db), m_batch(store::batch(db, key)), m_actor(actor), m_redactor(currentRules(db).redactor)
{
}

QString BatchFile::nameOf(qint64 key)
{
    return QString("Bulk replay %1").arg(key);
}

void BatchFile::log(const QString& action, const QString& text)
{
    append(action, {}, {}, text);
}

tl::unexpected<Error> BatchFile::refuse(const QString& why)
{
    log("refused", why);
    return fail(Error::Code::HeldBack, name() + ": " + why);
}

void BatchFile::setStatus(store::BatchStatus status, const QString& action, const QString& text)
{
    const store::BatchStatus before = std::exchange(m_batch.status, status);
    if (status == store::BatchStatus::Cancelled || status == store::BatchStatus::Done)
        m_batch.choice.edit.clear();
    store::saveBatch(m_db, m_batch);
    append(action, domain::nameOf(before), domain::nameOf(status), text);
}

void BatchFile::handTo(const QString& person, int pace)
{
    m_batch.runBy = person;
    if (std::exchange(m_batch.pace, pace) != pace)
        store::saveNextTurn(m_db, m_batch.key, 0);
    store::saveBatch(m_db, m_batch);
}

void BatchFile::eraseEdit()
{
    m_batch.choice.edit.clear();
    store::saveBatch(m_db, m_batch);
    log("bulk_edit_erased", "Nobody has resumed it for a day.");
}

bool BatchFile::record(const store::BatchItem& item, ItemStatus expected, const QString& outcome)
{
    if (!store::updateItem(m_db, item, expected, m_redactor.redact(outcome)))
        return false;
    const bool hasFailed = isFailure(item.status);
    const bool isUnsent = item.status == ItemStatus::NotSent;
    const bool hasOutcome = hasFailed || item.status == ItemStatus::Succeeded;
    if (hasOutcome && !isUnsent)
        store::clearUnsent(m_db, m_batch.key, item.instanceKey);

    store::BatchCause cause = store::batchCause(m_db, m_batch.key, item.causeKey);
    const bool isTrial = cause.phase == CausePhase::Untried || cause.phase == CausePhase::OnTrial;
    cause.unsent += isUnsent ? 1 : 0;
    if (hasOutcome)
        cause.recent = (cause.recent * 2 + (hasFailed ? 1 : 0)) % (1 << replaysRemembered);
    if (!store::nextItem(m_db, m_batch.key, item.causeKey))
        cause.phase = CausePhase::Spent;
    else if (isTrial && item.status == ItemStatus::UnderWay)
        cause.phase = CausePhase::OnTrial;
    else if (isTrial)
        cause.phase = item.status == ItemStatus::Succeeded ? CausePhase::Going : CausePhase::Untried;
    store::saveCause(m_db, cause);

    if (hasFailed && isTrial) {
        stop(item.instanceKey, item.causeKey, whyTrialStops(item.status) + outcome);
    } else if (hasFailed && std::popcount(static_cast<unsigned>(cause.recent)) >= failuresToStop) {
        stop(item.instanceKey, item.causeKey,
             QString("%1 of the last %2 replays did not succeed. ").arg(failuresToStop).arg(replaysRemembered) +
                 outcome);
    }
    if (isUnsent && store::unsentCount(m_db, m_batch.key, item.instanceKey) >= unsentToStop)
        stop(item.instanceKey, 0, QString("n8n did not take %1 replays in a row. ").arg(unsentToStop) + outcome);
    return true;
}

void BatchFile::stop(qint64 instance, qint64 causeKey, const QString& why)
{
    if (store::stopCauses(m_db, m_batch.key, instance, causeKey, m_redactor.redact(why)) > 0)
        log("bulk_stopped", causeKey == 0 ? why : store::causeTitle(m_db, causeKey) + ". " + why);
}

void BatchFile::append(const QString& action, const QString& before, const QString& after, const QString& text)
{
    const QString said = text.trimmed();
    store::appendAudit(m_db, {.isByEngine = m_actor == Actor::Engine,
                              .action = action,
                              .before = m_redactor.redact(before),
                              .after = m_redactor.redact(after),
                              .reason = m_redactor.redact(said.isEmpty() ? name() : name() + ": " + said)});
}

} // namespace belay::engine
