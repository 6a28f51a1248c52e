#include "app/cli/command.h"
#include "app/cli/instances.h"
#include "app/cli/output.h"
#include "models/engine/health/healthrules.h"
#include "models/engine/health/overview.h"

#include <nlohmann/json.hpp>

namespace belay::cli {
namespace {

using namespace domain;
using engine::Overview;
using engine::OverviewFigures;

constexpr qint64 longestPeriodMs = qint64{3660} * 86'400'000;

/// The instance and the workflow that TARGET names.
HealthScope targetIn(Call& call)
{
    if (!call.text("TARGET").contains('/'))
        return {.instance = instanceKeyIn(call, "TARGET")};
    const engine::WorkflowId typed = workflowIn(call.text("TARGET"));
    const qint64 instance = instanceNamed(call, typed.instance).key;
    for (const auto& [key, workflow] : call.read([&](store::Db& db) { return store::workflowSavings(db, instance); })) {
        if (workflow.id == typed.id)
            return {.instance = instance, .workflowKey = key, .isPerWorkflow = true};
    }
    quit(Error::Code::NotFound, "There is no such workflow. `belay-cli workflows` lists them.");
}

template <typename T>
Json valueOrNull(const std::optional<T>& value)
{
    return value ? Json(*value) : Json();
}

Json backlogJson(const store::Backlog& backlog)
{
    return {{"open", backlog.open}, {"overdue", backlog.overdue}, {"next_deadline", timeOrNull(backlog.nextDeadline)}};
}

Json figuresJson(const OverviewFigures& figures, Json object)
{
    const auto& [tally, rate] = figures.runs;
    object.update(backlogJson(figures.backlog()));
    object.update({{"succeeded", tally.succeeded},
                   {"failed", tally.failed + tally.unlisted},
                   {"broken", tally.broken},
                   {"stopped", tally.stopped},
                   {"success_rate", valueOrNull(rate.successShare())},
                   {"rate_source", json::from(nameOf(rate.source))},
                   {"rate_runs", rate.runs},
                   {"rate_leaves_out", rate.leftOut},
                   {"p50_ms", valueOrNull(tally.durations.percentile(50))},
                   {"p95_ms", valueOrNull(tally.durations.percentile(95))},
                   {"resolved", tally.resolutions.count()},
                   {"resolve_p50_ms", valueOrNull(tally.resolutions.percentile(50))},
                   {"resolve_p95_ms", valueOrNull(tally.resolutions.percentile(95))},
                   {"tiers", Json::object()}});
    for (const auto& [tier, backlog] : figures.backlogs)
        object["tiers"][nameOf(tier).toStdString()] = backlogJson(backlog);
    return object;
}

Json healthJson(const engine::InstanceOverview& each)
{
    return {
        {"instance", json::from(each.instance.settings.name)},  {"n8n", json::from(nameOf(each.health.state))},
        {"checked_at", timeOrNull(each.health.checkedAt)},      {"metrics", json::from(nameOf(each.health.metrics))},
        {"synced_at", timeOrNull(each.instance.sync.syncedAt)}, {"sync_error", textOrNull(each.instance.sync.error)}};
}

/// A share from 0 to 1, or milliseconds.
Json measureJson(Measure measure, qint64 value)
{
    return measure == Measure::P95 ? Json(value) : Json(static_cast<double>(value) / 10'000);
}

QString stateOf(const Breach& breach)
{
    return breach.isFiring ? "firing" : "pending";
}

Json breachesJson(const Overview& overview)
{
    Json list = Json::array();
    for (const engine::NamedBreach& named : overview.breaches) {
        list.push_back({{"instance", json::from(named.instance)},
                        {"workflow_id", textOrNull(named.workflowId)},
                        {"measure", json::from(nameOf(named.measure))},
                        {"state", json::from(stateOf(named.breach))},
                        {"since", timeOrNull(named.breach.since)},
                        {"value", measureJson(named.measure, named.breach.last.value)},
                        {"runs", named.breach.last.runs}});
    }
    return list;
}

void printBreaches(const Overview& overview)
{
    for (const engine::NamedBreach& named : overview.breaches) {
        const QString subject = named.instance + (named.workflowId.isEmpty() ? "" : '/' + named.workflowId);
        printLine(QString("%1 %2: %3, since %4")
                      .arg(stateOf(named.breach).toUpper(), subject, named.text(), localTime(named.breach.since)));
    }
}

Json overviewJson(const Overview& overview, store::Stretch stretch)
{
    Json whole = figuresJson(overview.figures, {{"since", timeOrNull(stretch.since)},
                                                {"until", timeOrNull(stretch.until)},
                                                {"breaches", breachesJson(overview)}});
    for (const char* list : {"instances", "workflows", "causes", "series"})
        whole[list] = Json::array();
    for (const engine::InstanceOverview& each : overview.instances)
        whole["instances"].push_back(figuresJson(each.figures, healthJson(each)));
    for (const engine::WorkflowOverview& each : overview.workflows) {
        whole["workflows"].push_back(figuresJson(each.figures, {{"instance", json::from(each.instance)},
                                                                {"workflow_id", json::from(each.id)},
                                                                {"workflow", json::from(each.name)}}));
    }
    for (const auto& [cases, example] : overview.causes) {
        whole["causes"].push_back({{"cases", cases},
                                   {"case", json::from(example.id.toString())},
                                   {"workflow_id", json::from(example.workflowId)},
                                   {"workflow", json::from(example.workflowName)},
                                   {"failed_node", json::from(example.failedNode)},
                                   {"class", json::from(nameOf(example.errorClass))},
                                   {"message", json::from(example.message)}});
    }
    for (const engine::OverviewBar& bar : overview.bars) {
        whole["series"].push_back({{"start", timeOrNull(bar.start)},
                                   {"succeeded", bar.succeeded},
                                   {"unsaved", bar.unsaved},
                                   {"broken", bar.broken},
                                   {"failed", bar.failed}});
    }
    return whole;
}

void printOverview(const Overview& overview, store::Stretch stretch)
{
    const auto printApart = [](Table& table, bool hasRows) {
        if (hasRows)
            printLine();
        table.print();
    };
    const SuccessRate& rate = overview.figures.runs.rate;
    printLine(QString("Success rate since %1: %2 (%3)")
                  .arg(localTime(stretch.since), engine::rateText(rate), engine::rateNote(rate)));
    printBreaches(overview);

    Table tiers({"TIER", "OPEN", "OVERDUE", "NEXT DEADLINE"});
    for (const auto& [tier, backlog] : overview.figures.backlogs) {
        tiers.add({nameOf(tier), QString::number(backlog.open), QString::number(backlog.overdue),
                   localTime(backlog.nextDeadline)});
    }
    printApart(tiers, !overview.figures.backlogs.empty());

    Table rows({"ID", "NAME", "SUCCESS", "FAILED", "P50", "P95", "OPEN", "OVERDUE", "TO RESOLVE"});
    const auto add = [&](const QString& id, const QString& name, const OverviewFigures& figures) {
        const Tally& tally = figures.runs.tally;
        rows.add({id, shortened(name), engine::rateText(figures.runs.rate),
                  QString::number(tally.failed + tally.unlisted + tally.broken),
                  engine::roughDuration(tally.durations.percentile(50)),
                  engine::roughDuration(tally.durations.percentile(95)), QString::number(figures.backlog().open),
                  QString::number(figures.backlog().overdue), engine::roughDuration(tally.resolutions.percentile(50))});
    };
    for (const engine::InstanceOverview& each : overview.instances)
        add(each.instance.settings.name, "(n8n: " + nameOf(each.health.state) + ')', each.figures);
    for (const engine::WorkflowOverview& each : overview.workflows)
        add(each.instance + '/' + each.id, each.name, each.figures);
    printApart(rows, !overview.instances.empty());

    Table causes({"CASES", "SUCH AS", "WORKFLOW", "NODE", "CLASS", "MESSAGE"});
    for (const auto& [cases, example] : overview.causes) {
        causes.add({QString::number(cases), example.id.toString(), shortened(example.workflowName),
                    shortened(example.failedNode), nameOf(example.errorClass), shortened(example.message)});
    }
    printApart(causes, !overview.causes.empty());
}

Status showOverview(Call& call)
{
    const HealthScope target = targetIn(call);
    const qint64 now = call.read(std::mem_fn(&store::Db::now));
    const qint64 until = call.has("--until") ? call.time("--until") : now + 1;
    const store::Stretch stretch{call.has("--since") ? call.time("--since") : engine::lastDays(1, until - 1).since,
                                 until};
    if (stretch.since >= stretch.until || stretch.until - stretch.since > longestPeriodMs)
        quit(Error::Code::BadInput, "--since must lie before --until, and by no more than ten years.");
    for (const store::Instance& instance : call.read(store::instances))
        must(engine::updateTotals(call.store(), instance.key, [] { return true; }));

    Overview overview = call.read([&](store::Db& db) {
        return engine::overviewOf(db, {stretch, target.instance, target.workflowKey});
    });
    if (target.workflowKey != 0)
        std::erase_if(overview.workflows, [&](const auto& workflow) { return workflow.key != target.workflowKey; });
    call.wantsJson() ? printJson(overviewJson(overview, stretch), 2) : printOverview(overview, stretch);
    if (overview.instances.empty())
        printNotice(noInstanceYet);
    return Status::Done;
}

Overview withoutRuns(Call& call)
{
    return call.read([](store::Db& db) { return engine::overviewWithoutCauses(db, {}); });
}

Status showHealth(Call& call)
{
    const Overview overview = withoutRuns(call);
    Json instances = Json::array();
    Table table({"INSTANCE", "N8N", "CHECKED", "METRICS", "SYNCED", "ERROR"});
    for (const engine::InstanceOverview& each : overview.instances) {
        instances.push_back(healthJson(each));
        table.add({each.instance.settings.name, nameOf(each.health.state), localTime(each.health.checkedAt),
                   nameOf(each.health.metrics), localTime(each.instance.sync.syncedAt), each.instance.sync.error});
    }
    if (call.wantsJson()) {
        printJson({{"instances", instances}, {"breaches", breachesJson(overview)}}, 2);
    } else {
        table.print();
        printBreaches(overview);
    }
    if (overview.instances.empty())
        printNotice(noInstanceYet);
    return Status::Done;
}

Status listRules(Call& call)
{
    JsonList list;
    Table table({"MEASURE", "FOR", "RULE"});
    for (const auto& [rule, scope, target] : withoutRuns(call).rules) {
        if (call.wantsJson()) {
            list.add({{"measure", json::from(nameOf(rule.scope.measure))},
                      {"target", textOrNull(target)},
                      {"per_workflow", rule.scope.isPerWorkflow},
                      {"over", measureJson(rule.scope.measure, rule.threshold)},
                      {"window_ms", rule.window},
                      {"for_ms", rule.hold},
                      {"min_runs", rule.minRuns},
                      {"on", rule.isOn}});
        } else {
            table.add({nameOf(rule.scope.measure), scope, ruleSentence(rule)});
        }
    }
    call.wantsJson() ? list.end() : table.print();
    return Status::Done;
}

HealthScope scopeIn(Call& call)
{
    const Measure measure = call.choice<Measure>("MEASURE").value_or(Measure::FailureRate);
    const HealthScope target = targetIn(call);
    return {measure, target.instance, target.workflowKey, target.isPerWorkflow || call.has("--each-workflow")};
}

Status setRule(Call& call)
{
    if (call.has("--on") && call.has("--off"))
        quit(Error::Code::BadInput, "Give --on or --off, not both.");
    const auto typed = [&](const char* name) { return call.has(name) ? std::optional(call.text(name)) : std::nullopt; };
    const std::optional<bool> isOn =
        call.has("--on") || call.has("--off") ? std::optional(call.has("--on")) : std::nullopt;
    must(engine::setHealthRule(call.store(), scopeIn(call),
                               {typed("--over"), typed("--window"), typed("--for"), typed("--min-runs"), isOn}));
    return listRules(call);
}

Status removeRule(Call& call)
{
    must(engine::removeHealthRule(call.store(), scopeIn(call)));
    return listRules(call);
}

} // namespace

Commands healthCommands()
{
    const Parameter measure{"MEASURE", "", allNames<Measure>(), Parameter::Count::Required};
    const Parameter target{"TARGET", "", "INSTANCE or INSTANCE/WORKFLOW_ID; by default, all"};
    const Parameter each{"--each-workflow", "", "The rule is for each workflow by itself, not for the whole instance"};
    return {{"overview",
             "Show the queue, success rates, durations, top causes and times to resolve",
             {target,
              {"--since", "TIME", "A date, a time or an age such as 7d; by default, 24 hours"},
              {"--until", "TIME", "By default, now"}},
             showOverview},
            {"health",
             "Show n8n's health and the rules that fire, or change the rules",
             {},
             showHealth,
             {{"rules", "List the health rules", {}, listRules},
              {"set",
               "Add a health rule, or change the values that are given",
               {measure,
                target,
                each,
                {"--over", "VALUE", "The threshold, such as 10% or 30s"},
                {"--window", "TIME", "How far back it looks, such as 5m"},
                {"--for", "TIME", "How long it must stay over, such as 2m"},
                {"--min-runs", "N", "The least number of runs in the window"},
                {"--on", "", "Turn it on"},
                {"--off", "", "Turn it off; no wider rule takes its place"}},
               setRule},
              {"remove", "Remove a health rule", {measure, target, each}, removeRule}}}};
}

} // namespace belay::cli
