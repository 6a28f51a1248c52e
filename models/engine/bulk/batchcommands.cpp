#include "models/engine/bulk/batchcommands.h"

#include "models/engine/bulk/batchfile.h"
#include "models/engine/guards.h"
#include "models/engine/replaycommands.h"
#include "models/engine/rulecommands.h"

namespace belay::engine {
namespace {

using namespace domain;
using store::BatchStatus;
using store::ItemStatus;

Result<> checkPace(int pace)
{
    if (pace < 0 || pace > maxPace)
        return fail(Error::Code::BadInput, QString("The pace is at most %1 replays a minute.").arg(maxPace));
    return {};
}

Result<> checkEditOnRealCase(store::Store& store, const BulkPreview& preview, const std::stop_token& stop)
{
    if (preview.choice.edit.empty() || preview.items.empty())
        return {};
    return store.read([&](store::Db& db) { return store::caseRow(db, preview.items.front().caseKey).id; })
        .and_then([&](const RunId& id) { return previewReplay(store, id, preview.choice, stop); })
        .map([](const Plan&) {});
}

QString termsOf(const store::Batch& batch)
{
    return QString("%1, with the %2 workflow%3%4")
        .arg(paceInWords(batch.pace), nameOf(batch.choice.workflow), batch.choice.fromStart ? ", from the start" : "",
             batch.hasEdit ? ", edited" : "");
}

template <typename Change>
Result<> changeBatch(store::Store& store, qint64 key, const QString& what, const QString& reason, Change change)
{
    return checkReason(reason, false).and_then([&] {
        return store.write([&](store::Db& db) {
            BatchFile file(db, key, Actor::Person);
            return requireRole(db, Role::Operator, what + " a bulk replay").and_then([&] { return change(db, file); });
        });
    });
}

void withdraw(store::Db& db, BatchFile& batch, store::BatchItem item)
{
    const std::optional<store::Replay> replay = store::liveReplay(db, item.caseKey);
    const bool isRequest = item.status == ItemStatus::ApprovalRequested;
    const auto unsent = isRequest ? store::ReplayStatus::AwaitingApproval : store::ReplayStatus::Queued;
    if (!replay || replay->key != item.replayKey || replay->status != unsent)
        return;
    CaseFile file(db, store::caseRow(db, item.caseKey), Actor::Person);
    file.advance(*replay, store::ReplayStatus::HeldBack, isRequest ? Event::ApprovalVoided : Event::ReplayNotSent,
                 batch.name() + " was cancelled before this was sent.");
    item.caseVersion = file.row().version;
    const ItemStatus before = std::exchange(item.status, ItemStatus::Waiting);
    store::updateItem(db, item, before, {});
}

} // namespace

QString paceInWords(int pace)
{
    if (pace == 0)
        return "as fast as n8n answers";
    if (pace % 60 == 0)
        return pace == 60 ? "one a second" : QString("%1 a second").arg(pace / 60);
    if (pace > 1 && 60 % pace == 0)
        return QString("one every %1 seconds").arg(60 / pace);
    return pace == 1 ? "one a minute" : QString("%1 a minute").arg(pace);
}

Result<qint64> startBatch(store::Store& store, const BulkPreview& preview, int pace, const QString& reason,
                          const std::stop_token& stop)
{
    const auto start = [&](store::Db& db) -> Result<qint64> {
        if (const Result<> allowed = requireRole(db, Role::Operator, "bulk replay"); !allowed)
            return fail(allowed.error());
        std::vector<store::BatchItem> items = preview.items;
        const std::set<qint64> taken = store::casesInRunningBatches(db);
        std::erase_if(items, [&](const store::BatchItem& item) { return taken.contains(item.caseKey); });
        if (items.empty()) {
            return fail(Error::Code::HeldBack, preview.items.empty() ? "None of these cases is safe to replay."
                                                                     : "These cases are in a bulk replay already.");
        }
        const qint64 key = store::insertBatch(db, {.choice = preview.choice, .pace = pace},
                                              currentRules(db).redactor.redact(reason.trimmed()), items);
        BatchFile file(db, key, Actor::Person);
        file.log("bulk_started", QString("%1 of %2 selected cases, %3. %4")
                                     .arg(items.size())
                                     .arg(preview.selected.size())
                                     .arg(termsOf(file.batch()), reason));
        return key;
    };
    return checkReason(reason, false)
        .and_then([&] { return checkPace(pace); })
        .and_then([&] { return checkEditOnRealCase(store, preview, stop); })
        .and_then([&] { return store.write(start); });
}

Result<> cancelBatch(store::Store& store, qint64 key, const QString& reason)
{
    return changeBatch(store, key, "cancel", reason, [&](store::Db& db, BatchFile& file) -> Result<> {
        const BatchStatus status = file.batch().status;
        if (status != BatchStatus::Running && status != BatchStatus::Stopped)
            return file.refuse("It is " + nameOf(status) + " already.");
        for (const ItemStatus unsent : {ItemStatus::UnderWay, ItemStatus::ApprovalRequested}) {
            for (const store::BatchItem& item : store::batchItems(db, key, unsent))
                withdraw(db, file, item);
        }
        file.setStatus(BatchStatus::Cancelled, "bulk_cancelled", reason);
        return {};
    });
}

Result<> resumeBatch(store::Store& store, qint64 key, std::optional<int> pace, const QString& reason)
{
    if (Result<> checked = checkPace(pace.value_or(0)); !checked)
        return checked;
    return changeBatch(store, key, "resume", reason, [&](store::Db& db, BatchFile& file) -> Result<> {
        if (!store::hasItemsLeft(db, key))
            return file.refuse("No case of it is left to replay.");
        if (file.batch().hasLostEdit())
            return file.refuse("Its edit was erased when it ended. Select the cases again, and type the edit anew.");
        file.handTo(db.user(), pace.value_or(file.batch().pace));
        store::rewindBatch(db, key);
        file.setStatus(BatchStatus::Running, "bulk_resumed", "Goes on " + termsOf(file.batch()) + ". " + reason);
        return {};
    });
}

} // namespace belay::engine
