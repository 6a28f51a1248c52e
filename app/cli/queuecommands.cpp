#include "app/cli/cases.h"
#include "app/cli/instances.h"
#include "models/store/queue.h"
#include "models/store/workflows.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using domain::CaseState;
using store::Db;

std::vector<CaseState> statesIn(const Call& call)
{
    const QString typed = call.text("--state").trimmed().toLower();
    if (!call.has("--state") || typed == "open")
        return domain::openStates();
    if (typed == "all")
        return {};
    if (const auto state = domain::fromName<CaseState>(typed))
        return {*state};
    quit(Error::Code::BadInput, QString("--state takes one of: open, all, %1.").arg(domain::allNames<CaseState>()));
}

qint64 workflowKeyIn(Call& call)
{
    if (!call.has("--workflow"))
        return 0;
    const QString typed = call.text("--workflow").trimmed();
    const QString instance = call.text("--instance").trimmed();
    qint64 key = 0;
    QStringList matches;
    for (const store::WorkflowRow& workflow : call.read(store::workflows)) {
        const QString fullId = workflow.instance + '/' + workflow.id;
        const bool isNamed = !typed.isEmpty() && workflow.name.compare(typed, Qt::CaseInsensitive) == 0;
        if ((instance.isEmpty() || workflow.instance.compare(instance, Qt::CaseInsensitive) == 0) &&
            (isNamed || workflow.id == typed || fullId == typed)) {
            key = workflow.key;
            matches << fullId;
        }
    }
    if (matches.isEmpty())
        quit(Error::Code::NotFound, "No workflow has that id or name. `belay-cli workflows` lists them.");
    if (matches.size() > 1)
        quit(Error::Code::BadInput, "Several workflows match. Give one of: " + matches.join(", ") + '.');
    return key;
}

store::QueueFilter filterIn(Call& call)
{
    store::QueueFilter filter{.states = statesIn(call),
                              .tier = call.choice<domain::Tier>("--tier"),
                              .errorClass = call.choice<domain::ErrorClass>("--class"),
                              .causeKey = call.count("--cause"),
                              .since = call.time("--since"),
                              .until = call.time("--until"),
                              .search = call.text("--search"),
                              .withManualRuns = call.has("--manual")};
    if (call.has("--instance"))
        filter.instanceKey =
            call.read([&](Db& db) { return store::instanceKeyEvenIfRemoved(db, call.text("--instance")); });
    filter.workflowKey = workflowKeyIn(call);
    return filter;
}

Status queue(Call& call)
{
    const int limit = call.count("--limit");
    const store::QueueFilter filter = filterIn(call);
    const bool byCause = call.has("--by-cause");
    std::vector<qint64> keys;
    std::map<qint64, int> groupSizes;
    if (byCause) {
        for (const auto& group : call.read([&](Db& db) { return store::causeGroups(db, filter, limit); })) {
            keys.push_back(group.caseKey);
            groupSizes[group.caseKey] = group.count;
        }
    } else {
        keys = call.read([&](Db& db) { return store::caseKeys(db, filter, limit); });
    }

    JsonList list;
    Table table((byCause ? QStringList{"CAUSE", "CASES"} : QStringList()) + caseTitles());
    constexpr size_t pageSize = 500;
    for (size_t first = 0; first < keys.size(); first += pageSize) {
        const auto page = std::span(keys).subspan(first, std::min(pageSize, keys.size() - first));
        for (const store::CaseRow& row : call.read([&](Db& db) { return store::caseRows(db, page); })) {
            if (call.wantsJson()) {
                Json object = toJson(row);
                if (byCause)
                    object["count"] = groupSizes[row.key];
                list.add(object);
            } else if (byCause) {
                table.add(QStringList{QString::number(row.causeKey), QString::number(groupSizes[row.key])} +
                          caseCells(row));
            } else {
                table.add(caseCells(row));
            }
        }
        table.print();
    }
    if (call.wantsJson())
        list.end();
    if (keys.empty() && call.read(store::instances).empty())
        printNotice(noInstanceYet);
    else if (keys.empty() && !call.wantsJson())
        printNotice("No case matches, as of the last sync.");
    return Status::Done;
}

} // namespace

Commands queueCommands()
{
    return {{"queue",
             "List cases, the most urgent first",
             {{"--state", "STATE", "open (the default), all, or one state such as pending_manual"},
              {"--tier", "TIER", domain::allNames<domain::Tier>()},
              {"--class", "CLASS", "An error class, such as rate_limit"},
              {"--search", "TEXT", "Words in the error or the input"},
              {"--instance", "NAME", "Only this instance"},
              {"--workflow", "ID|NAME", "Only this workflow"},
              {"--cause", "CAUSE", "Only this cause, as --by-cause lists it"},
              {"--since", "TIME", "First failed at or after an ISO date or time, or an age such as 2h"},
              {"--until", "TIME", "First failed before then"},
              {"--manual", "", "Include failures of manual test runs"},
              {"--by-cause", "", "One line for each cause, with its most urgent case"},
              {"--limit", "N", "At most so many lines; by default, all"}},
             queue}};
}

} // namespace belay::cli
