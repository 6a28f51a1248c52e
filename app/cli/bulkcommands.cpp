#include "app/cli/cases.h"
#include "app/cli/choiceoptions.h"
#include "app/cli/process.h"
#include "app/cli/queuelist.h"
#include "models/engine/bulk/batchcommands.h"
#include "models/engine/bulk/batchfile.h"
#include "models/engine/bulk/batchstate.h"
#include "models/engine/oneshot.h"

#include <QElapsedTimer>

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using domain::nameOf;
using store::Db;
using store::ItemStatus;

constexpr char workflowFilter[] = "--in-workflow";

Json batchJson(const engine::Standings& standings)
{
    Json leftOut = Json::array();
    for (const auto& [verdict, reasons] : {std::pair("risky", &standings.risky), {"blocked", &standings.blocked}}) {
        for (const engine::Tally::Line& line : reasons->lines())
            leftOut.push_back({{"verdict", verdict}, {"reason", json::from(line.sentence)}, {"count", line.count}});
    }
    return {{"selected", standings.total()},           {"safe", standings.safe},
            {"need_approval", standings.needApproval}, {"risky", standings.risky.total()},
            {"blocked", standings.blocked.total()},    {"left_out", std::move(leftOut)}};
}

Json batchJson(const engine::BulkPreview& preview)
{
    Json object = batchJson(preview.standings);
    object["basis"] = json::from(preview.basis);
    object["likely_cost"] = engine::toJson(preview.cost);
    Json& causes = object["causes"] = Json::array();
    for (const engine::CausePreview& cause : preview.causes) {
        Json entry = batchJson(cause.standings);
        entry["cause"] = std::to_string(cause.sample.causeKey);
        entry["workflow"] = json::from(cause.sample.workflowName);
        entry["failed_node"] = textOrNull(cause.sample.failedNode);
        entry["message"] = json::from(cause.sample.message);
        entry["plan"] = cause.plan ? domain::toJson(*cause.plan) : Json();
        causes.push_back(std::move(entry));
    }
    return object;
}

Json batchJson(const engine::BatchProgress& progress)
{
    const store::Batch& batch = progress.batch;
    Json counts = Json::object();
    for (const ItemStatus status : domain::allOf<ItemStatus>())
        counts[nameOf(status).toStdString()] = progress.count(status);
    return {{"id", batch.key},
            {"status", json::from(nameOf(batch.status))},
            {"requested_by", json::from(batch.requestedBy)},
            {"requested_at", timeOrNull(batch.requestedAt)},
            {"run_by", json::from(batch.runBy)},
            {"reason", textOrNull(batch.reason)},
            {"workflow", json::from(nameOf(batch.choice.workflow))},
            {"from_start", batch.choice.fromStart},
            {"edited", batch.hasEdit},
            {"pace", batch.pace == 0 ? Json() : Json(batch.pace)},
            {"total", progress.total()},
            {"counts", std::move(counts)},
            {"notes", json::from(progress.notes)},
            {"can_resume", progress.canResume}};
}

void printPreview(const engine::BulkPreview& preview, void (*print)(const QString&))
{
    for (const engine::CausePreview& cause : preview.causes) {
        const store::CaseRow& row = cause.sample;
        print(QString("Cause %1: %2 › %3: %4")
                  .arg(QString::number(row.causeKey), shortened(row.workflowName), shortened(row.failedNode),
                       row.message));
        print("  " + cause.standings.words());
        for (const engine::Tally::Line& line : cause.standings.risky.lines())
            print("  Risky: " + line.words());
        for (const engine::Tally::Line& line : cause.standings.blocked.lines())
            print("  Blocked: " + line.words());
        if (cause.plan)
            print("  For example: " + cause.plan->headline() + ' ' + cause.plan->failsAgain);
    }
    print(QString("%1 selected: %2.").arg(preview.standings.total()).arg(preview.standings.words()));
    if (preview.cost.callsModels())
        print(preview.cost.sentence());
    print(preview.basis);
}

QString headlineOf(const engine::BatchProgress& progress)
{
    return QString("%1 is %2: %3.")
        .arg(engine::BatchFile::nameOf(progress.batch.key), nameOf(progress.batch.status), progress.words());
}

engine::BatchProgress progressOf(Call& call, qint64 key)
{
    return call.read([&](Db& db) { return engine::progressOf(db, key); });
}

void printProgress(const Call& call, const engine::BatchProgress& progress)
{
    if (call.wantsJson())
        return printJson(batchJson(progress), 2);
    for (const QString& line : QStringList{headlineOf(progress)} + progress.notes)
        printLine(line);
}

std::optional<int> paceIn(const Call& call)
{
    if (!call.has("--pace"))
        return std::nullopt;
    if (call.text("--pace") == "max")
        return 0;
    const int pace = call.text("--pace").toInt();
    if (pace < 1 || pace > engine::maxPace)
        quit(Error::Code::BadInput, QString("--pace takes 1 to %1 replays a minute, or max.").arg(engine::maxPace));
    return pace;
}

store::Selection selectionIn(Call& call)
{
    const bool hasFilter =
        std::ranges::any_of(filterOptions(workflowFilter), [&](const Parameter& one) { return call.has(one.name); });
    if (call.has("CASE") == hasFilter)
        quit(Error::Code::BadInput, "Name cases, or else give --cause or a filter. --state open selects the queue.");
    if (hasFilter) {
        const store::QueueFilter filter = filterIn(call, workflowFilter);
        return {filter, {filter.causeKey}};
    }
    store::Selection selection;
    for (const QString& typed : call.texts("CASE")) {
        const domain::RunId id = must(domain::RunId::parse(typed));
        selection.caseKeys.push_back(call.read([&](Db& db) { return store::caseOf(db, id).key; }));
    }
    return selection;
}

Status follow(Call& call, qint64 key, const std::stop_token& stop)
{
    QElapsedTimer sinceNotice;
    sinceNotice.start();
    QString said;
    const auto isIdle = [&](Db& db) {
        if (sinceNotice.hasExpired(1000)) {
            sinceNotice.start();
            if (const QString news = headlineOf(engine::progressOf(db, key)); std::exchange(said, news) != news)
                printNotice(news);
        }
        return engine::isIdle(db, key);
    };
    if (const Result<> worked = engine::workUntil(call.store(), 0, isIdle, stop); !worked)
        printNotice(worked.error().message);

    const engine::BatchProgress progress = progressOf(call, key);
    printProgress(call, progress);
    if (progress.batch.status == store::BatchStatus::Running) {
        printNotice(
            QString("It goes on while the window or `belay-cli watch` runs, or with `belay-cli bulk resume %1`. "
                    "`belay-cli bulk cancel %1` ends it.")
                .arg(key));
    } else if (progress.canResume) {
        printNotice(QString("`belay-cli bulk resume %1` goes on, after a new trial.").arg(key));
    }
    if (progress.count(ItemStatus::Failed) + progress.count(ItemStatus::Unknown) + progress.count(ItemStatus::NotSent) >
        0)
        return Status::Failed;
    return progress.count(ItemStatus::Succeeded) == progress.total() ? Status::Done : Status::HeldBack;
}

Status replayInBulk(Call& call)
{
    const int pace = paceIn(call).value_or(engine::defaultPace);
    const domain::ReplayChoice choice = choiceOf(call);
    const store::Selection selection = selectionIn(call);
    const Interruption interruption;
    const engine::BulkPreview preview =
        must(engine::previewBulk(call.store(), selection, choice, interruption.token()));
    if (!call.has("--yes")) {
        call.wantsJson() ? printJson(batchJson(preview), 2) : printPreview(preview, printLine);
        printNotice("Nothing was replayed. Add --yes to replay the safe ones, " + engine::paceInWords(pace) + '.');
        return Status::Done;
    }
    printPreview(preview, printNotice);
    const qint64 key =
        must(engine::startBatch(call.store(), preview, pace, call.text("--reason"), interruption.token()));
    printNotice(engine::BatchFile::nameOf(key) + " has started, " + engine::paceInWords(pace) + '.');
    const bool hasAll = preview.items.size() == preview.selected.size();
    return worse(follow(call, key, interruption.token()), hasAll ? Status::Done : Status::HeldBack);
}

Status listBatches(Call& call)
{
    JsonList objects;
    Table table({"ID", "STATUS", "STARTED", "BY", "CASES", "OUTCOME"});
    for (const qint64 key : call.read([](Db& db) { return store::batchKeys(db, 0); })) {
        const engine::BatchProgress progress = progressOf(call, key);
        const store::Batch& batch = progress.batch;
        if (call.wantsJson())
            objects.add(batchJson(progress));
        else
            table.add({QString::number(key), nameOf(batch.status), localTime(batch.requestedAt), batch.requestedBy,
                       QString::number(progress.total()), progress.words()});
    }
    call.wantsJson() ? objects.end() : table.print();
    return Status::Done;
}

Status showBatch(Call& call)
{
    const qint64 key = call.count("ID");
    const engine::BatchProgress progress = progressOf(call, key);
    Json object = batchJson(progress);
    Json& cases = object["cases"] = Json::array();
    Table table({"CASE", "CAUSE", "STATUS", "OUTCOME"});
    call.read([&](Db& db) {
        for (const store::BatchItem& item : store::shownItems(db, key)) {
            const std::vector<store::CaseRow> rows = store::caseRows(db, {&item.caseKey, 1});
            const QString id = rows.empty() ? QString() : rows.front().id.toString();
            if (call.wantsJson()) {
                cases.push_back({{"id", textOrNull(id)},
                                 {"cause", std::to_string(item.causeKey)},
                                 {"status", json::from(nameOf(item.status))},
                                 {"outcome", textOrNull(item.outcome)}});
            } else {
                table.add({id, QString::number(item.causeKey), nameOf(item.status), item.outcome});
            }
        }
    });
    if (call.wantsJson()) {
        printJson(object, 2);
        return Status::Done;
    }
    printProgress(call, progress);
    const store::Batch& batch = progress.batch;
    printLine(QString("Started %1 by %2, %3. %4")
                  .arg(localTime(batch.requestedAt), batch.requestedBy, engine::paceInWords(batch.pace), batch.reason));
    printLine();
    table.print();
    return Status::Done;
}

Status cancel(Call& call)
{
    const qint64 key = call.count("ID");
    must(engine::cancelBatch(call.store(), key, call.text("--reason")));
    printProgress(call, progressOf(call, key));
    return Status::Done;
}

Status resume(Call& call)
{
    const qint64 key = call.count("ID");
    const std::optional<int> pace = paceIn(call);
    const Interruption interruption;
    // One that was left with only replays under way has nothing to resume, and just needs an engine.
    const bool isEnding = call.read([&](Db& db) {
        return store::batch(db, key).status == store::BatchStatus::Running && !store::hasItemsLeft(db, key);
    });
    if (!isEnding)
        must(engine::resumeBatch(call.store(), key, pace, call.text("--reason")));
    return follow(call, key, interruption.token());
}

} // namespace

Commands bulkCommands()
{
    const Parameter id{"ID", "", "Its number, as `bulk list` gives it", Parameter::Count::Required};
    const Parameter pace{"--pace", "N", "Replays a minute, or max; a new bulk replay takes 60"};
    std::vector<Parameter> options = {
        anyCases(), {"--yes", "", "Replay the safe ones; without it, only the preview"}, pace, reasonOption()};
    std::ranges::move(filterOptions(workflowFilter), std::back_inserter(options));
    std::ranges::move(choiceOptions(), std::back_inserter(options));
    return {
        {"bulk",
         "Replay many cases at a pace, one of each cause first",
         {},
         {},
         {{"replay", "Preview a bulk replay, or with --yes carry it out", options, replayInBulk},
          {"list", "List bulk replays", {}, listBatches},
          {"show", "Show how each case of a bulk replay stands", {id}, showBatch},
          {"cancel", "Send no more of it", {id, reasonOption()}, cancel},
          {"resume", "Go on with the cases that are left, after a new trial", {id, pace, reasonOption()}, resume}}}};
}

} // namespace belay::cli
