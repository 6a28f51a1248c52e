#include "app/cli/queuelist.h"

#include "app/cli/cases.h"
#include "models/store/instances.h"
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
        return store::awakeStates();
    if (typed == "all")
        return {};
    if (const auto state = domain::fromName<CaseState>(typed))
        return {*state};
    quit(Error::Code::BadInput, QString("--state takes one of: open, all, %1.").arg(domain::allNames<CaseState>()));
}

qint64 workflowKeyIn(Call& call, const QString& option)
{
    if (!call.has(option))
        return 0;
    const QString typed = call.text(option).trimmed();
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

QString assigneeIn(Call& call)
{
    if (call.has("--mine") && call.has("--assignee"))
        quit(Error::Code::BadInput, "Give --mine or --assignee, not both.");
    QString name = call.text("--assignee").simplified();
    if (call.has("--assignee") && name.isEmpty())
        quit(Error::Code::BadInput, "--assignee is empty. Give a name.");
    return call.has("--mine") ? call.store().user() : name;
}

/// The message is long, so it stays last.
QStringList withAssignee(QStringList cells, const QString& assignee)
{
    cells.insert(cells.size() - 1, assignee);
    return cells;
}

} // namespace

Parameter causeOption()
{
    return {"--cause", "CAUSE", "The cases of this cause, as `queue --by-cause` lists it"};
}

Parameter anyCases()
{
    Parameter parameter = oneCase();
    parameter.count = Parameter::Count::Any;
    return parameter;
}

std::vector<Parameter> filterOptions(const QString& workflowOption)
{
    return {{"--state", "STATE", "open (the default; without snoozed cases), all, or one state such as snoozed"},
            {"--tier", "TIER", domain::allNames<domain::Tier>()},
            {"--class", "CLASS", "An error class, such as rate_limit"},
            {"--search", "TEXT", "Words in the error or the input"},
            {"--instance", "NAME", "Only this instance"},
            {workflowOption, "ID|NAME", "Only this workflow"},
            causeOption(),
            {"--assignee", "NAME", "Only cases that are assigned to this person, or whose workflow they own"},
            {"--mine", "", "The same, for yourself"},
            {"--since", "TIME", "First failed at or after an ISO date or time, or an age such as 2h"},
            {"--until", "TIME", "First failed before then"},
            {"--manual", "", "Include failures of manual test runs"}};
}

store::QueueFilter filterIn(Call& call, const QString& workflowOption)
{
    store::QueueFilter filter{.states = statesIn(call),
                              .tier = call.choice<domain::Tier>("--tier"),
                              .errorClass = call.choice<domain::ErrorClass>("--class"),
                              .causeKey = call.count("--cause"),
                              .since = call.time("--since"),
                              .until = call.time("--until"),
                              .search = call.text("--search"),
                              .withManualRuns = call.has("--manual"),
                              .assignee = assigneeIn(call)};
    if (call.has("--instance"))
        filter.instanceKey =
            call.read([&](Db& db) { return store::instanceKeyEvenIfRemoved(db, call.text("--instance")); });
    filter.workflowKey = workflowKeyIn(call, workflowOption);
    return filter;
}

void listCases(Call& call, std::span<const qint64> keys, const std::map<qint64, int>* groupSizes)
{
    JsonList list;
    Table table((groupSizes ? QStringList{"CAUSE", "CASES"} : QStringList()) + withAssignee(caseTitles(), "ASSIGNEE"));
    constexpr size_t pageSize = 500;
    for (size_t first = 0; first < keys.size(); first += pageSize) {
        const auto page = keys.subspan(first, std::min(pageSize, keys.size() - first));
        for (const store::CaseRow& row : call.read([&](Db& db) { return store::caseRows(db, page); })) {
            if (call.wantsJson()) {
                Json object = toJson(row);
                if (groupSizes)
                    object["count"] = groupSizes->at(row.key);
                list.add(object);
            } else {
                QStringList cells;
                if (groupSizes)
                    cells << QString::number(row.causeKey) << QString::number(groupSizes->at(row.key));
                table.add(cells + withAssignee(caseCells(row), row.assignee.isEmpty() ? "-" : shortened(row.assignee)));
            }
        }
        table.print();
    }
    if (call.wantsJson())
        list.end();
}

} // namespace belay::cli
